#include <cmath>
#include <numbers>
#include <random>

#include "aco_edges/contours.hpp"
#include "aco_edges/errors.hpp"
#include "regions/partition.hpp"

namespace aco_edges::test {
namespace {

constexpr int kSheet = 100;
constexpr float kFarEdge = kSheet - 0.5F;

// Wavy bands round the middle, so narrow that each border's chords would cut the next.
std::vector<Region> onion(unsigned seed) {
  std::mt19937 random(seed);
  std::vector<Region> bands{
      {{{-0.5F, -0.5F, true}, {kFarEdge, -0.5F, true}, {kFarEdge, kFarEdge, true}, {-0.5F, kFarEdge, true}},
       {}}};
  for (double radius = 40; radius > 34; radius -= 0.7) {
    Region::Ring ring;
    for (int step = 0; step < 120; ++step) {
      const double angle = step * std::numbers::pi / 60;
      const double reach = radius + 4 * std::sin(5 * angle) + static_cast<double>(random() % 100) / 400;
      ring.push_back({static_cast<float>(50 + reach * std::cos(angle)),
                      static_cast<float>(50 + reach * std::sin(angle))});
    }
    Region::Ring& hole = bands.back().holes.emplace_back(ring.rbegin(), ring.rend());
    std::rotate(hole.begin(), hole.begin() + static_cast<int>(random() % 120), hole.end());
    bands.push_back({ring, {}});
  }
  return bands;
}

// Two halves, with a lens between them whose two borders have the same ends.
std::vector<Region> lens_between_halves() {
  const Region::Point top{50, -0.5F, true}, upper{50, 40, true}, lower{50, 60, true},
      bottom{50, kFarEdge, true};
  return {{{{-0.5F, -0.5F, true},
            top,
            {50.25F, 20},
            upper,
            {49, 45},
            {49, 55},
            lower,
            bottom,
            {-0.5F, kFarEdge, true}},
           {}},
          {{top,
            {kFarEdge, -0.5F, true},
            {kFarEdge, kFarEdge, true},
            bottom,
            lower,
            {51, 50},
            upper,
            {50.25F, 20}},
           {}},
          {{upper, {51, 50}, lower, {49, 55}, {49, 45}}, {}}};
}

TEST(SimplifiedRegions, StayAPartitionAtAnyTolerance) {
  for (const double tolerance : {0.1, 0.5, 2.0, 10.0, 1e4}) {
    for (std::vector<Region> regions : {onion(1), onion(2), lens_between_halves()}) {
      const std::size_t before = count_points(regions);
      simplify(regions, tolerance);
      expect_partition(regions, kSheet, kSheet);
      EXPECT_LT(count_points(regions), tolerance < 0.5 ? before + 1 : before);
    }
  }
}

TEST(SimplifiedRegions, KeepTheirMeasures) {
  std::vector<Region> regions = onion(1);
  regions = {regions.back()};
  measure(regions);
  const double area = regions[0].area;
  simplify(regions, 1e4);
  EXPECT_LE(regions[0].outline.size(), 6U);
  EXPECT_EQ(regions[0].area, area);
  EXPECT_THROW(simplify(regions, -1), ParameterError);
}

TEST(SimplifiedContours, DoNotCutThroughThemselves) {
  // The chord over the bump would cut off the hook that ends inside it.
  std::vector<Contour> contours{{{{0, 0}, {5, 2}, {10, 0}, {10, -9}, {5, -9}, {5, 1}}}};
  simplify(contours, 3);
  EXPECT_EQ(contours[0].points[1].y, 2);
  contours = {{{{0, 0}, {5, 2}, {10, 0}, {10, -9}, {5, -9}, {5, -1}}}};
  simplify(contours, 3);
  EXPECT_EQ(contours[0].points[1].y, 0);
}

}  // namespace
}  // namespace aco_edges::test
