// Neighbours merge in the order of their shared border's mean weight: the ultrametric contour map of
// Arbelaez, Maire, Fowlkes and Malik (2011). Weights are integers and ties keep their order, so no device or
// thread changes the result.
#pragma once

#include <span>
#include <vector>

#include "core/portable.hpp"

namespace aco_edges {

class BasinGraph {
 public:
  // The basins' areas in pixels. The borders of a basin of `half_area` count half.
  BasinGraph(std::span<const int> areas, int half_area);

  // `weight` is the sum over `length` sides of pixels, each at most cell::kFullWeight.
  void add_border(int a, int b, u64 weight, u32 length);

  // Merges each basin of less than `least_area` into a neighbour. Done first, it keeps all thresholds nested.
  void absorb_small(int least_area);

  // Merges across each border whose firmness is below `weight`.
  void merge_below(u32 weight);

  // The basin that stands for all that `basin` has merged with.
  [[nodiscard]] int root(int basin);
  [[nodiscard]] int area(int root) const { return basins_[root].area; }

 private:
  static constexpr int kNone = -1;

  struct Basin {
    int area;
    int parent;
    int first_border = kNone;
    int degree = 0;
  };

  struct Border {
    u64 weight;
    u32 length;  // 0 once it is gone.
    int ends[2];
    int next[2];  // In each end's list.

    [[nodiscard]] int side_of(int basin) const { return static_cast<int>(ends[1] == basin); }
  };

  struct Slot {
    u64 pair = 0;
    int border = kNone;
  };

  template <class Wanted>
  void merge_in_order(u32 below, const Wanted& is_wanted);
  template <class Changed>
  void merge(int kept, int gone, const Changed& changed);
  [[nodiscard]] u32 firmness(const Border& border) const;
  void prefetch(const std::vector<int>& bucket) const;
  void attach(int border, int side, int basin);
  int& border_between(int a, int b);

  int half_area_;
  std::vector<Basin> basins_;
  std::vector<Border> borders_;
  // A hash table with open addressing: a map that allocates for each border takes five times as long.
  std::vector<Slot> slots_;
  std::size_t used_slots_ = 0;
};

}  // namespace aco_edges
