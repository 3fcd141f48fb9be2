// Vectors, and lengths, areas and hulls of polygons, for contours and regions alike. This runs on the host.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "aco_edges/units.hpp"

namespace aco_edges {

using Vector = Units::Vector;

inline Vector operator+(const Vector& a, const Vector& b) { return {a.x + b.x, a.y + b.y}; }
inline Vector operator-(const Vector& a, const Vector& b) { return {a.x - b.x, a.y - b.y}; }
inline Vector operator*(double factor, const Vector& a) { return {factor * a.x, factor * a.y}; }
inline double dot(const Vector& a, const Vector& b) { return a.x * b.x + a.y * b.y; }
inline double cross(const Vector& a, const Vector& b) { return a.x * b.y - a.y * b.x; }
// Turned from x towards y.
inline Vector aside(const Vector& a) { return {-a.y, a.x}; }

template <class Point>
Vector position(const Point& point) {
  return {static_cast<double>(point.x), static_cast<double>(point.y)};
}

// Twice the triangle's area; positive if the way from a over b to c turns from x towards y.
inline double turn(const Vector& a, const Vector& b, const Vector& c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

inline double norm(const Vector& vector) { return std::sqrt(vector.x * vector.x + vector.y * vector.y); }

// Next to no vector gives none.
inline Vector unit(const Vector& vector) { return 1 / (norm(vector) + 1e-30) * vector; }

inline double angle_between(const Vector& a, const Vector& b) { return std::atan2(cross(a, b), dot(a, b)); }

// Squared, from the point to the segment.
inline double distance_squared(const Vector& point, const Vector& from, const Vector& to) {
  const Vector way = to - from;
  const double share = dot(way, way) > 0 ? std::clamp(dot(point - from, way) / dot(way, way), 0.0, 1.0) : 0;
  const Vector off = point - from - share * way;
  return dot(off, off);
}

struct LengthAndArea {
  double length = 0;
  double area = 0;  // 0 unless closed.
};

// The area is a sum of strips that reach sideways from each side to the first point's x. Each strip takes the
// scale of its own latitude, and large coordinates lose no digits.
template <class Point>
LengthAndArea extent_of(const std::vector<Point>& points, bool closed, const Units& units) {
  LengthAndArea extent;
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

}  // namespace aco_edges
