#include "cli/program.hpp"

namespace aco_edges::test {
namespace {

class Pages : public InScratchFolder {
 protected:
  static std::string alone(const std::string& arguments) { return run_ok(arguments + " -o -").out; }
  static Picture pixels_in(const std::string& png) {
    return to_picture(io::ImageFile(io::to_bytes(png), "stdout").read({}).image);
  }
  static Picture page_in(const std::string& file, int page) {
    return to_picture(io::read_image(file, {.page = page}).image);
  }
};

TEST_F(Pages, EachGetsAFile) {
  put("s.tif", tiff_file({{scene(1, 0)}, {scene(1, 1)}, {scene(1, 2)}}));
  put("second.png", png_file(scene(1, 1)));
  EXPECT_CONTAINS(run_ok("s.tif").err, "first of 3 pages");
  EXPECT_EQ(pixels_in(alone("s.tif --page 2")), pixels_in(alone("second.png")));
  run_ok("s.tif second.png --page all -o all");
  EXPECT_EQ(files_in("all"), (Names{"s-p001.png", "s-p002.png", "s-p003.png", "second.png"}));
  EXPECT_EQ(picture_in("all/s-p002.png"), picture_in("all/second.png"));
  EXPECT_EQ(shell("cat s.tif | aco-edges - --page 2-9 -o some").status, 0);
  EXPECT_EQ(files_in("some"), (Names{"stdin-p002.png", "stdin-p003.png"}));
  expect_error("s.tif --page 4", 1, "s.tif: has no page 4, only 3");
}

TEST_F(Pages, OneAtATimeTheyGetTheNamesThatAllTogetherGet) {
  put("s.tif", tiff_file({{scene(1, 0)}, {scene(1, 1)}}));
  put("one.png", png_file(scene()));
  for (const char* choice : {"s.tif --page 1", "s.tif --page 2", "one.png --page 1"})
    run_ok(choice + std::string(" --skip-existing -o out/"));
  EXPECT_EQ(files_in("out"), (Names{"one.png", "s-p001.png", "s-p002.png"}));
  EXPECT_EQ(text_of("out/s-p002.png"), alone("s.tif --page 2"));
}

TEST_F(Pages, AStackHoldsTheirMapsInOrder) {
  std::vector<TiffPage> pages;
  pages.reserve(7);
  for (int variant = 0; variant < 7; ++variant)
    pages.push_back({.picture = scene(1, variant), .resolution = 300});
  put("in/s.tif", tiff_file(pages));
  put("in/one.png", png_file(scene()));
  run_ok("in/s.tif --page all --map strength --format tif -o each");
  const auto lines =
      run_ok("in/s.tif --page all --stack --map strength -o all.tif --threads 3 --json").json_lines();
  ASSERT_EQ(io::ImageFile("all.tif").page_count(), 7);
  for (int page = 1; page <= 7; ++page) {
    EXPECT_EQ(page_in("all.tif", page), picture_in("each/s-p00" + std::to_string(page) + ".tif"));
    EXPECT_EQ(lines.at(page - 1).at("page"), page);
  }
  EXPECT_EQ(io::read_image("all.tif", {.page = 7}).calibration.across, 300);
  EXPECT_EQ(alone("in/s.tif --stack --map strength --threads 1"), text_of("all.tif"));
  run_ok("in --page 1-2 --stack -o out");
  EXPECT_EQ(files_in("out"), (Names{"one.tif", "s-p001-002.tif"}));
  EXPECT_EQ(io::ImageFile("out/s-p001-002.tif").page_count(), 2);
  expect_error("in/s.tif --stack -o all.png", 2, "--stack: only a TIFF");
}

TEST_F(Pages, TheDescriptionNamesWhatWasChosenAndRepeatsTheRun) {
  std::vector<TiffPage> pages(3, {.picture = scene(3), .resolution = 0.01});
  pages[0].description = "ImageJ=1.54f\nimages=3\nslices=3\nspacing=2\n";
  put("s.tif", tiff_file(pages));
  EXPECT_CONTAINS(alone("s.tif --page 2 --channel 3 --simplify 0.5 --format svg"),
                  "# page: 2\n# channel: 3\n# simplify: 0.5\n");
  EXPECT_CONTAINS(run_ok("s.tif --page 1").err, "cannot hold its pixel size");
  std::filesystem::copy_file(ACO_EDGES_SOURCE_DIR "/src/network/deep.weights",
                             "r\u00E9seau \"\u7DB2\U0001F41C");
  const std::string stack = alone("s.tif --page 2-3 --stack --preset deep --steps 8 --weights r*");
  const std::string description = stack.c_str() + stack.find("ImageJ=");
  EXPECT_CONTAINS(description, "slices=2\nspacing=2\n# map: edges\n# page: 2-3\n");
  EXPECT_TRUE(std::ranges::all_of(description, [](unsigned char letter) { return letter < 128; }));
  put("used.toml", description);
  EXPECT_TRUE(alone("s.tif --page 2-3 --stack --config used.toml") == stack);
}

TEST_F(Pages, AStackWithABadPageIsNotWritten) {
  put("s.tif", tiff_file({{scene()}, {scene().mapped([](double) { return NAN; }), 32, 3}, {scene()}}));
  put("all.tif", "old");
  const Outcome outcome = run("s.tif --stack -o all.tif --json");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_CONTAINS(outcome.err, "s.tif, page 2: ");
  EXPECT_CONTAINS(outcome.err, "0 images written, 1 failed, 2 left out with their stack");
  EXPECT_EQ(outcome.out, "");
  EXPECT_EQ(text_of("all.tif"), "old");
}

TEST_F(Pages, PipedImagesCanBeChosen) {
  put("a.png", png_file(scene()));
  put("b.png", png_file(scene(1, 1)));
  EXPECT_CONTAINS(shell("cat a.png b.png | aco-edges - -o first.png").err,
                  "stdin: read the first of 2 images");
  EXPECT_EQ(pixels_in(shell("cat a.png b.png | aco-edges - --page 2").out), pixels_in(alone("b.png")));
}

TEST_F(Pages, AChannelGivesTheEdgesOfItsOwnPicture) {
  put("rgb.png", png_file(draw(64, 48, 3,
                               [pictures = std::vector{scene(1, 0), scene(1, 4), scene(1, 8)}](
                                   int x, int y, int channel) { return pictures[channel].at(x, y); })));
  put("green.png", png_file(scene(1, 4)));
  EXPECT_EQ(pixels_in(alone("rgb.png --channel 2")), pixels_in(alone("green.png")));
  expect_error("green.png --channel 2", 1, "green.png: has no channel 2, only 1");
}

TEST_F(Pages, AStackOfHeuristicMapsHasOneForEach) {
  const auto line = [](int row) {
    return TiffPage{draw(64, 48, 1, [row](int, int y, int) { return y == row ? 255 : 0; })};
  };
  put("s.tif", tiff_file({{scene()}, {scene()}}));
  put("maps.tif", tiff_file({line(10), line(40)}));
  run_ok("s.tif --stack --heuristic-map maps.tif");
  EXPECT_EQ(page_in("s-edges.tif", 1).at(32, 10), 255);
  EXPECT_EQ(page_in("s-edges.tif", 2).at(32, 40), 255);

  std::vector<TiffPage> images(4, {scene()}), maps{line(10), line(20), line(30), line(40)};
  put("plain.tif", tiff_file(maps));
  images[0].description = maps[0].description = "ImageJ=1.54f\nimages=4\nchannels=2\n";
  put("s.tif", tiff_file(images));
  put("maps.tif", tiff_file(maps));
  run_ok("s.tif --stack --channel 2 --heuristic-map maps.tif");
  EXPECT_EQ(page_in("s-edges.tif", 1).at(32, 20), 255);
  EXPECT_EQ(page_in("s-edges.tif", 2).at(32, 40), 255);
  expect_error("s.tif --channel 2 --heuristic-map plain.tif", 1,
               "plain.tif: has 4 maps, but that channel has 2");
}

}  // namespace
}  // namespace aco_edges::test
