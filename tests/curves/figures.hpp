// Drawings of bars, and distances to their contours.
#pragma once

#include <numbers>

#include "curves/rays.hpp"
#include "support/drawings.hpp"

namespace aco_edges::testing {

// A turned rectangle.
struct Bar {
  Vector centre;
  double degrees;
  double length;
  double width;

  [[nodiscard]] Vector way() const {
    return {std::cos(degrees * std::numbers::pi / 180), std::sin(degrees * std::numbers::pi / 180)};
  }
  [[nodiscard]] Vector at(double along, double across = 0) const {
    return centre + along * way() + across * aside(way());
  }
  [[nodiscard]] double off_axis(const Vector& place) const { return std::abs(cross(way(), place - centre)); }
  [[nodiscard]] bool holds(const Vector& place) const {
    return std::abs(dot(way(), place - centre)) < length / 2 && off_axis(place) < width / 2;
  }
};

inline Picture<> inked(int width, int height, const std::vector<Bar>& bars, double contrast = 170,
                       double noise = 2) {
  const auto grey = [&](double x, double y) {
    return std::ranges::any_of(bars,
                               [&](const Bar& bar) {
                                 return bar.holds({x, y});
                               })
               ? 220 - contrast
               : 220;
  };
  return drawn(width, height, grey, noise);
}

inline double to_nearest_point(const Contour& contour, const Vector& place) {
  double least = 1e9;
  for (const Contour::Point& point : contour.points) least = std::min(least, norm(position(point) - place));
  return least;
}

}  // namespace aco_edges::testing
