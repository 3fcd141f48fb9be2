#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

#include "aco_edges/contours.hpp"
#include "aco_edges/regions.hpp"

namespace aco_edges::test {
namespace {

constexpr double kHalfTurn = std::numbers::pi;

Region measured(Region region, const Units& units = {}) {
  measure({&region, 1}, units);
  return region;
}

// 8 by 6 from (10, 20), less 2 by 2 near its left side.
const Region kFrame{{{10, 20}, {14, 20}, {18, 20}, {18, 26}, {10, 26}},
                    {{{11, 22}, {11, 24}, {13, 24}, {13, 22}}}};
constexpr double kFrameX = (48 * 14 - 4 * 12) / 44.0;

TEST(Measures, OfARectangleWithAHole) {
  const Region region = measured(kFrame);
  EXPECT_DOUBLE_EQ(region.area, 44);
  EXPECT_DOUBLE_EQ(region.perimeter, 36);
  EXPECT_DOUBLE_EQ(region.x, kFrameX);
  EXPECT_DOUBLE_EQ(region.y, 23);
  EXPECT_DOUBLE_EQ(region.diameter, 2 * std::sqrt(44 / kHalfTurn));
  EXPECT_DOUBLE_EQ(region.feret_max, 10);
  EXPECT_DOUBLE_EQ(region.feret_min, 6);
}

TEST(Measures, FollowATurnedGridOfOblongPixelsFarFromTheOrigin) {
  // Pixels of 5 by 10, on a map whose y runs up.
  const Region region = measured(kFrame, {{5e5, 4e6}, {4, 3}, {6, -8}, "m"});
  EXPECT_NEAR(region.area, 44 * 50, 1e-9);
  EXPECT_NEAR(region.perimeter, 2 * (40 + 60) + 2 * (10 + 20), 1e-9);
  EXPECT_NEAR(region.x, 5e5 + 4 * kFrameX + 6 * 23, 1e-6);
  EXPECT_NEAR(region.y, 4e6 + 3 * kFrameX - 8 * 23, 1e-6);
  EXPECT_NEAR(region.feret_max, std::hypot(40, 60), 1e-9);
  EXPECT_NEAR(region.feret_min, 40, 1e-9);
}

// WGS 84 has a surface of 510,065,622 square kilometres, an equator of 40,075.017 km and a quarter meridian
// of 10,001.966 km.
TEST(Measures, InDegreesAreMetresOnTheEllipsoid) {
  Region octant;
  for (int step = 0; step < 900; ++step) octant.outline.push_back({0, static_cast<float>(900 - step)});
  octant.outline.push_back({0, 0});
  for (int step = 0; step <= 900; ++step) octant.outline.push_back({900, static_cast<float>(step)});
  const Region region = measured(octant, {{20, 90}, {0.1, 0}, {0, -0.1}, "m", true});
  EXPECT_NEAR(region.area / 510'065'622e6, 1 / 8.0, 1e-7);
  EXPECT_NEAR(region.perimeter, 40'075'017 / 4.0 + 2 * 10'001'966, 3);
  EXPECT_NEAR(region.x, 65, 1e-9);
}

TEST(Measures, FeretsAreTheExtremesOverAllDirections) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 200; ++trial) {
    // Whole numbers give parallel sides and points in line, and the turned grid rounds them.
    Region shape;
    for (int point = 0; point < 3 + trial / 4; ++point)
      shape.outline.push_back({static_cast<float>(random() % 7), static_cast<float>(random() % 5)});
    const double angle = trial % 2 * trial;
    const Region region = measured(
        shape, {.right = {std::cos(angle), std::sin(angle)}, .down = {-std::sin(angle), std::cos(angle)}});
    double longest = 0;
    double shortest = 1e9;
    for (const Region::Point& a : shape.outline) {
      for (const Region::Point& b : shape.outline) {
        const double length = std::hypot(double{a.x} - b.x, double{a.y} - b.y);
        if (length == 0) continue;
        const auto across = [&](const Region::Point& c) {
          return ((b.x - a.x) * c.y - (b.y - a.y) * c.x) / length;
        };
        const auto [low, high] = std::ranges::minmax(shape.outline, {}, across);
        longest = std::max(longest, length);
        shortest = std::min(shortest, across(high) - across(low));
      }
    }
    EXPECT_NEAR(region.feret_max, longest, 1e-9) << trial;
    EXPECT_NEAR(region.feret_min, shortest, 1e-9) << trial;
  }
}

TEST(Measures, OfContoursFollowTheUnits) {
  std::vector<Contour> contours{{{{0, 0}, {3, 0}, {3, 2}}, true}, {{{0, 0}, {3, 0}, {3, 2}}, false}};
  measure(contours, {.right = {1, 0}, .down = {0, 2}});
  EXPECT_DOUBLE_EQ(contours[0].length, 12);
  EXPECT_DOUBLE_EQ(contours[0].area, 6);
  EXPECT_DOUBLE_EQ(contours[1].length, 7);
  EXPECT_DOUBLE_EQ(contours[1].area, 0);
}

}  // namespace
}  // namespace aco_edges::test
