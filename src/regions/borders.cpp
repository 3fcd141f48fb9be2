#include "regions/borders.hpp"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "core/mask.hpp"

namespace aco_edges {
namespace {

// Clockwise from the right. Corner (x, y) is the top left one of pixel (x, y).
constexpr std::array<Pixel, 4> kHeadings{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
// The pixel on the left of the side that leaves a corner in each heading. The next is the one on its right.
constexpr std::array<Pixel, 4> kOnTheLeft{{{0, -1}, {0, 0}, {-1, 0}, {-1, -1}}};

class BorderTracer {
 public:
  explicit BorderTracer(const Plane<u32>& labels)
      : labels_(labels), walked_((std::size_t{1} + labels.width) * (labels.height + 1)) {
    borders_.width = labels.width;
    borders_.height = labels.height;
  }

  Borders run() && {
    std::vector<Pixel> turns;
    for (int y = 0; y <= labels_.height; ++y) {
      for (int x = 0; x <= labels_.width; ++x) {
        const bool is_inner = labels_.contains(x - 1, y - 1) && labels_.contains(x, y);
        if (is_inner && labels_(x - 1, y) == labels_(x, y) && labels_(x - 1, y - 1) == labels_(x, y - 1))
          continue;
        if (is_junction({x, y})) {
          corners_.push_back(index_of({x, y}));
          borders_.junctions.push_back({static_cast<float>(x) - 0.5F, static_cast<float>(y) - 0.5F, true});
        }
        turns.push_back({x, y});
      }
    }
    for (const Pixel corner : turns) {
      for (int heading = 0; heading < 4 && is_junction(corner); ++heading) follow(corner, heading);
    }
    for (const Pixel corner : turns) follow(corner, 1);
    return std::move(borders_);
  }

 private:
  [[nodiscard]] int on_the_left(Pixel corner, int heading) const {
    const Pixel pixel{corner.x + kOnTheLeft[heading % 4].x, corner.y + kOnTheLeft[heading % 4].y};
    return labels_.contains(pixel.x, pixel.y) ? static_cast<int>(labels_(pixel.x, pixel.y))
                                              : Borders::kOutside;
  }

  [[nodiscard]] std::size_t index_of(Pixel corner) const {
    return corner.y * (std::size_t{1} + labels_.width) + corner.x;
  }

  // A label on both ends of a diagonal passes between the others, so that no ring touches itself.
  [[nodiscard]] bool is_junction(Pixel corner) const {
    const int a = on_the_left(corner, 0);
    const int b = on_the_left(corner, 1);
    const int c = on_the_left(corner, 2);
    const int d = on_the_left(corner, 3);
    const bool is_images_corner = corner.x % labels_.width == 0 && corner.y % labels_.height == 0;
    return is_images_corner || (a != c && b != d && !(a == b && c == d) && !(b == c && d == a));
  }

  [[nodiscard]] int junction_at(Pixel corner) const {
    if (!is_junction(corner)) return Borders::kNoJunction;
    return static_cast<int>(std::ranges::lower_bound(corners_, index_of(corner)) - corners_.begin());
  }

  // Returns whether the side is new. It is kept at its top or left corner.
  bool walk(Pixel corner, int heading) {
    if (heading >= 2) corner = {corner.x + kHeadings[heading].x, corner.y + kHeadings[heading].y};
    const auto bit = static_cast<u8>(1 << heading % 2);
    u8& walked = walked_[index_of(corner)];
    return (std::exchange(walked, walked | bit) & bit) == 0;
  }

  void follow(Pixel corner, int heading) {
    const int left = on_the_left(corner, heading);
    const int right = on_the_left(corner, heading + 1);
    if (left == right || !walk(corner, heading)) return;
    Borders::Arc arc{left, right, junction_at(corner), Borders::kNoJunction, borders_.points.size(), 0};
    do {
      const Pixel step = kHeadings[heading];
      if (left != Borders::kOutside && right != Borders::kOutside) {
        borders_.points.push_back({static_cast<float>(2 * corner.x + step.x - 1) / 2,
                                   static_cast<float>(2 * corner.y + step.y - 1) / 2, step.x == 0});
      }
      corner = {corner.x + step.x, corner.y + step.y};
      arc.to = junction_at(corner);
      const int ahead_left = on_the_left(corner, heading);
      const int ahead_right = on_the_left(corner, heading + 1);
      // Where both diagonals are of one label each, one is the ground, and gives way.
      if (ahead_left == right && (ahead_right != left || right > left)) {
        heading = (heading + 3) % 4;
      } else if (ahead_right == left) {
        heading = (heading + 1) % 4;
      }
    } while (arc.to == Borders::kNoJunction && walk(corner, heading));
    arc.end = borders_.points.size();
    borders_.arcs.push_back(arc);
  }

  Plane<u32> labels_;
  std::vector<u8> walked_;
  std::vector<std::size_t> corners_;  // Of the junctions.
  Borders borders_;
};

// Each coordinate is the mean of the adjoining points that slide along it. That keeps the bar of a T
// straight.
std::vector<Region::Point> placed_junctions(const Borders& borders) {
  struct Sums {
    std::array<float, 2> places = {};
    std::array<float, 2> counts = {};
  };
  std::vector<Sums> sums(borders.junctions.size());
  const auto add = [&](int junction, const Borders::Point& point) {
    const int axis = point.slides_sideways ? 0 : 1;
    sums[junction].places[axis] += point.slides_sideways ? point.x : point.y;
    sums[junction].counts[axis] += 1;
  };
  for (const Borders::Arc& arc : borders.arcs) {
    if (arc.from == Borders::kNoJunction || arc.begin == arc.end) continue;
    add(arc.from, borders.points[arc.begin]);
    add(arc.to, borders.points[arc.end - 1]);
  }
  std::vector<Region::Point> junctions = borders.junctions;
  for (std::size_t index = 0; index < sums.size(); ++index) {
    const auto& [places, counts] = sums[index];
    if (counts[0] > 0) junctions[index].x = places[0] / counts[0];
    if (counts[1] > 0) junctions[index].y = places[1] / counts[1];
  }
  return junctions;
}

bool is_clockwise(const Region::Ring& ring) {
  double twice_area = 0;
  for (std::size_t index = 2; index < ring.size(); ++index) {
    const auto from_first = [&](std::size_t at) {
      return std::pair{double{ring[at].x} - ring[0].x, double{ring[at].y} - ring[0].y};
    };
    const auto [ax, ay] = from_first(index - 1);
    const auto [bx, by] = from_first(index);
    twice_area += ax * by - ay * bx;
  }
  return twice_area > 0;
}

}  // namespace

Borders trace_borders(const Plane<u32>& labels) { return BorderTracer(labels).run(); }

void assemble_rings(const Borders& borders, std::vector<Region>& regions) {
  // An arc as one of its regions sees it, on the right hand. A region passes a junction once at most.
  struct Side {
    int label;
    int from;
    int to;
    const Borders::Arc* arc;  // Null once it is in a ring.
  };
  std::vector<Side> sides;
  for (const Borders::Arc& arc : borders.arcs) {
    if (arc.right > 0) sides.push_back({arc.right, arc.from, arc.to, &arc});
    if (arc.left > 0) sides.push_back({arc.left, arc.to, arc.from, &arc});
  }
  const auto start_of = [](const Side& side) { return std::pair{side.label, side.from}; };
  std::ranges::stable_sort(sides, {}, start_of);

  const std::vector<Region::Point> junctions = placed_junctions(borders);
  for (auto first = sides.begin(); first != sides.end(); ++first) {
    if (first->arc == nullptr) continue;
    Region& region = regions[first->label - 1];
    Region::Ring ring;
    for (auto side = first; side->arc != nullptr;) {
      const Borders::Arc& arc = *std::exchange(side->arc, nullptr);
      if (side->from != Borders::kNoJunction) ring.push_back(junctions[side->from]);
      for (std::size_t index = arc.begin; index < arc.end; ++index) {
        const Borders::Point& point =
            borders.points[arc.right == side->label ? index : arc.begin + arc.end - 1 - index];
        ring.push_back({point.x, point.y});
      }
      region.border |= arc.begin == arc.end;
      if (side->to != first->from)
        side = std::ranges::lower_bound(sides, std::pair{side->label, side->to}, {}, start_of);
    }
    (is_clockwise(ring) ? region.outline : region.holes.emplace_back()) = std::move(ring);
  }
}

}  // namespace aco_edges
