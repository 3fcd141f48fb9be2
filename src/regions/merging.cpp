#include "regions/merging.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "regions/cell.hpp"

namespace aco_edges {

BasinGraph::BasinGraph(std::span<const int> areas, int half_area)
    : half_area_(half_area), slots_(std::bit_ceil(6 * areas.size() + 16)) {
  basins_.reserve(areas.size());
  for (const int area : areas) basins_.push_back({.area = area, .parent = static_cast<int>(basins_.size())});
  borders_.reserve(3 * areas.size());  // A planar graph has no more.
}

// kNone in a new slot. Slots of basins that are gone are never asked for again, and are swept when it fills.
int& BasinGraph::border_between(int a, int b) {
  if (4 * used_slots_ > 3 * slots_.size()) {
    std::ranges::fill(slots_, Slot{});
    used_slots_ = 0;
    for (int border = 0; border < std::ssize(borders_); ++border) {
      if (borders_[border].length != 0)
        border_between(borders_[border].ends[0], borders_[border].ends[1]) = border;
    }
  }
  const auto [low, high] = std::minmax(a, b);
  const u64 pair = static_cast<u64>(high) << 32 | static_cast<u32>(low);
  // Basins are numbered in reading order, so neighbours' slots lie near each other, in the cache.
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = ((std::size_t{0} + low + high) * 3 + (pair * 0x9E3779B97F4A7C15U >> 58)) & mask;
  for (std::size_t step = 1; slots_[slot].pair != pair && slots_[slot].pair != 0; ++step)
    slot = (slot + step) & mask;
  used_slots_ += static_cast<std::size_t>(std::exchange(slots_[slot].pair, pair) == 0);
  return slots_[slot].border;
}

// A small basin's border is mostly corners, and so looks stronger than it is.
u32 BasinGraph::firmness(const Border& border) const {
  const u64 area = std::min(basins_[border.ends[0]].area, basins_[border.ends[1]].area);
  return static_cast<u32>(border.weight / border.length * area / (area + half_area_));
}

void BasinGraph::attach(int border, int side, int basin) {
  borders_[border].ends[side] = basin;
  borders_[border].next[side] = std::exchange(basins_[basin].first_border, border);
  ++basins_[basin].degree;
}

void BasinGraph::add_border(int a, int b, u64 weight, u32 length) {
  int& border = border_between(a, b);
  if (border == kNone) {
    border = static_cast<int>(borders_.size());
    borders_.push_back({});
    attach(border, 0, a);
    attach(border, 1, b);
  }
  borders_[border].weight += weight;
  borders_[border].length += length;
}

template <class Changed>
void BasinGraph::merge(int kept, int gone, const Changed& changed) {
  basins_[gone].parent = kept;
  basins_[kept].area += basins_[gone].area;
  for (int next = basins_[gone].first_border; next != kNone;) {
    const int moved = next;
    Border& border = borders_[moved];
    const int side = border.side_of(gone);
    next = border.next[side];
    if (border.length == 0) continue;
    int& twin = border_between(kept, border.ends[1 - side]);
    if (twin == kNone) {
      twin = moved;
      attach(moved, side, kept);
    } else {
      borders_[twin].weight += border.weight;
      borders_[twin].length += std::exchange(border.length, 0);
      changed(twin);
    }
  }
}

// A large graph's merges lie all over memory. Each line asks for what the one before it has found.
void BasinGraph::prefetch(const std::vector<int>& bucket) const {
  const auto coming = [&](std::size_t turns) -> const Border& {
    return borders_[bucket[bucket.size() - turns]];
  };
  if (bucket.size() < 12) return;
  __builtin_prefetch(&coming(12));
  for (const int basin : coming(8).ends) __builtin_prefetch(&basins_[basin]);
  for (const int basin : coming(4).ends) __builtin_prefetch(&borders_[basins_[basin].first_border]);
}

// The mean of two borders lies between theirs and areas only grow, so the weakest never gets weaker, and
// buckets can keep the order.
template <class Wanted>
void BasinGraph::merge_in_order(u32 below, const Wanted& is_wanted) {
  std::vector<std::vector<int>> buckets(below);
  const auto enqueue = [&](int border) {
    if (borders_[border].length == 0 || !is_wanted(borders_[border])) return;
    const u32 mean = firmness(borders_[border]);
    if (mean < below) buckets[mean].push_back(border);
  };
  for (int border = 0; border < std::ssize(borders_); ++border) enqueue(border);
  const bool is_large = borders_.size() > 100'000;
  for (u32 mean = 0; mean < below; ++mean) {
    for (std::vector<int>& bucket = buckets[mean]; !bucket.empty();) {
      const int index = bucket.back();
      bucket.pop_back();
      if (is_large) prefetch(bucket);
      Border& border = borders_[index];
      if (border.length == 0 || !is_wanted(border)) continue;
      if (firmness(border) > mean) {
        enqueue(index);
        continue;
      }
      border.length = 0;
      // The shorter list of borders moves, so each moves a logarithmic number of times.
      const int side = static_cast<int>(basins_[border.ends[1]].degree > basins_[border.ends[0]].degree);
      merge(border.ends[side], border.ends[1 - side], enqueue);
    }
  }
}

void BasinGraph::absorb_small(int least_area) {
  merge_in_order(cell::kFullWeight + 1, [&](const Border& border) {
    return std::min(basins_[border.ends[0]].area, basins_[border.ends[1]].area) < least_area;
  });
}

void BasinGraph::merge_below(u32 weight) {
  merge_in_order(weight, [](const Border& /*border*/) { return true; });
}

int BasinGraph::root(int basin) {
  while (basins_[basin].parent != basin)
    basin = basins_[basin].parent = basins_[basins_[basin].parent].parent;
  return basin;
}

}  // namespace aco_edges
