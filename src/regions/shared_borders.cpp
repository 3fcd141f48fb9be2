// Cuts the rings into borders from junction to junction, and simplifies or fits each border once for both its
// sides.
#include <algorithm>
#include <functional>
#include <utility>

#include "aco_edges/regions.hpp"
#include "curves/beziers.hpp"
#include "curves/simplifying.hpp"

namespace aco_edges {
namespace {

Paths::Point path_point(const Region::Point& point) { return {point.x, point.y}; }

// One ring's view of a border. Both sides count its points from the same end, and so have the same key.
struct BorderSide {
  const Region::Ring* ring;
  std::size_t ring_start;  // Among the points of all rings.
  std::size_t first;
  std::size_t steps;
  bool is_reversed = false;
  std::pair<Paths::Point, Paths::Point> key{};
  std::size_t path = 0;
  std::size_t path_start = 0;

  [[nodiscard]] std::size_t index(std::size_t step) const {
    return (first + (is_reversed ? steps - step : step)) % ring->size();
  }
  [[nodiscard]] Paths::Point point(std::size_t step) const { return path_point((*ring)[index(step)]); }

  void choose_direction() {
    const std::pair forward{point(0), point(1)};
    const std::pair backward{point(steps), point(steps - 1)};
    is_reversed = backward < forward;
    key = std::min(forward, backward);
  }
};

// A ring without a junction is cut at its leftmost point, which is the same for its neighbour.
void cut_into_sides(const Region::Ring& ring, std::size_t ring_start, std::vector<BorderSide>& sides) {
  auto cut = std::ranges::find_if(ring, &Region::Point::is_junction);
  if (cut == ring.end()) cut = std::ranges::min_element(ring, {}, path_point);
  const auto start = static_cast<std::size_t>(cut - ring.begin());
  for (std::size_t first = start, last = start + 1; last <= start + ring.size(); ++last) {
    if (last < start + ring.size() && !ring[last % ring.size()].is_junction) continue;
    sides.push_back({&ring, ring_start, first, last - first});
    sides.back().choose_direction();
    first = last;
  }
}

// The sides come ring by ring.
std::vector<BorderSide> sides_of(std::span<const Region> regions) {
  std::vector<BorderSide> sides;
  std::size_t count = 0;
  for (const Region& region : regions) {
    for (std::size_t hole = 0; hole <= region.holes.size(); ++hole) {
      const Region::Ring& ring = hole == 0 ? region.outline : region.holes[hole - 1];
      if (!ring.empty()) cut_into_sides(ring, count, sides);
      count += ring.size();
    }
  }
  return sides;
}

// Each border once. The sides learn which path is theirs.
Paths borders_of(std::span<BorderSide> sides) {
  std::vector<std::reference_wrapper<BorderSide>> sorted(sides.begin(), sides.end());
  std::ranges::stable_sort(sorted, {}, &BorderSide::key);
  Paths paths;
  const BorderSide* before = nullptr;
  for (BorderSide& side : sorted) {
    if (before != nullptr && before->key == side.key && before->steps == side.steps) {
      side.path = before->path;
      side.path_start = before->path_start;
      continue;
    }
    side.path = paths.ends.size();
    side.path_start = paths.points.size();
    for (std::size_t step = 0; step <= side.steps; ++step) paths.points.push_back(side.point(step));
    paths.ends.push_back(paths.points.size());
    before = &side;
  }
  return paths;
}

}  // namespace

void simplify(std::span<Region> regions, double pixels) {
  if (!simplifies(pixels)) return;
  std::vector<BorderSide> sides = sides_of(regions);
  if (sides.empty()) return;
  const std::vector<bool> kept_on_paths = points_to_keep(borders_of(sides), pixels);
  std::vector<bool> kept(sides.back().ring_start + sides.back().ring->size());
  for (const BorderSide& side : sides) {
    for (std::size_t step = 0; step <= side.steps; ++step)
      kept[side.ring_start + side.index(step)] = kept_on_paths[side.path_start + step];
  }
  std::size_t index = 0;
  const auto thin_out = [&](Region::Ring& ring) {
    for (const Region::Point& point : std::exchange(ring, {})) {
      if (kept[index++]) ring.push_back(point);
    }
  };
  for (Region& region : regions) {
    thin_out(region.outline);
    std::ranges::for_each(region.holes, thin_out);
  }
}

std::vector<std::vector<Curve>> fit_curves(std::span<const Region> regions, double pixels) {
  std::vector<BorderSide> sides = sides_of(regions);
  const std::vector<Curve> borders = fit_paths(borders_of(sides), pixels, true);
  auto side = sides.begin();
  const auto curve_of = [&](const Region::Ring& ring) {
    Curve curve;
    for (; side != sides.end() && side->ring == &ring; ++side) {
      Curve border = borders[side->path];
      if (side->is_reversed) {
        std::ranges::reverse(border);
        for (Bezier& piece : border) std::ranges::reverse(piece);
      }
      curve.insert(curve.end(), border.begin(), border.end());
    }
    return curve;
  };
  std::vector<std::vector<Curve>> curves;
  for (const Region& region : regions) {
    curves.push_back({curve_of(region.outline)});
    for (const Region::Ring& hole : region.holes) curves.back().push_back(curve_of(hole));
  }
  return curves;
}

}  // namespace aco_edges
