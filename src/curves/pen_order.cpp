// The pen goes to the nearest stroke that is left. Then stretches of that order are turned round where this
// shortens it (2-opt). An end is numbered 2 x its stroke, plus 1 at the last point.
#include "curves/contour_graph.hpp"
#include "curves/point_grid.hpp"
#include "curves/strokes.hpp"

namespace aco_edges {
namespace {

std::vector<int> nearest_first(std::span<const Paths::Point> ends) {
  std::vector<int> order;
  std::vector<bool> is_drawn(ends.size() / 2);
  std::vector<int> left(ends.size());
  std::iota(left.begin(), left.end(), 0);
  Vector pen;
  // The grid is made anew whenever half of its strokes are drawn, so that a search stays short.
  while (!left.empty()) {
    std::vector<Paths::Point> points(left.size());
    std::ranges::transform(left, points.begin(), [&](int end) { return ends[end]; });
    const PointGrid grid(points);
    for (std::size_t count = (left.size() + 2) / 4; count > 0; --count) {
      std::pair nearest{std::numeric_limits<double>::infinity(), 0};
      for (double reach = grid.side() / 2; nearest.first > reach * reach;) {
        reach *= 2;
        grid.for_each_near(pen, reach, [&](std::size_t index) {
          const Vector way = position(points[index]) - pen;
          if (!is_drawn[left[index] / 2]) nearest = std::min(nearest, {dot(way, way), left[index]});
        });
      }
      order.push_back(nearest.second);
      is_drawn[nearest.second / 2] = true;
      pen = position(ends[nearest.second ^ 1]);
    }
    std::erase_if(left, [&](int end) { return is_drawn[end / 2]; });
  }
  return order;
}

void turn_stretches(std::span<int> order, std::span<const Paths::Point> ends) {
  constexpr std::size_t kLongest = 64;
  constexpr int kPasses = 3;
  for (int pass = 0; pass < kPasses; ++pass) {
    for (std::size_t first = 0; first < order.size(); ++first) {
      const Vector pen = first == 0 ? Vector{} : position(ends[order[first - 1] ^ 1]);
      for (std::size_t last = first; last < std::min(first + kLongest, order.size()); ++last) {
        const auto travel = [&](int in, int out) {
          const bool is_end = last + 1 == order.size();
          return norm(position(ends[in]) - pen) +
                 (is_end ? 0 : norm(position(ends[order[last + 1]]) - position(ends[out])));
        };
        if (travel(order[last] ^ 1, order[first]) >= travel(order[first], order[last] ^ 1)) continue;
        const std::span stretch = order.subspan(first, last - first + 1);
        std::ranges::reverse(stretch);
        for (int& end : stretch) end ^= 1;
      }
    }
  }
}

}  // namespace

void order_for_pen(std::vector<Contour>& strokes) {
  std::vector<Paths::Point> ends;
  for (const Contour& stroke : strokes) {
    const Contour::Point& last = stroke.closed ? stroke.points.front() : stroke.points.back();
    ends.insert(ends.end(), {{stroke.points.front().x, stroke.points.front().y}, {last.x, last.y}});
  }
  std::vector<int> order = nearest_first(ends);
  turn_stretches(order, ends);
  std::vector<Contour> ordered;
  ordered.reserve(strokes.size());
  for (const int end : order) {
    Contour& stroke = ordered.emplace_back(std::move(strokes[end / 2]));
    if (end % 2 == 1 && !stroke.closed) reverse(stroke);
  }
  strokes = std::move(ordered);
}

}  // namespace aco_edges
