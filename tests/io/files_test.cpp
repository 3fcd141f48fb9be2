#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>

#include "io/decoding.hpp"
#include "io/display.hpp"
#include "io/file_guard.hpp"
#include "io/folder.hpp"
#include "io/signals.hpp"
#include "io/write_image.hpp"
#include "support/scratch.hpp"

namespace aco_edges::test {
namespace {

namespace fs = std::filesystem;
using Files = InScratchFolder;

void write_past_a_size_limit() {
  const rlimit limit{1000, 1000};
  setrlimit(RLIMIT_FSIZE, &limit);
  try {
    io::write_file("map.png", std::string(5000, 'x'));
  } catch (const io::FileError&) {
    std::_Exit(7);
  }
}

TEST_F(Files, AFailedWriteLeavesTheOldFileAndNothingElse) {
  put("map.png", "old");
  EXPECT_EXIT((io::install_signal_handlers(), write_past_a_size_limit()), ::testing::ExitedWithCode(7), "");
  EXPECT_EQ(text_of("map.png"), "old");
  EXPECT_EQ(files_in("."), Names{"map.png"});
}

TEST_F(Files, AKillInMidWriteLeavesTheOldFile) {
  put("map.png", "old");
  const auto be_killed = [] {
    std::signal(SIGXFSZ, [](int) { std::raise(SIGKILL); });
    write_past_a_size_limit();
  };
  EXPECT_EXIT(be_killed(), ::testing::KilledBySignal(SIGKILL), "");
  EXPECT_EQ(text_of("map.png"), "old");
}

TEST_F(Files, ASignalWaitsForAWriteInProgress) {
  const auto interrupt = [] {
    io::install_signal_handlers();
    const io::SignalDelay delay;
    std::raise(SIGTERM);
    fs::create_directory("went-on");
  };
  EXPECT_EXIT(interrupt(), ::testing::KilledBySignal(SIGTERM), "");
  EXPECT_TRUE(fs::exists("went-on"));
}

TEST_F(Files, ReplacingKeepsLinksAndPermissions) {
  put("real.png", "old");
  fs::permissions("real.png", fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink("real.png", "link.png");
  io::write_file("link.png", "new");
  EXPECT_TRUE(fs::is_symlink("link.png"));
  EXPECT_EQ(text_of("real.png"), "new");
  EXPECT_EQ(fs::status("real.png").permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST_F(Files, AnInputIsKnownUnderAnyName) {
  put("in.png", "input");
  put("other.png", "not an input");
  fs::create_symlink("in.png", "soft.png");
  fs::create_hard_link("in.png", "hard.png");
  const io::FileGuard guard;
  io::protect_input("in.png");
  for (const char* output : {"./in.png", "soft.png", "hard.png", "missing/out.png", "."}) {
    EXPECT_THROW(io::check_writable(output), io::FileError) << output;
  }
  EXPECT_NO_THROW(io::check_writable("other.png"));
}

TEST_F(Files, WhatWasReadOrWrittenIsKeptAtTheRenameWithoutAnyCheckBefore) {
  put("in", "input");
  put("glanced", "old");
  const io::FileGuard guard;
  io::check_writable("late");
  io::read_file("in");
  io::glance_at("glanced", 2);
  io::write_file("glanced", "draft", io::Writing::draft);
  io::write_file("glanced", "result");
  fs::create_symlink("in", "late");
  EXPECT_THROW(io::write_file("late", "lost"), io::FileError);
  EXPECT_THROW(io::write_file("./glanced", "lost"), io::FileError);
  EXPECT_EQ(text_of("in"), "input");
  EXPECT_EQ(text_of("glanced"), "result");
  EXPECT_EQ(files_in("."), (Names{"glanced", "in", "late"}));
}

TEST_F(Files, ALargeFileReadsLikeASmallOne) {
  const std::string content = std::string(5 << 20, 'a') + "end";
  put("large", content);
  EXPECT_TRUE(io::as_text(io::FileContent("large").bytes()) == content);
}

TEST_F(Files, AFileThatIsCutWhileItIsOpenFailsWithoutASignal) {
  constexpr std::size_t kSize = 2500 * 2500;
  for (const std::size_t left : {std::size_t{100}, kSize}) {
    put("large.pgm", "P5 2500 2500 255\n" + std::string(kSize, 'a'));
    const io::ImageFile file("large.pgm");
    fs::resize_file("large.pgm", left);
    try {
      ADD_FAILURE() << "read a width of " << file.read({}).image.width();
    } catch (const io::FileError& error) {
      EXPECT_STREQ(error.what(), "large.pgm: was cut short while it was being read");
    }
  }
}

TEST_F(Files, AFolderWithSeveralNamesIsListedOnceUnderItsOwn) {
  put("in/real/a.png", "");
  put("outside/b.png", "");
  fs::create_directory_symlink("real", "in/alias");
  for (const char* link : {"in/x", "in/y"}) fs::create_directory_symlink("../outside", link);
  EXPECT_EQ(io::list_images("in", true).images, (std::vector<fs::path>{"in/real/a.png", "in/x/b.png"}));
}

TEST_F(Files, ListingTakesImagesByNameOrContent) {
  for (const char* name :
       {"b.JPG", "c.heic", "Thumbs.db", "notes.txt", "._b.JPG", "sub/d.png", "out/e.png"}) {
    put(fs::path("in") / name, "not an image");
  }
  put("in/a", png_file(scene()));
  ASSERT_EQ(mkfifo("in/pipe.png", 0600), 0);
  fs::create_directory_symlink("..", "in/sub/loop");
  const io::FolderListing flat = io::list_images("in");
  EXPECT_EQ(flat.images, (std::vector<fs::path>{"in/a", "in/b.JPG", "in/c.heic"}));
  EXPECT_EQ(flat.other_files, 3U);
  EXPECT_EQ(io::list_images("in", true, "in/out").images,
            (std::vector<fs::path>{"in/a", "in/b.JPG", "in/c.heic", "in/sub/d.png"}));
  EXPECT_THROW(io::list_images("missing"), io::FileError);
}

TEST_F(Files, LosslessFormatsReadBackExactly) {
  const io::Image rgb = decode(png_file(noise(9, 5, 3))).image;
  for (const char* name : {"a.png", "a.TIFF", "a.bmp", "a.ppm"}) {
    io::write_image(name, rgb.view());
    EXPECT_EQ(to_picture(io::read_image(name)), to_picture(rgb)) << name;
  }
  const std::vector<float> floats{0.4F, 1e-9F, 700};
  io::write_image("b.tif", {floats.data(), 3, 1, 1, PixelType::float32});
  EXPECT_EQ(to_picture(io::read_image("b.tif")).samples, std::vector<double>(floats.begin(), floats.end()));
  EXPECT_THROW(io::write_image("a.xyz", rgb.view()), io::FileError);
}

TEST_F(Files, PngAndTiffCarryTheirTexts) {
  const Picture binary = stretched(noise(13, 5, 1, 1), 1, 255);
  for (const char* name : {"a.png", "a.tif"}) {
    io::write_image(name, decode(png_file(binary)).image.view(), {true, "maker 1", "seed = 5"});
    EXPECT_EQ(to_picture(io::read_image(name)), binary);
    EXPECT_EQ(io::read_software(name), "maker 1");
    EXPECT_CONTAINS(text_of(name), "seed = 5");
  }
}

TEST(Display, StretchesDeepSamplesAndShowsTransparencyAsWhite) {
  const auto shown = [](const std::string& file) {
    return to_picture(io::to_display_rgb(decode(file).image)).samples;
  };
  EXPECT_EQ(shown(png_file({2, 1, 4, {1, 2, 3, 255, 1, 2, 3, 0}})),
            (std::vector<double>{1, 2, 3, 255, 255, 255}));
  EXPECT_EQ(shown(png_file({2, 1, 1, {100, 300}}, {.bits = 16})),
            (std::vector<double>{0, 0, 0, 255, 255, 255}));
}

}  // namespace
}  // namespace aco_edges::test
