#include <cmath>
#include <numbers>

#include "aco_edges/detector.hpp"
#include "cli/program.hpp"
#include "io/write_vectors.hpp"

namespace aco_edges::test {
namespace {

const std::vector<Contour> kDrawn{
    {{{0, 0, 1, 2}, {3, 0, 0.5F, 2.5F}, {3, 4.25F, 0.25F, 3}}, true, 12.5, 6.375},
    {{{-0.5F, 1, 1, 1}, {2, 1, 1, 1}}, false, 2.5, 0}};

TEST(ContourFiles, CsvHasARowForEachPoint) {
  EXPECT_EQ(io::encode_contours(kDrawn, io::VectorFormat::csv, {}),
            "contour,x,y,strength,closed,length,area\n"
            "0,0,0,1,1,12.5,6.375\n0,3,0,0.5,1,12.5,6.375\n0,3,4.25,0.25,1,12.5,6.375\n"
            "1,-0.5,1,1,0,2.5,0\n1,2,1,1,0,2.5,0\n");
  EXPECT_TRUE(io::encode_contours(kDrawn, io::VectorFormat::csv, {.has_widths = true})
                  .starts_with("contour,x,y,strength,closed,width,length,area\n0,0,0,1,1,2,12.5,6.375\n"));
}

TEST(ContourFiles, SvgHasAnUnfilledPathForEachFromTheCorner) {
  const std::string svg = io::encode_contours(
      kDrawn, io::VectorFormat::svg, {.width = 7, .height = 5, .line_width = 0.25, .description = "</svg>&"});
  for (const char* part :
       {R"(width="7" height="5" viewBox="0 0 7 5">)",
        R"(<path fill="none" d="M0.5,0.5 L3.5,0.5 3.5,4.75 Z"/>)",
        R"(<path fill="none" d="M0,1.5 L2.5,1.5"/>)", R"(stroke-width="0.25")", "&#60;/svg&#62;&#38;"}) {
    EXPECT_CONTAINS(svg, part);
  }
}

TEST(ContourFiles, GeoJsonHasAFeatureForEachFromTheCorner) {
  const auto file = nlohmann::json::parse(
      io::encode_contours(kDrawn, io::VectorFormat::geojson, {.has_widths = true, .description = "\"a\\\n"}));
  EXPECT_EQ(file.at("description"), "\"a\\\n");
  EXPECT_EQ(file.at("features"), nlohmann::json::parse(R"([
      {"type": "Feature", "geometry": {"type": "LineString", "coordinates": [[0.5, 0.5], [3.5, 0.5], [3.5, 4.75], [0.5, 0.5]]},
       "properties": {"contour": 0, "closed": true, "length": 12.5, "area": 6.375, "strength": [1, 0.5, 0.25, 1], "width": [2, 2.5, 3, 2]}},
      {"type": "Feature", "geometry": {"type": "LineString", "coordinates": [[0, 1.5], [2.5, 1.5]]},
       "properties": {"contour": 1, "closed": false, "length": 2.5, "strength": [1, 1], "width": [1, 1]}}])"));
  EXPECT_TRUE(
      nlohmann::json::parse(io::encode_contours({}, io::VectorFormat::geojson, {})).at("features").empty());
}

class Contours : public InScratchFolder {
 protected:
  static constexpr double kRadius = 15;
  Contours() {
    put("in/disc.png", png_file(draw(64, 48, 1, [](int x, int y, int) {
          return std::round(60 + 140 * std::clamp(kRadius + 0.5 - std::hypot(x - 30.3, y - 24.6), 0.0, 1.0));
        })));
  }
};

TEST_F(Contours, AreTheLibrarysAndTheJsonMeasuresThem) {
  const io::Image image = io::read_image("in/disc.png");
  for (const double simplify : {0.0, 0.25}) {
    const auto line =
        run_ok("in/disc.png --preset fine -o d.csv --json --simplify " + std::to_string(simplify))
            .json_lines()
            .at(0);
    const std::vector<Contour> expected =
        Detector(Parameters("fine"), {"cpu"}).contours(image.view(), simplify);
    EXPECT_EQ(text_of("d.csv"), io::encode_contours(expected, io::VectorFormat::csv, {}));
    EXPECT_EQ(line.at("contours"), 1);
    EXPECT_NEAR(line.at("length"), 2 * std::numbers::pi * kRadius, 1);
  }
  EXPECT_FALSE(run_ok("in/disc.png --json").json_lines().at(0).contains("contours"));
}

TEST_F(Contours, AreTheSameInAFileAFolderAndAPipe) {
  for (const std::string format : {"svg", "geojson", "csv"}) {
    run_ok("in/disc.png -o d." + format);
    run_ok("in -o out --format " + format);
    EXPECT_EQ(text_of("out/disc." + format), text_of("d." + format));
    EXPECT_EQ(shell("aco-edges - <in/disc.png --format " + format).out, text_of("d." + format));
  }
}

TEST_F(Contours, AsCurvesKeepTheirMeasures) {
  const auto plain = run_ok("in/disc.png --preset fine -o d.csv --json").json_lines().at(0);
  const auto curved = run_ok("in/disc.png --preset fine -o d.svg --json --curves 2").json_lines().at(0);
  EXPECT_EQ(curved.at("length"), plain.at("length"));
  run_ok("in/disc.png --preset fine -o r.svg --map regions --curves 0.2");
  for (const char* file : {"d.svg", "r.svg"}) {
    EXPECT_CONTAINS(text_of(file), " C");
    EXPECT_CONTAINS(text_of(file), "# curves: ");
    EXPECT_LT(std::ranges::count(text_of(file), ','), 60);
  }
}

TEST_F(Contours, BranchesAreThoseBetweenJunctionsBesideStrokes) {
  put("cross.png", png_file(draw(91, 91, 1, [](int x, int y, int) {
        const int near = std::min(std::abs(x - 45), std::abs(y - 45));
        return near <= 1 && std::max(std::abs(x - 45), std::abs(y - 45)) <= 35 ? 40 : 220;
      })));
  const auto line =
      run_ok("cross.png --preset lines --strokes --pixel-size 2mm --branches b.csv -o s.svg --json")
          .json_lines()
          .at(0);
  EXPECT_EQ(line.at("contours"), 2);
  std::istringstream rows(text_of("b.csv"));
  std::string row;
  std::getline(rows, row);
  EXPECT_EQ(
      row, "contour,from,to,length,mean_width,tortuosity,from_degree,to_degree,from_x,from_y,to_x,to_y,unit");
  int count = 0;
  for (; std::getline(rows, row); ++count) {
    const auto cells = nlohmann::json::parse("[" + row.substr(0, row.rfind(",mm")) + "]");
    EXPECT_NEAR(cells.at(3), 71, 0.5);
    EXPECT_NEAR(cells.at(4), 6, 0.3);
    EXPECT_NEAR(cells.at(5), 1, 0.001);
    EXPECT_EQ(cells.at(6).get<int>() + cells.at(7).get<int>(), 5);
  }
  EXPECT_EQ(count, 4);
}

TEST_F(Contours, WhatTheyCannotShowIsWrongUsage) {
  expect_error("in/disc.png -o d.csv --curves 1", 2, "--curves: ");
  expect_error("in/disc.png -o d.svg --curves 1 --simplify 1", 2, "--curves: ");
  expect_error("in/disc.png --strokes", 2, "--strokes: ");
  expect_error("in/disc.png -o d.svg --strokes --map regions", 2, "--strokes: ");
  expect_error("in -o out --branches b.csv", 2, "--branches: ");
  expect_error("in/disc.png --branches b.txt", 2, "--branches: ");
  expect_error("in/disc.png -o d.svg --map strength", 2, "--map: ");
  expect_error("in/disc.png --simplify 1", 2, "--simplify: ");
  expect_error("in/disc.png -o d.csv --invert", 2, "--invert: ");
  expect_error("in/disc.png -o d.geojson --line-width 2", 2, "--line-width: ");
  expect_error("in/disc.png -o d.csv --format svg", 2, "--format: ");
  for (const std::string inputs : {"in/disc.png", "in"})
    expect_error(inputs + " --format svg --preset classic --thin=false", 2, "--thin: ");
  EXPECT_EQ(files_in("."), Names{"in/disc.png"});
}

}  // namespace
}  // namespace aco_edges::test
