#include "curves/rays.hpp"

namespace aco_edges {

// A least-squares parabola over the chord.
Ray fit_ray(const Route& route, int first, int last) {
  const Vector axis = unit(route.place(first) - route.place(last));
  const int count = last - first + 1;
  Vector middle;
  for (int index = first; index <= last; ++index) middle = middle + 1.0 / count * route.place(index);
  double uu = 1e-9, uuu = 0, uuuu = 0, uv = 0, uuv = 0, vv = 0;
  for (int index = first; index <= last; ++index) {
    const double u = dot(route.place(index) - middle, axis);
    const double v = cross(axis, route.place(index) - middle);
    uu += u * u, uuu += u * u * u, uuuu += u * u * u * u, uv += u * v, uuv += u * u * v, vv += v * v;
  }
  // The bow u^2 - skew u - spread is orthogonal to every line, so each part is fitted alone.
  const double slope = uv / uu, skew = uuu / uu, spread = uu / count;
  const double bow_bow = uuuu - skew * uuu - spread * uu + 1e-9;
  double bow = count < 6 ? 0 : (uuv - skew * uv) / bow_bow;
  const double variance = std::max(vv - slope * uv - bow * bow * bow_bow, 0.0) / count;
  // A bow that is no higher than the points' errors would lead the ray astray.
  constexpr double kLeastError = 0.02;
  const double height = bow * bow * bow_bow / count;
  bow *= height / (height + variance + kLeastError * kLeastError);
  const double u = dot(route.place(first) - middle, axis);
  return {middle + u * axis + (slope * u + bow * (u * u - skew * u - spread)) * aside(axis),
          unit(axis + (slope + bow * (2 * u - skew)) * aside(axis)), 2 * bow, std::sqrt(variance)};
}

Vector meeting_point(std::span<const Ray> rays, Vector guess) {
  constexpr double kInertia = 0.002;
  for (int pass = 0; pass < 3; ++pass) {
    double xx = kInertia, xy = 0, yy = kInertia;
    Vector pull;
    for (const Ray& ray : rays) {
      const Ray tangent = ray.moved(ray.length_to(guess));
      const Vector normal = aside(tangent.way);
      xx += normal.x * normal.x, xy += normal.x * normal.y, yy += normal.y * normal.y;
      pull = pull + dot(tangent.at - guess, normal) * normal;
    }
    guess = guess + 1 / (xx * yy - xy * xy) * Vector{yy * pull.x - xy * pull.y, xx * pull.y - xy * pull.x};
  }
  return guess;
}

std::vector<Contour::Point> points_along(const Ray& ray, const Vector& end, Contour::Point model,
                                         double spacing) {
  const Vector straight = std::max(ray.length_to(end), 0.0) * ray.way;
  const int steps = static_cast<int>(std::lround(norm(end - ray.at) / spacing));
  std::vector<Contour::Point> points;
  for (int step = 1; step < steps; ++step) {
    const double share = static_cast<double>(step) / steps;
    points.push_back(moved_to(model, ray.at + share * straight + share * share * (end - ray.at - straight)));
  }
  return points;
}

double usual_width(const Route& route, int first, int last) {
  std::array<float, 15> widths{};
  const int count = std::min<int>(last - first + 1, widths.size());
  for (int index = 0; index < count; ++index)
    widths[index] = route[first + (last - first + 1) * (2 * index + 1) / (2 * count)].width;
  std::nth_element(widths.begin(), widths.begin() + count / 2, widths.begin() + count);
  return widths[count / 2];
}

}  // namespace aco_edges
