// Shapes that were found in a part of an image, in the pixels of the whole.
#pragma once

#include <span>

#include "aco_edges/contours.hpp"
#include "aco_edges/image.hpp"
#include "aco_edges/regions.hpp"

namespace aco_edges {

template <class Point>
void shift_points(std::vector<Point>& points, const Area& part) {
  for (Point& point : points) {
    point.x += static_cast<float>(part.left);
    point.y += static_cast<float>(part.top);
  }
}

inline void shift(std::span<Contour> contours, const Area& part) {
  for (Contour& contour : contours) shift_points(contour.points, part);
}

// Their measures are in pixels.
inline void shift(std::span<Region> regions, const Area& part) {
  for (Region& region : regions) {
    shift_points(region.outline, part);
    for (Region::Ring& hole : region.holes) shift_points(hole, part);
    region.x += part.left;
    region.y += part.top;
  }
}

}  // namespace aco_edges
