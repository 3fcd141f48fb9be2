// Corners, ends, junctions and faint stretches.
#include <gtest/gtest.h>

#include <map>

#include "curves/refining.hpp"
#include "figures.hpp"
#include "input/input.hpp"

namespace aco_edges::testing {
namespace {

TEST(Corners, LieWhereTheSidesCross) {
  for (const auto& [degrees, options] : {std::pair{0, "fine"}, {17, "fine"}, {45, "photo"}, {30, "deep"}}) {
    const Bar bar{{47.3, 48.6}, 1.0 * degrees, 60, 40};
    const std::vector<Contour> found = contours_of(options, inked(96, 96, {bar}).view(), 1);
    ASSERT_EQ(found.size(), 1U) << options;
    EXPECT_EQ(found[0].points.size(), 4U) << options;
    EXPECT_NEAR(found[0].area, 2400, 8) << options;
    for (const Vector& corner : {bar.at(30, 20), bar.at(30, -20), bar.at(-30, 20), bar.at(-30, -20)})
      EXPECT_LT(to_nearest_point(found[0], corner), 0.3) << options;
  }
}

TEST(Corners, ThatAreRoundStayRound) {
  constexpr double kRadius = 4;
  const auto outside = [](double x, double y) {
    return std::hypot(std::max(std::abs(x - 40.3) - 20, 0.0), std::max(std::abs(y - 39.6) - 20, 0.0)) -
           kRadius;
  };
  const auto found =
      contours_of("fine", drawn(
                              80, 80, [&](double x, double y) { return outside(x, y) < 0 ? 50 : 220; }, 1)
                              .view());
  ASSERT_EQ(found.size(), 1U);
  for (const Contour::Point& point : found[0].points) EXPECT_LT(outside(point.x, point.y), 0.2);
}

TEST(Contours, ThatAreClosedRunClockwiseAndEndAtTheirStart) {
  const Picture<> scene = busy_scene(200, 160);
  int closed = 0;
  for (const char* preset : {"fine", "photo", "lines", "objects"}) {
    for (const Contour& contour : contours_of(preset, scene.view())) {
      EXPECT_EQ(contour.closed, contour.from == contour.to);
      if (!contour.closed) continue;
      const Route route{contour.points, 0, 1};
      double area = 0;
      for (int index = 0; index < std::ssize(contour.points); ++index)
        area += cross(route.place(index), route.place(index + 1));
      EXPECT_GT(area, 0) << preset;
      ++closed;
    }
  }
  EXPECT_GT(closed, 5);
}

TEST(Contours, ThatShareANodeShareItsPoint) {
  for (unsigned seed = 1; seed <= 3; ++seed) {
    for (const char* preset : {"fine", "lines threshold=0.05", "lines ink=both scale=2", "classic"}) {
      std::map<int, Vector> nodes;
      const std::vector<Contour> contours = contours_of(preset, busy_scene(160, 120, 3, seed).view());
      for (const Contour& contour : contours) {
        ASSERT_GE(contour.points.size(), 2U);
        const Vector first = position(contour.points.front());
        const Vector last = contour.closed ? first : position(contour.points.back());
        EXPECT_EQ(norm(nodes.emplace(contour.from, first).first->second - first), 0) << preset;
        EXPECT_EQ(norm(nodes.emplace(contour.to, last).first->second - last), 0) << preset;
      }
      EXPECT_FALSE(nodes.empty()) << preset;
    }
  }
}

TEST(LineEnds, LieInTheMiddleOfTheEnd) {
  for (const double width : {2, 4, 6}) {
    for (const double degrees : {1, 31, 46, 106}) {
      const Bar bar{{30.3, 29.6}, degrees, 30, width};
      const std::vector<Contour> found = contours_of("lines", inked(60, 60, {bar}).view());
      ASSERT_EQ(found.size(), 1U);
      EXPECT_NEAR(found[0].length, 30, 0.5) << width << " " << degrees;
      EXPECT_LT(std::max(to_nearest_point(found[0], bar.at(15)), to_nearest_point(found[0], bar.at(-15))),
                0.4);
    }
  }
}

TEST(Junctions, AShallowCrossingIsOne) {
  const Vector centre{90.2, 50.4};
  for (const double angle : {20, 30, 60}) {
    const auto found = contours_of(
        "lines", inked(180, 100, {{centre, 5 + angle / 2, 150, 4}, {centre, 5 - angle / 2, 150, 4}}).view());
    ASSERT_EQ(found.size(), 4U) << angle;
    for (const Contour& arm : found) {
      EXPECT_NEAR(arm.length, 75, 1) << angle;
      EXPECT_LT(to_nearest_point(arm, centre), 1) << angle;
    }
  }
}

TEST(Junctions, TheBarOfAnHIsKept) {
  EXPECT_EQ(
      contours_of("lines",
                  inked(80, 90, {{{28, 45}, 90, 70, 3}, {{48, 45}, 90, 70, 3}, {{38, 45}, 0, 20, 3}}).view())
          .size(),
      5U);
}

TEST(FaintStretches, AreSmoothedAsFarAsTheyAreInDoubt) {
  const Picture<> blank = inked(120, 40, {});
  ValueRange range{};
  const Sampler pixels{source_of(blank.view()), {&range, 1}};
  std::vector<Contour> wavy(1, {.points = {}, .to = 1});
  for (int x = 0; x < 120; ++x)
    wavy[0].points.push_back({static_cast<float>(x), x % 6 < 3 ? 20.4F : 19.6F, 1, x < 60 ? 0.0F : 1.0F});
  const Contour before = wavy[0];
  ThreadPool pool(1);
  refine(wavy, {pixels, Placement::step, Ink::dark, 1}, pool);
  for (int x = 0; x < 55; ++x) EXPECT_EQ(wavy[0].points[x].y, before.points[x].y);
  for (int x = 65; x < 110; ++x) EXPECT_NEAR(wavy[0].points[x].y, 20, 0.1);
}

TEST(FaintStretches, AreThoseWithoutAClearStep) {
  const auto roughness = [](double contrast) {
    const auto grey = [&](double x, double y) {
      return y > 20 + 0.7 * std::sin(x * 0.8) ? 100 + contrast : 100;
    };
    const std::vector<Contour> found = contours_of("fine", drawn(100, 40, grey).view());
    double most = 0;
    for (const Contour::Point& point : found.at(0).points)
      most = std::max(most, std::abs(point.x - 50) < 30 ? std::abs(point.y - 20.0) : 0);
    return most;
  };
  EXPECT_GT(roughness(100), 0.55);
  EXPECT_LT(roughness(12), 0.25);
}

}  // namespace
}  // namespace aco_edges::testing
