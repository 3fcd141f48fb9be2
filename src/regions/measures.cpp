// A region's measures, from its rings.
#include <algorithm>
#include <limits>
#include <numbers>

#include "aco_edges/regions.hpp"
#include "curves/geometry.hpp"

namespace aco_edges {
namespace {

// In pixels: a sum over the triangles between each side and one point. Holes wind the other way, and so count
// against it.
Vector centroid_of(const Region& region) {
  const Vector apex = position(region.outline.front());
  Vector moment;
  double weight = 0;
  const auto add = [&](const Region::Ring& ring) {
    for (std::size_t index = 0; index < ring.size(); ++index) {
      const Vector from = position(ring[index == 0 ? ring.size() - 1 : index - 1]);
      const Vector to = position(ring[index]);
      const double share = turn(apex, from, to);
      weight += share;
      moment.x += share * (from.x + to.x - 2 * apex.x);
      moment.y += share * (from.y + to.y - 2 * apex.y);
    }
  };
  add(region.outline);
  std::ranges::for_each(region.holes, add);
  return weight == 0 ? apex : Vector{apex.x + moment.x / (3 * weight), apex.y + moment.y / (3 * weight)};
}

// Rotating calipers: one jaw lies on each side of the hull in turn, and the other follows on the far corner.
void measure_widths(std::span<const Vector> corners, Region& region) {
  const auto corner = [&](std::size_t index) { return corners[index % corners.size()]; };
  const auto distance = [](const Vector& a, const Vector& b) { return norm({a.x - b.x, a.y - b.y}); };
  region.feret_max = distance(corners.front(), corners.back());
  region.feret_min = corners.size() < 3 ? 0 : std::numeric_limits<double>::infinity();
  if (corners.size() < 3) return;
  std::size_t far = 1;
  for (std::size_t side = 0; side < corners.size(); ++side) {
    const Vector from = corner(side);
    const Vector to = corner(side + 1);
    // Rounding can make a hull's corner look flat, so the jaw also goes on where it gains nothing.
    for (far = std::max(far, side + 1); far + 1 < side + corners.size(); ++far) {
      region.feret_max = std::max(region.feret_max, distance(from, corner(far)));
      const double width = turn(from, to, corner(far));
      if (width > 1e-9 * distance(from, to) * distance(from, corner(far)) &&
          turn(from, to, corner(far + 1)) < width)
        break;
    }
    region.feret_max = std::max({region.feret_max, distance(from, corner(far)), distance(to, corner(far))});
    region.feret_min = std::min(region.feret_min, turn(from, to, corner(far)) / distance(from, to));
  }
}

}  // namespace

void measure(std::span<Region> regions, const Units& units) {
  Hull hull;
  for (Region& region : regions) {
    if (region.outline.empty()) continue;
    const LengthAndArea outer = extent_of(region.outline, true, units);
    region.area = outer.area;
    region.perimeter = outer.length;
    for (const Region::Ring& hole : region.holes) {
      const LengthAndArea inner = extent_of(hole, true, units);
      region.area -= inner.area;
      region.perimeter += inner.length;
    }
    region.diameter = 2 * std::sqrt(region.area / std::numbers::pi);

    const Vector centroid = centroid_of(region);
    const Vector place = units.place(centroid.x, centroid.y);
    region.x = place.x;
    region.y = place.y;
    hull.wrap(region.outline,
              [&](const Region::Point& point) { return units.step(centroid, position(point)); });
    measure_widths(hull.corners(), region);
  }
}

}  // namespace aco_edges
