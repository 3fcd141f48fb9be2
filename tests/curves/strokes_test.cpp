#include "curves/strokes.hpp"

#include <gtest/gtest.h>

#include <random>

#include "figures.hpp"

namespace aco_edges::testing {
namespace {

std::vector<Contour> strokes_in(const Picture<>& picture, const std::string& parameters = "lines") {
  return Detector(parameters_from(parameters), {"cpu"}).detect_all(picture.view(), {.strokes = true}).strokes;
}

TEST(Strokes, GoOnThroughCrossings) {
  const std::vector<Bar> bars{
      {{100, 60}, 3, 180, 3}, {{100, 62}, 13, 180, 3}, {{50, 60}, 80, 100, 2}, {{150, 60}, 125, 110, 5}};
  const std::vector<Contour> strokes = strokes_in(inked(200, 120, bars));
  ASSERT_EQ(strokes.size(), bars.size());
  for (const Bar& bar : bars) {
    const auto is_its = [&](const Contour& stroke) {
      return std::abs(stroke.length - bar.length) < 2 &&
             std::ranges::all_of(stroke.points, [&](const Contour::Point& point) {
               return bar.off_axis(position(point)) < 1;
             });
    };
    EXPECT_EQ(std::ranges::count_if(strokes, is_its), 1) << bar.degrees;
  }
}

TEST(Strokes, EndAtATAndKeepTheirCorners) {
  EXPECT_EQ(strokes_in(inked(90, 90, {{{45, 20}, 0, 70, 3}, {{45, 50}, 90, 60, 3}})).size(), 2U);
  const std::vector<Contour> ell = strokes_in(inked(90, 90, {{{45, 20}, 0, 53, 3}, {{20, 45}, 90, 53, 3}}));
  ASSERT_EQ(ell.size(), 1U);
  EXPECT_LT(to_nearest_point(ell[0], {20, 20}), 0.3);
}

TEST(Strokes, DoNotRunOnIntoAFilledShape) {
  const std::vector<Contour> strokes =
      strokes_in(inked(200, 120, {{{50, 60}, 0, 80, 3}, {{135, 60}, 0, 90, 90}}));
  const auto line = std::ranges::min_element(strokes, {}, [](const Contour& one) {
    return to_nearest_point(one, {50, 60});
  });
  ASSERT_NE(line, strokes.end());
  EXPECT_NEAR(line->length, 80, 8);
}

TEST(Strokes, KeepDotsOfEitherInkAndNoNoise) {
  const std::vector<Bar> letter{{{30, 55}, 88, 50, 3}, {{29, 18}, 0, 4, 4}};
  for (const auto& [contrast, options] : {std::pair{170, "lines"}, {-35, "lines ink=bright"}}) {
    const std::vector<Contour> strokes = strokes_in(inked(60, 90, letter, contrast), options);
    ASSERT_EQ(strokes.size(), 2U) << options;
    EXPECT_LT(to_nearest_point(strokes[0], {29, 18}), 0.6);
    EXPECT_NEAR(strokes[0].points[0].width, 4.5, 1);
  }
  EXPECT_TRUE(strokes_in(inked(60, 90, {}, 0, 8)).empty());
}

TEST(Strokes, OfEdgesHaveAllOfTheContoursLength) {
  const Picture<> scene = busy_scene(150, 110);
  for (const char* preset : {"fine", "objects", "classic"}) {
    const Detection found = Detector(parameters_from(preset), {"cpu"})
                                .detect_all(scene.view(), {.contours = true, .strokes = true});
    double rest = 0;
    for (const Contour& contour : found.contours) rest += contour.length;
    EXPECT_GT(rest, 0) << preset;
    for (const Contour& stroke : found.strokes) rest -= stroke.length;
    EXPECT_NEAR(rest, 0, 1e-6) << preset;
  }
}

TEST(PenOrder, KeepsEveryStrokeAndTravelsLittle) {
  std::mt19937 random(5);
  for (const int count : {0, 1, 2, 3, 900}) {
    std::vector<Contour> strokes;
    for (int index = 0; index < count; ++index) {
      const auto x = static_cast<float>(random() % 300), y = static_cast<float>(random() % 300);
      strokes.push_back({.points = {{x, y}, {x + 3, y + 4}}, .from = 2 * index, .to = 2 * index + 1});
    }
    order_for_pen(strokes);
    std::vector<bool> is_seen(count);
    double travel = 0;
    for (std::size_t index = 0; index < strokes.size(); ++index) {
      const Contour& stroke = strokes[index];
      is_seen[stroke.from / 2] = true;
      EXPECT_EQ(stroke.from < stroke.to, stroke.points[0].x < stroke.points[1].x);
      if (index > 0) travel += norm(position(stroke.points[0]) - position(strokes[index - 1].points[1]));
    }
    EXPECT_EQ(std::ranges::count(is_seen, true), count);
    EXPECT_EQ(std::ssize(strokes), count);
    // The shortest tour through random points is about 0.71 sqrt(count x area).
    EXPECT_LE(travel, 0.75 * std::sqrt(count) * 300 + 100);
  }
}

}  // namespace
}  // namespace aco_edges::testing
