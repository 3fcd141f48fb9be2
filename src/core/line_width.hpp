#pragma once

#include <algorithm>
#include <cmath>

#include "aco_edges/contours.hpp"

namespace aco_edges {

// The width at a contour's point, in those units.
// A line's area grows as a pixel's does, and its length as a step along it. The width is their ratio.
inline double width_in(const Units& units, const Contour& contour, std::size_t index) {
  const Contour::Point& before = contour.points[index == 0 ? 0 : index - 1];
  const Contour::Point& after = contour.points[std::min(index + 1, contour.points.size() - 1)];
  const double angle = std::atan2(after.y - before.y, after.x - before.x);
  const Units::Vector here{contour.points[index].x, contour.points[index].y};
  const Units::Vector along = units.step(here, {here.x + std::cos(angle), here.y + std::sin(angle)});
  const Units::Vector across = units.step(here, {here.x - std::sin(angle), here.y + std::cos(angle)});
  return contour.points[index].width * std::abs(along.x * across.y - along.y * across.x) /
         std::hypot(along.x, along.y);
}

}  // namespace aco_edges
