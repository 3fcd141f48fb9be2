#include "cli/eval/matlab_files.hpp"
#include "cli/eval/scoring.hpp"

namespace aco_edges::test {
namespace {

class Compare : public InScratchFolder {
 protected:
  Compare() {
    put("found.png", line_png(11, 15));
    put("truth.png", line_png(10, 25, 0, 255));
  }
};

std::vector<double> colour_at(const Picture& picture, int x, int y) {
  return {picture.at(x, y, 0), picture.at(x, y, 1), picture.at(x, y, 2)};
}

TEST_F(Compare, GivesTheScoresWorkedOutByHand) {
  const auto scores = json_of("compare found.png truth.png --tolerance 1px");
  EXPECT_EQ(scores["precision"], 1);
  EXPECT_EQ(scores["recall"], 0.5);
  EXPECT_NEAR(scores["f"], 2.0 / 3, 1e-5);
  EXPECT_NEAR(scores["pratt"], 10 * 0.9 / 20, 1e-5);
  EXPECT_NEAR(scores["hausdorff"], std::hypot(10, 1), 1e-4);
  EXPECT_EQ(scores["polarity"], "dark");
  EXPECT_EQ(scores["map_polarity"], "bright");
  EXPECT_CONTAINS(run_ok("compare found.png truth.png --tolerance 1px").out, "0.5000  (10 of 20 reference");
}

TEST_F(Compare, TheToleranceIsAShareOfTheDiagonal) {
  EXPECT_EQ(json_of("compare found.png truth.png")["f"], 0);
  EXPECT_EQ(json_of("compare found.png truth.png --tolerance 0.021")["precision"], 1);
  for (const char* bad : {"2", "-1px", "px", "nan", "2 px"}) {
    expect_error("compare found.png truth.png '--tolerance=" + std::string(bad) + "'", 2, "--tolerance");
  }
}

TEST_F(Compare, ThePolarityCanBeOverridden) {
  EXPECT_EQ(json_of("compare found.png truth.png --polarity bright --keep-thick")["reference_pixels"], 1180);
  EXPECT_EQ(json_of("compare found.png truth.png --map-polarity dark --keep-thick")["found_pixels"], 1190);
}

TEST_F(Compare, CountsEveryAnnotator) {
  const auto row = [](int at) {
    return matlab_matrix(
        eval::EdgeMap::where(40, 30, [=](int x, int y) { return y == at && x >= 5 && x < 15; }));
  };
  write_matlab("two.mat", matlab_ground_truth({row(11), row(20)}));
  const auto scores = json_of("compare found.png two.mat");
  EXPECT_EQ(scores["annotators"], 2);
  EXPECT_EQ(scores["precision"], 1);
  EXPECT_EQ(scores["recall"], 0.5);
  expect_error("compare two.mat found.png", 1, "two.mat: holds several maps");
}

TEST_F(Compare, AGradedReferenceIsDoubtedUntilItsLevelIsGiven) {
  put("votes.png",
      png_file(draw(40, 30, 1, [](int, int y, int) { return y == 10 ? 255 : (y == 20 ? 51 : 0); })));
  EXPECT_CONTAINS(run_ok("compare found.png votes.png").err, "votes.png: looks graded");
  EXPECT_EQ(json_of("compare found.png votes.png")["reference_pixels"], 40);
  EXPECT_EQ(json_of("compare found.png votes.png --truth-level 0.2")["reference_pixels"], 80);
  EXPECT_EQ(run_ok("compare found.png votes.png --truth-level 0.5").err, "");
  expect_error("compare found.png votes.png --truth-level 2", 2, "--truth-level");
}

TEST_F(Compare, AMaskIsDoubtedUntilItsKindIsGiven) {
  put("mask.png", png_file(draw(40, 30, 1, [](int, int y, int) { return y > 11 ? 255 : 0; })));
  EXPECT_CONTAINS(run_ok("compare found.png mask.png").err, "`--truth-as outlines`");
  EXPECT_EQ(run_ok("compare found.png mask.png --truth-as lines").err, "");
  const auto scores = json_of("compare found.png mask.png --truth-as outlines");
  EXPECT_EQ(scores["precision"], 1);
  EXPECT_EQ(scores["reference_pixels"], 40);
  expect_error("compare found.png mask.png --truth-as regions", 2, "--truth-as");
}

TEST_F(Compare, AFlagSetToFalseIsOff) {
  put("thick.png", png_file(draw(40, 30, 1, [](int, int y, int) { return y / 3 == 3 ? 255 : 0; })));
  EXPECT_EQ(json_of("compare thick.png truth.png --keep-thick")["found_pixels"], 120);
  EXPECT_EQ(json_of("compare thick.png truth.png --keep-thick=false")["found_pixels"], 38);
}

TEST_F(Compare, ABlankReferenceScoresZero) {
  put("blank.png", line_png(-1));
  const auto scores = json_of("compare found.png blank.png");
  EXPECT_EQ(scores["recall"], 0);
  EXPECT_TRUE(scores["hausdorff"].is_null());
}

TEST_F(Compare, DifferentSizesAreAnErrorThatGivesBoth) {
  put("small.png", png_file(noise(30, 20, 1)));
  expect_error("compare found.png small.png", 1,
               "small.png: the reference is 30x20 but the edge map is 40x30");
  expect_error("compare found.png truth.png --diff d.png --image small.png", 1,
               "small.png: is 30x20 but the edge map is 40x30");
}

TEST_F(Compare, TheDiffShowsEachOutcome) {
  put("both.png",
      png_file(draw(40, 30, 1, [](int x, int y, int) { return x == 5 && y % 10 == 0 ? 255 : 0; })));
  put("black.png", line_png(-1));
  run_ok("compare both.png truth.png --diff diff.png --image black.png");
  const Picture diff = picture_in("diff.png");
  EXPECT_EQ(colour_at(diff, 5, 10), (std::vector<double>{0, 0, 0}));
  EXPECT_EQ(colour_at(diff, 6, 10), (std::vector<double>{0, 114, 178}));
  EXPECT_EQ(colour_at(diff, 5, 20), (std::vector<double>{230, 159, 0}));
  EXPECT_EQ(colour_at(diff, 0, 0), (std::vector<double>{192, 192, 192}));
  expect_error("compare found.png truth.png --diff truth.png", 1, "truth.png");
}

TEST_F(Compare, DetectWithAReferenceGivesTheSameScores) {
  put_discs(1);
  const auto detected = json_of("images/0.png -o edges.png --reference truth/0.png --tolerance 2px");
  const auto compared = json_of("compare edges.png truth/0.png --tolerance 2px");
  EXPECT_GT(detected["f"], 0.8);
  for (const char* key : {"precision", "recall", "f", "pratt", "hausdorff"})
    EXPECT_EQ(detected[key], compared[key]);
}

}  // namespace
}  // namespace aco_edges::test
