// What simplifying and the fitting of curves work on: contours, or the borders between regions.
#pragma once

#include <cmath>
#include <compare>
#include <span>
#include <vector>

#include "aco_edges/contours.hpp"
#include "aco_edges/errors.hpp"

namespace aco_edges {

// Paths, one after another. A closed one repeats its first point.
struct Paths {
  struct Point {
    float x = 0;
    float y = 0;
    auto operator<=>(const Point&) const =
        default;  // NOLINT(modernize-use-nullptr): it misreads the default.
  };
  std::vector<Point> points;
  std::vector<std::size_t> ends;  // Past each path's last point.
};

inline Paths paths_of(std::span<const Contour> contours) {
  Paths paths;
  for (const Contour& contour : contours) {
    for (const Contour::Point& point : contour.points) paths.points.push_back({point.x, point.y});
    if (contour.closed && !contour.points.empty())
      paths.points.push_back({contour.points.front().x, contour.points.front().y});
    paths.ends.push_back(paths.points.size());
  }
  return paths;
}

inline void check_tolerance(const char* name, double pixels) {
  if (!std::isfinite(pixels) || pixels < 0) throw ParameterError(name, "must be 0 or more pixels");
}

}  // namespace aco_edges
