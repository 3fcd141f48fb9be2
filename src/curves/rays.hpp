// Near a corner, a junction or an end, a contour's points are pulled off their course. A ray is that course,
// taken from the points before.
#pragma once

#include <optional>

#include "aco_edges/contours.hpp"
#include "curves/geometry.hpp"

namespace aco_edges {

// A contour's points from one on, forwards or backwards. It goes round a ring once.
struct Route {
  std::span<const Contour::Point> points;
  int start;
  int step;  // 1 or -1.

  [[nodiscard]] const Contour::Point& operator[](int count) const {
    const auto size = static_cast<int>(points.size());
    const int index = start + step * count;
    return points[index < 0 ? index + size : (index >= size ? index - size : index)];
  }
  [[nodiscard]] Vector place(int count) const { return position((*this)[count]); }
};

struct Ray {
  Vector at;
  Vector way;          // Of length 1, away from the points.
  double bend = 0;     // Its curvature, towards aside(way).
  double scatter = 0;  // The points' deviation from it.

  [[nodiscard]] Vector ahead(double length) const {
    return at + length * way + bend * length * length / 2 * aside(way);
  }
  // The tangent there.
  [[nodiscard]] Ray moved(double length) const {
    return {ahead(length), unit(way + bend * length * aside(way))};
  }
  [[nodiscard]] double length_to(const Vector& place) const { return dot(place - at, way); }
};

// Of the route's points from `first` to `last`, which are two at least. It starts beside the first.
Ray fit_ray(const Route& route, int first, int last);

// The place that is nearest to all the rays. Where they leave it open, it stays near `guess`.
Vector meeting_point(std::span<const Ray> rays, Vector guess);

// Points like `model`, about `spacing` apart, that leave the ray smoothly for `end`. Neither it nor the ray's
// start is among them.
std::vector<Contour::Point> points_along(const Ray& ray, const Vector& end, Contour::Point model,
                                         double spacing);

inline Vector place_on(const Bezier& curve, double t) {
  const double s = 1 - t;
  return s * s * s * curve[0] + 3 * s * s * t * curve[1] + 3 * s * t * t * curve[2] + t * t * t * curve[3];
}

inline Contour::Point moved_to(Contour::Point point, const Vector& place) {
  point.x = static_cast<float>(place.x);
  point.y = static_cast<float>(place.y);
  return point;
}

// The median of up to 15 points' widths, from `first` to `last`.
double usual_width(const Route& route, int first, int last);

}  // namespace aco_edges
