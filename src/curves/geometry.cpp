#include "curves/geometry.hpp"

#include <algorithm>

#include "aco_edges/contours.hpp"

namespace aco_edges {

// Andrew's monotone chain.
void Hull::find_corners() {
  std::ranges::sort(sorted_,
                    [](const Vector& a, const Vector& b) { return a.x < b.x || (a.x == b.x && a.y < b.y); });
  corners_.clear();
  for (int half = 0; half < 2; ++half) {
    const std::size_t fixed = corners_.size() + 1;
    for (const Vector& point : sorted_) {
      while (corners_.size() > fixed && turn(corners_.end()[-2], corners_.back(), point) <= 0)
        corners_.pop_back();
      corners_.push_back(point);
    }
    corners_.pop_back();
    std::ranges::reverse(sorted_);
  }
  if (corners_.empty()) corners_ = sorted_;
}

// Searches the fan of triangles round the first corner.
bool Hull::holds(const Vector& point) const {
  if (corners_.size() < 3) return false;
  const Vector& apex = corners_.front();
  if (turn(apex, corners_[1], point) < 0 || turn(corners_.back(), apex, point) < 0) return false;
  const auto next = std::partition_point(corners_.begin() + 2, corners_.end() - 1,
                                         [&](const Vector& corner) { return turn(apex, corner, point) > 0; });
  return turn(next[-1], *next, point) >= 0;
}

void measure(std::span<Contour> contours, const Units& units) {
  for (Contour& contour : contours) {
    const LengthAndArea extent = extent_of(contour.points, contour.closed, units);
    contour.length = extent.length;
    contour.area = extent.area;
  }
}

}  // namespace aco_edges
