#include <random>

#include "io/decoding.hpp"
#include "io/formats/exif.hpp"

namespace aco_edges::test {
namespace {

using namespace std::string_literals;

std::string with_random_bytes(std::string file, std::mt19937& random) {
  for (auto left = 1 + random() % 3; left > 0; --left)
    file[random() % file.size()] = static_cast<char>(random());
  return file;
}

TEST(BadFiles, OtherFormatsAreRefused) {
  const std::pair<std::string, std::string> cases[] = {
      {"", "name: the file is empty"},
      {"\0\0\0\30ftypheic"s, "is not an image of a known format; convert it first"},
      {"II*\0\x10\0\0\0CR\2\0"s, "camera raw"},
      {"BMW,Audi,Volkswagen,Opel", "is not an image"},
  };
  for (const auto& [file, cause] : cases) EXPECT_CONTAINS(refusal_of(file), cause);
  EXPECT_THROW(io::ImageFile(io::to_bytes(tiff_file({{scene()}})), "photo.NEF"), io::FileError);
}

TEST(BadFiles, ThePixelLimitHoldsInEveryFormatBeforeAllocating) {
  for (const std::string& file : sample_files()) {
    const std::size_t pixels = decode(file).image.pixel_count();
    EXPECT_EQ(refusal_of(file, {.max_pixels = pixels}), "read");
    EXPECT_CONTAINS(refusal_of(file, {.max_pixels = pixels - 1}), "--max-pixels");
  }
  EXPECT_CONTAINS(refusal_of(png_claiming(30000, 30000)),
                  "30000x30000 pixels are over the limit of 250000000");
  EXPECT_CONTAINS(refusal_of("P5 4294967295 4294967295 255\n"), "over the limit");
}

TEST(BadFiles, ADeclinedImageIsNotRead) {
  for (const std::string& file : sample_files()) {
    std::size_t pixels = 0;
    const auto decline = [&](const io::StoredSize& size) {
      pixels = static_cast<std::size_t>(size.width) * size.height;
      return false;
    };
    EXPECT_FALSE(decode(file, {.accepts = decline}).was_accepted());
    EXPECT_EQ(pixels, decode(file).image.pixel_count());
  }
}

TEST(BadFiles, ACutAnywhereIsRefusedOrHarmless) {
  for (const std::string& file : sample_files()) {
    const Picture whole = pixels_of(file);
    for (std::size_t size = 0; size < file.size(); ++size) {
      const std::string cut = file.substr(0, size);
      if (refusal_of(cut) != "read") continue;
      ASSERT_EQ(pixels_of(cut), whole) << file.substr(0, 4) << " cut to " << size << " of " << file.size();
    }
  }
}

TEST(BadFiles, RandomDamageGivesAnImageWithinTheLimitOrOneLineAndNoCodecPrints) {
  ::testing::internal::CaptureStderr();
  std::mt19937 random(1);
  const io::ReadOptions options{.max_pixels = 10'000};
  for (const std::string& file : sample_files()) {
    for (int trial = 0; trial < 200; ++trial) {
      try {
        const std::size_t pixels = decode(with_random_bytes(file, random), options).image.pixel_count();
        EXPECT_TRUE(pixels > 0 && pixels <= options.max_pixels);
      } catch (const io::FileError& error) {
        EXPECT_TRUE(std::string(error.what()).starts_with("name: "));
      }
    }
  }
  EXPECT_EQ(::testing::internal::GetCapturedStderr(), "");
}

TEST(BadFiles, DamagedExifStillGivesAnOrientation) {
  std::mt19937 random(2);
  const std::string block = exif_block(6);
  for (int trial = 0; trial < 5000; ++trial) {
    const std::string damaged = with_random_bytes(block, random).substr(0, 1 + random() % block.size());
    const int orientation = io::exif_orientation(io::Bytes(damaged.begin(), damaged.end()));
    ASSERT_TRUE(orientation >= 1 && orientation <= 8);
  }
  EXPECT_EQ(io::exif_orientation(io::to_bytes(exif_block(0))), 1);
  EXPECT_EQ(io::exif_orientation(io::to_bytes(exif_block(9))), 1);
}

}  // namespace
}  // namespace aco_edges::test
