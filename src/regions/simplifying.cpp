// Cuts the rings into borders from junction to junction, and simplifies each border once for both its sides.
#include "contours/simplifying.hpp"

#include <algorithm>
#include <utility>

#include "aco_edges/regions.hpp"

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

Paths paths_of(std::vector<BorderSide>& sides) {
  std::ranges::stable_sort(sides, {}, &BorderSide::key);
  Paths paths;
  const BorderSide* before = nullptr;
  for (BorderSide& side : sides) {
    if (before != nullptr && before->key == side.key && before->steps == side.steps) {
      side.path_start = before->path_start;
      continue;
    }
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
  std::vector<Region::Ring*> rings;
  for (Region& region : regions) {
    rings.push_back(&region.outline);
    for (Region::Ring& hole : region.holes) rings.push_back(&hole);
  }
  std::vector<BorderSide> sides;
  std::size_t count = 0;
  for (const Region::Ring* ring : rings) {
    cut_into_sides(*ring, count, sides);
    count += ring->size();
  }

  const std::vector<bool> kept_on_paths = points_to_keep(paths_of(sides), pixels);
  std::vector<bool> kept(count);
  for (const BorderSide& side : sides) {
    for (std::size_t step = 0; step <= side.steps; ++step)
      kept[side.ring_start + side.index(step)] = kept_on_paths[side.path_start + step];
  }
  std::size_t index = 0;
  for (Region::Ring* ring : rings) {
    for (const Region::Point& point : std::exchange(*ring, {})) {
      if (kept[index++]) ring->push_back(point);
    }
  }
}

}  // namespace aco_edges
