#include "cli/program.hpp"

namespace aco_edges::test {
namespace {

class Pages : public InScratchFolder {
 protected:
  static std::string alone(const std::string& arguments) { return run_ok(arguments + " -o -").out; }
  static Picture page_in(const std::string& file, int page) {
    return to_picture(io::read_image(file, {.page = page}).image);
  }
};

TEST_F(Pages, EachGetsAFile) {
  put("s.tif", tiff_file({{scene(1, 0)}, {scene(1, 1)}, {scene(1, 2)}}));
  put("second.png", png_file(scene(1, 1)));
  EXPECT_CONTAINS(run_ok("s.tif").err, "first of 3 pages");
  EXPECT_EQ(alone("s.tif --page 2"), alone("second.png"));
  run_ok("s.tif second.png --page all -o all");
  EXPECT_EQ(files_in("all"), (Names{"s-p001.png", "s-p002.png", "s-p003.png", "second.png"}));
  EXPECT_EQ(text_of("all/s-p002.png"), text_of("all/second.png"));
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
  EXPECT_EQ(shell("cat a.png b.png | aco-edges - --page 2").out, alone("b.png"));
}

TEST_F(Pages, AChannelGivesTheEdgesOfItsOwnPicture) {
  put("rgb.png", png_file(draw(64, 48, 3,
                               [pictures = std::vector{scene(1, 0), scene(1, 4), scene(1, 8)}](
                                   int x, int y, int channel) { return pictures[channel].at(x, y); })));
  put("green.png", png_file(scene(1, 4)));
  EXPECT_EQ(alone("rgb.png --channel 2"), alone("green.png"));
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
}

}  // namespace
}  // namespace aco_edges::test
