#include "tiles/contour_seams.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>
#include <utility>

#include "core/shifting.hpp"

namespace aco_edges {
namespace {

double gap_between(const Contour::Point& a, const Contour::Point& b) {
  const double right = double{a.x} - b.x, down = double{a.y} - b.y;
  return std::sqrt(right * right + down * down);
}

void turn_clockwise(Contour& ring) {
  double area = 0;
  const Contour::Point* before = &ring.points.back();
  for (const Contour::Point& point : ring.points) {
    area += (double{before->x} - point.x) * (double{before->y} + point.y);
    before = &point;
  }
  if (area < 0) std::ranges::reverse(ring.points);
}

}  // namespace

int ContourSeams::tile_of(const Contour::Point& point) const {
  // Off the borders and the centres of the pixels, along which drawn edges run.
  constexpr double kShift = 0.263;
  return tiling_.tile_at(std::clamp(static_cast<int>(point.x + kShift), 0, tiling_.image.width - 1),
                         std::clamp(static_cast<int>(point.y + kShift), 0, tiling_.image.height - 1));
}

void ContourSeams::clip(int tile, Contour contour, std::vector<Contour>& complete) {
  std::vector<Contour::Point>& points = contour.points;
  const auto is_own = [&](const Contour::Point& point) { return tile_of(point) == tile; };
  const auto foreign = std::ranges::find_if_not(points, is_own);
  if (foreign == points.end()) return complete.push_back(std::move(contour));
  if (contour.closed) {
    std::rotate(points.begin(), foreign, points.end());
    points.push_back(points.front());
  }
  for (auto end = points.begin(); end != points.end();) {
    const auto first = std::find_if(end, points.end(), is_own);
    end = std::find_if_not(first, points.end(), is_own);
    if (first == end) break;
    Piece& piece =
        pieces_.emplace_back(Piece{{.points = {first, end}, .from = contour.from, .to = contour.to}, {}});
    if (first != points.begin()) piece.cuts[0] = Cut{*first, first[-1]};
    if (end != points.end()) piece.cuts[1] = Cut{end[-1], *end};
  }
}

std::vector<int> ContourSeams::match_ends() const {
  std::multimap<std::pair<int, int>, std::pair<int, Cut>> seen;
  std::vector<std::tuple<double, int, int>> pairs;
  for (int end = 0; end < 2 * std::ssize(pieces_); ++end) {
    const std::optional<Cut>& cut = pieces_[end / 2].cuts[end % 2];
    if (!cut) continue;
    const auto column = static_cast<int>((cut->own.x + cut->beyond.x) / tolerance_);
    const auto row = static_cast<int>((cut->own.y + cut->beyond.y) / tolerance_);
    for (int cell = 0; cell < 9; ++cell) {
      auto [near, last] = seen.equal_range({column + cell % 3 - 1, row + cell / 3 - 1});
      for (; near != last; ++near) {
        const auto& [other_end, other] = near->second;
        const double miss = gap_between(cut->own, other.beyond) + gap_between(cut->beyond, other.own);
        if (miss < tolerance_ && tile_of(cut->own) != tile_of(other.own))
          pairs.emplace_back(miss, end, other_end);
      }
    }
    seen.insert({{column, row}, {end, *cut}});
  }
  std::ranges::sort(pairs);
  std::vector<int> partners(2 * pieces_.size(), -1);
  for (const auto& [miss, one, other] : pairs) {
    if (partners[one] >= 0 || partners[other] >= 0) continue;
    partners[one] = other;
    partners[other] = one;
  }
  return partners;
}

void ContourSeams::join(int last_tile, std::vector<Contour>& complete) {
  const std::vector<int> partners = match_ends();
  const std::vector<Piece> pieces = std::exchange(pieces_, {});
  std::vector<bool> is_taken(pieces.size());
  // Gives a chain's end its node, or returns its cut if the tile beyond is still to come.
  const auto settle = [&](int end, int& node) {
    const Piece& piece = pieces[end / 2];
    const std::optional<Cut>& cut = piece.cuts[end % 2];
    node = cut ? nodes_++ : (end % 2 == 0 ? piece.contour.from : piece.contour.to);
    return cut && tile_of(cut->beyond) > last_tile ? cut : std::nullopt;
  };
  const auto follow = [&](int start) {
    Contour chain;
    int exit = start;
    for (int entry = start; entry >= 0 && !is_taken[entry / 2]; entry = partners[exit]) {
      is_taken[entry / 2] = true;
      const std::vector<Contour::Point>& points = pieces[entry / 2].contour.points;
      const auto added = chain.points.insert(chain.points.end(), points.begin(), points.end());
      if (entry % 2 == 1) std::reverse(added, chain.points.end());
      exit = entry ^ 1;
    }
    const std::array cuts{settle(start, chain.from), settle(exit, chain.to)};
    chain.closed = partners[start] >= 0;
    if (!chain.closed && (cuts[0] || cuts[1])) return pieces_.push_back({std::move(chain), cuts});
    if (chain.points.size() < (chain.closed ? 3U : 2U)) return;
    if (chain.closed) {
      chain.to = chain.from;
      turn_clockwise(chain);
    }
    complete.push_back(std::move(chain));
  };
  // What has no free end is a ring.
  for (const bool takes_rings : {false, true}) {
    for (int end = 0; end < std::ssize(partners); ++end) {
      if (!is_taken[end / 2] && (takes_rings || partners[end] < 0)) follow(end);
    }
  }
}

std::vector<Contour> ContourSeams::add(int tile, std::vector<Contour> contours) {
  shift(contours, tiling_.window(tile));
  std::vector<Contour> complete;
  const int first_node = nodes_;
  for (Contour& contour : contours) {
    contour.from += first_node;
    contour.to += first_node;
    nodes_ = std::max({nodes_, contour.from + 1, contour.to + 1});
    clip(tile, std::move(contour), complete);
  }
  if (tiling_.ends_row(tile)) join(tile, complete);
  return complete;
}

}  // namespace aco_edges
