// The closed tours that the ants have found, and the pheromone that they lay.
#pragma once

#include "objects/graph.hpp"

namespace aco_edges::objects {

// A node's pheromone is the best tour through it, so the order of the deposits cannot matter.
//
//     | 16 bits: the merit | 16: a hash of the links | 32: the tour's place in the list |
struct Trail {
  static constexpr float kStepsInBit = 1024;
  static constexpr int kEven = 1 << 15;
  u64 bits;

  // The merit is log2 of the odds that the tour is an object's outline.
  static ACO_RULE Trail of(float merit, u32 hash, int tour) {
    const int steps = rounded(clamped(merit * kStepsInBit + kEven, 1.0F, 2.0F * kEven - 1));
    return {static_cast<u64>(steps) << 48 | u64{hash >> 16} << 32 | static_cast<u32>(tour)};
  }

  [[nodiscard]] ACO_RULE bool has_hash(u32 hash) const {
    return bits != 0 && (bits >> 32 & 0xFFFF) == hash >> 16;
  }
  [[nodiscard]] ACO_RULE int tour() const { return static_cast<int>(bits & 0x7FFFFFFF); }

  // From 0 to 1.
  [[nodiscard]] ACO_RULE float score() const {
    const auto against = static_cast<float>(kEven - static_cast<int>(bits >> 48)) / kStepsInBit;
    return bits == 0 ? 0 : 1 / (1 + exp2_of(against));
  }
};

struct alignas(16) Tour {
  int home;
  int first_move;  // In `ways`.
  int moves;       // 0 for an empty place.
  u32 hash;
};

struct Tours {
  Graph graph;
  Buffer<u8> ways;    // Which way each ant took in each of its steps.
  Buffer<Tour> list;  // A place for each round and ant.
  Buffer<u64> trails;

  // visit(node, the link that leaves it)
  template <class Visit>
  ACO_RULE void follow(const Tour& tour, const Visit& visit) const {
    for (int move = 0, node = tour.home; move < tour.moves; ++move) {
      const Link link = graph.links[kWays * node + ways[tour.first_move + move]];
      visit(node, link);
      node = link.to;
    }
  }
};

}  // namespace aco_edges::objects
