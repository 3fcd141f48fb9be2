#include "curves/rays.hpp"
#include "curves/refining.hpp"

namespace aco_edges {

Shade::Shade(const Ray& ray, double width, const Scene& scene) {
  const Vector beside = (width / 2 + 2 * scene.scale) * aside(ray.way);
  double left = 0, right = 0;
  for (const double back : {0, -1, -2}) {
    const Vector middle = ray.ahead(back * scene.scale);
    ink += scene.grey(middle) / 3;
    left += scene.grey(middle - beside) / 3;
    right += scene.grey(middle + beside) / 3;
  }
  // Another line may lie on one side.
  ground = std::abs(left - ink) > std::abs(right - ink) ? left : right;
}

// A wide line's ridge runs into a corner of its end, and a round end's stops short.
void place_line_end(std::vector<Contour::Point>& points, const Scene& scene) {
  constexpr int kCoursePoints = 14;
  constexpr double kStride = 0.25;
  const Route route{points, 0, 1};
  const auto last = static_cast<int>(points.size()) - 1;
  const Vector old_end = route.place(0);
  if (last < 5 || !scene.holds(old_end, scene.scale)) return;
  const double width = usual_width(route, 0, std::min(last, 40));
  const auto distance = [&](int index) { return norm(route.place(index) - old_end); };
  int skip = 1;
  while (3 * skip < last && distance(skip) < width + scene.scale) ++skip;
  const Ray ray = fit_ray(route, skip, std::min(skip + kCoursePoints, last - skip));
  // The line itself bends here.
  if (std::abs(cross(ray.way, old_end - ray.ahead(ray.length_to(old_end)))) > 0.75 * width + 0.5) return;

  const Shade shade(ray, width, scene);
  const auto above_half = [&](double length) { return shade.inkiness(scene.grey(ray.ahead(length))); };
  const int strides = static_cast<int>((distance(skip) + width + 2 * scene.scale) / kStride);
  double before = above_half(0);
  for (int stride = 1; stride <= strides && before > 0; ++stride) {
    const double after = above_half(stride * kStride);
    if (after > 0) {
      before = after;
      continue;
    }
    const double length = kStride * (stride - after / (after - before));
    // A line that fades has no end to find.
    if (length < distance(skip) - width / 2 - 2 * scene.scale || length < kStride) return;
    Contour::Point model = points[skip];
    model.width = static_cast<float>(width);
    std::vector<Contour::Point> tail = points_along(ray, ray.ahead(length), model, scene.scale);
    tail.push_back(moved_to(model, ray.ahead(length)));
    points.insert(points.erase(points.begin(), points.begin() + skip), tail.rbegin(), tail.rend());
    return;
  }
}

}  // namespace aco_edges
