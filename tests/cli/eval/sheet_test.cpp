#include "cli/eval/scoring.hpp"

namespace aco_edges::test {
namespace {

// The top left corner of the first place where the grey `part` lies in the sheet, or -1.
std::pair<int, int> place_in(const Picture& sheet, const Picture& part) {
  const auto lies_at = [&](int left, int top) {
    for (int y = 0; y < part.height; ++y) {
      for (int x = 0; x < part.width; ++x) {
        if (sheet.at(left + x, top + y, 0) != part.at(x, y)) return false;
      }
    }
    return true;
  };
  for (int top = 0; top + part.height <= sheet.height; ++top) {
    for (int left = 0; left + part.width <= sheet.width; ++left) {
      if (lies_at(left, top)) return {left, top};
    }
  }
  return {-1, -1};
}

using Sheet = InScratchFolder;

TEST_F(Sheet, HoldsEachCombinationsOwnMapAndScores) {
  put_discs(1);
  const std::string image = "images/0.png --reference truth/0.png --map pheromone ";
  const auto lines = run_ok(image + "--sweep ants=16,64 --sweep steps=8,40 -o sheet.png --json").json_lines();
  ASSERT_EQ(lines.size(), 4);
  EXPECT_EQ(lines[1]["parameters"], (nlohmann::json{{"ants", "16"}, {"steps", "40"}}));
  const Picture sheet = picture_in("sheet.png");
  std::vector<std::pair<int, int>> places;
  for (const auto& line : lines) {
    const auto alone =
        json_of(image + "-o one.png --ants " + line["ants"].dump() + " --steps " + line["steps"].dump());
    EXPECT_EQ(line["f"], alone["f"]);
    places.push_back(place_in(sheet, picture_in("one.png")));
    ASSERT_GE(places.back().first, 0);
  }
  EXPECT_LT(places[0].first, places[1].first);
  EXPECT_LT(places[0].second, places[2].second);
  EXPECT_EQ(places[3], std::pair(places[1].first, places[2].second));
}

TEST_F(Sheet, SweepsPresetsOnAnyAxis) {
  put_discs(1);
  const auto lines =
      run_ok("images/0.png --memory 4 --sweep steps=3,5 --sweep preset=classic,tian --json").json_lines();
  ASSERT_EQ(lines.size(), 4);
  EXPECT_EQ(lines[1]["preset"], "tian");
  EXPECT_EQ(lines[1]["steps"], 3);
  EXPECT_EQ(lines[2]["preset"], "classic");
  EXPECT_EQ(lines[2]["steps"], 5);
  EXPECT_CONTAINS(run_ok("images/0.png --map regions --sweep preset=photo,fine").out, "2 panels");
}

TEST_F(Sheet, KeepsTheLinesOfALargeImageVisible) {
  put("wide.png", png_file(draw(4000, 64, 1, [](int, int y, int) { return y < 30 ? 40 : 200; })));
  run_ok("wide.png --preset fine --sweep seed=1,2 -o sheet.png");
  const Picture sheet = picture_in("sheet.png");
  EXPECT_LT(sheet.width, 2100);
  double brightest = 0;
  for (int y = sheet.height - 24; y < sheet.height - 12; ++y)
    brightest = std::max<double>(brightest, sheet.at(500, y, 0));
  EXPECT_GT(brightest, 120);
}

TEST_F(Sheet, RefusesBeforeItStarts) {
  put_discs(2);
  expect_error("images --sweep ants=1,2 -o out", 2, "--sweep: takes one image");
  expect_error("images/0.png --sweep ants=1,2 -o a.svg", 2, "--sweep: draws a sheet");
  expect_error("images/0.png --sweep ants=1,2 --timelapse a.gif", 2, "--timelapse");
  expect_error("images/0.png --sweep ants=1 --sweep ants=2", 2, "named twice");
  expect_error("images/0.png --sweep preset=photo,best", 2, "preset");
  expect_error("images/0.png --sweep preset=photo,,fine", 2, "empty value");
  expect_error("images/0.png --sweep preset=photo,classic --sweep inertia=0,1", 2,
               "not used by preset classic");
  const std::string eight = "=1,2,3,4,5,6,7,8";
  expect_error("images/0.png --sweep ants" + eight + " --sweep steps" + eight + " --sweep seed" + eight, 2,
               "over 400");
  expect_error("images/0.png --sweep ants=1,2 -o images/0.png", 1, "images/0.png");
}

}  // namespace
}  // namespace aco_edges::test
