// Lengths, areas and hulls of polygons, for contours and regions alike. This runs on the host.
#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "aco_edges/units.hpp"

namespace aco_edges::geometry {

using Vector = Units::Vector;

template <class Point>
Vector position(const Point& point) {
  return {point.x, point.y};
}

// Twice the triangle's area; positive if the way from a over b to c turns from x towards y.
inline double turn(const Vector& a, const Vector& b, const Vector& c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

inline double norm(const Vector& vector) { return std::sqrt(vector.x * vector.x + vector.y * vector.y); }

struct Extent {
  double length = 0;
  double area = 0;  // 0 unless closed.
};

// The area is a sum of strips that reach sideways from each side to the first point's x. Each strip takes the
// scale of its own latitude, and large coordinates lose no digits.
template <class Point>
Extent extent_of(const std::vector<Point>& points, bool closed, const Units& units) {
  Extent extent;
  if (points.empty()) return extent;
  const Vector first = position(points.front());
  Vector before = closed ? position(points.back()) : first;
  for (const Point& point : points) {
    const Vector here = position(point);
    const Vector step = units.step(before, here);
    const Vector middle{(before.x + here.x) / 2, (before.y + here.y) / 2};
    const double reach = (middle.x - first.x) * units.right.x + (middle.y - first.y) * units.down.x;
    extent.length += norm(step);
    extent.area += reach * units.scale_at(units.place(middle.x, middle.y)).x * step.y;
    before = here;
  }
  extent.area = closed ? std::abs(extent.area) : 0;
  return extent;
}

// A convex hull that keeps its buffers for the next.
class Hull {
 public:
  // Of at least one point. `place` gives each one's Vector.
  template <class Points, class Place>
  void wrap(const Points& points, const Place& place) {
    sorted_.clear();
    for (const auto& point : points) sorted_.push_back(place(point));
    find_corners();
  }

  // Each turn() is positive. Points on a line give two corners.
  [[nodiscard]] std::span<const Vector> corners() const { return corners_; }

  // The boundary counts, but a hull of two corners holds nothing.
  [[nodiscard]] bool holds(const Vector& point) const;

 private:
  void find_corners();

  std::vector<Vector> sorted_;
  std::vector<Vector> corners_;
};

}  // namespace aco_edges::geometry
