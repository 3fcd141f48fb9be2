#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "aco_edges/regions.hpp"

namespace aco_edges::test {

inline double turn_of(const Region::Point& a, const Region::Point& b, const Region::Point& c) {
  return (double{b.x} - a.x) * (double{c.y} - a.y) - (double{b.y} - a.y) * (double{c.x} - a.x);
}

// Expects valid polygons that cover the image once: the rings wind the right way, no two sides cross or touch
// but at their ends, each side within the image is met once from either hand, and the areas add up.
inline void expect_partition(const std::vector<Region>& regions, int width, int height) {
  using Point = Region::Point;
  using Place = std::pair<float, float>;
  const auto place = [](const Point& point) { return Place{point.x, point.y}; };
  std::vector<std::pair<Point, Point>> sides;
  std::map<std::pair<Place, Place>, std::size_t> owners;
  double total = 0;
  for (std::size_t owner = 0; owner < regions.size(); ++owner) {
    const auto add = [&](const Region::Ring& ring, double sign) {
      double area = 0;
      for (std::size_t i = 0; i < ring.size(); ++i) {
        const auto& [from, to] = sides.emplace_back(ring[i], ring[(i + 1) % ring.size()]);
        area += turn_of(ring[0], from, to) / 2;
        ASSERT_TRUE(owners.emplace(std::pair{place(from), place(to)}, owner).second);
      }
      ASSERT_GT(sign * area, 0) << "region " << owner;
      total += area;
    };
    add(regions[owner].outline, 1);
    for (const Region::Ring& hole : regions[owner].holes) add(hole, -1);
  }
  EXPECT_NEAR(total, static_cast<double>(width) * height, 1e-6);

  const auto on_edge = [](float from, float to, int size) {
    return from == to && (from == -0.5F || from == static_cast<float>(size) - 0.5F);
  };
  for (const auto& [a, b] : sides) {
    const auto twin = owners.find({place(b), place(a)});
    ASSERT_EQ(twin == owners.end(), on_edge(a.x, b.x, width) || on_edge(a.y, b.y, height));
    ASSERT_TRUE(twin == owners.end() || twin->second != owners.at({place(a), place(b)}));
    const auto [low, high] = std::minmax({place(a), place(b)});
    for (const auto& [c, d] : sides) {
      if (std::max(c.x, d.x) < low.first || std::min(c.x, d.x) > high.first) continue;
      const bool cross = turn_of(a, b, c) * turn_of(a, b, d) < 0 && turn_of(c, d, a) * turn_of(c, d, b) < 0;
      const bool touch = turn_of(a, b, c) == 0 && low < place(c) && place(c) < high;
      ASSERT_FALSE(cross || touch) << "near " << c.x << ", " << c.y;
    }
  }
}

inline std::size_t count_points(const std::vector<Region>& regions) {
  std::size_t count = 0;
  for (const Region& region : regions) {
    count += region.outline.size();
    for (const Region::Ring& hole : region.holes) count += hole.size();
  }
  return count;
}

}  // namespace aco_edges::test
