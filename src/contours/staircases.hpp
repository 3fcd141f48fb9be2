// A slanting ridge is a staircase, and a thin contour needs only one of the two pixels at each step. Thinning
// would always keep the same side, so a mirrored image would get other pixels. This keeps the nearer ones.
#pragma once

#include "contours/thinning.hpp"
#include "heuristic/ridges.hpp"

namespace aco_edges {

// Pixels whose only neighbours at the sides touch each other, and that have no way on behind them.
struct Steps {
  ACO_RULE u64 operator()(u64 pixels, const u64 (&ring)[8]) const {
    u64 steps = 0;
    ACO_UNROLL
    for (int side = 0; side < 8; side += 2) {
      const u64 behind = ring[(side + 4) % 8] | ring[(side + 5) % 8] | ring[(side + 6) % 8];
      steps |= ring[side] & ring[(side + 2) % 8] & ~behind;
    }
    return pixels & steps;
  }
};

// A step goes if it lies farther from the crest than the steps beside it, which therefore stay. An item is a
// word.
struct ShaveSteps {
  static constexpr int kReach = 2;
  Mask in;
  Ridges ridges;
  Mask out;

  [[nodiscard]] ACO_RULE int distance(int x, int y) const {
    return abs(ridges.offsets(x, y) - Ridges::kOnCrest);
  }

  ACO_RULE void operator()(int word, int y) const {
    u32 kept = in.words(word, y);
    if (kept != 0) {
      const Rows<3> steps = Rows<5>::read(in, word, y).then(Steps{});
      for (u32 bits = steps.centre(); bits != 0; bits &= bits - 1) {
        const int bit = lowest_bit(bits);
        const int x = word * Mask::kWordBits + bit;
        const auto yields_to = [&](int dx, int dy, u64 row) {
          return (row >> (Mask::kHalo + bit + dx) & 1) == 0 || distance(x + dx, y + dy) < distance(x, y);
        };
        if (yields_to(-1, 0, steps.rows[1]) && yields_to(1, 0, steps.rows[1]) &&
            yields_to(0, -1, steps.rows[0]) && yields_to(0, 1, steps.rows[2]))
          kept &= ~(1U << bit);
      }
    }
    out.words(word, y) = kept;
  }
};

}  // namespace aco_edges
