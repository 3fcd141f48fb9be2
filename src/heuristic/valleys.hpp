// Valleys of one width: how much darker a short straight stretch is than both of its sides.
#pragma once

#include "core/executor.hpp"

namespace aco_edges {

// The depth in levels, and a vector at twice the angle of the normal.
enum ValleyPart { kDepth, kCosine, kSine, kValleyParts };
using Valleys = Stack<kValleyParts>;

// Tries a stretch of 2 kArm + 1 taps in each of eight directions. The taps lie on whole pixels, about two
// apart, and so do the sides.
template <int kArm, bool kShunsWedges>
struct FindValleys {
  Plane<i16> levels;
  float weight;
  Valleys out;

  template <int kStepX, int kStepY>
  [[nodiscard]] ACO_RULE i16 stretch(int x, int y) const {
    i16 sum = 0;
    ACO_UNROLL
    for (int tap = -kArm; tap <= kArm; ++tap) {
      sum = static_cast<i16>(sum + levels.near(x + tap * kStepX, y + tap * kStepY));
    }
    return sum;
  }

  template <int kSideX, int kSideY>
  [[nodiscard]] ACO_RULE i16 sides(int x, int y) const {
    return static_cast<i16>(levels.near(x - kSideX, y - kSideY) + levels.near(x + kSideX, y + kSideY));
  }

  // The lower side counts, so a step has no depth. Nor has the dip that sharpening leaves beside a step,
  // where one side is over four times as high as the other, or a dark area's corner, whose sides taper.
  template <int kStepX, int kStepY, int kSideX, int kSideY>
  [[nodiscard]] ACO_RULE i16 depth(int x, int y) const {
    const i16 bottom = stretch<kStepX, kStepY>(x, y);
    const i16 left = stretch<kStepX, kStepY>(x + kSideX, y + kSideY);
    const i16 right = stretch<kStepX, kStepY>(x - kSideX, y - kSideY);
    const auto low = static_cast<i16>(smaller(left, right) - bottom);
    const auto high = static_cast<i16>(larger(left, right) - bottom);
    auto margin = static_cast<i16>(low - (high >> 2));
    if constexpr (kShunsWedges) {
      const i16 ahead = sides<kSideX, kSideY>(x + kArm * kStepX, y + kArm * kStepY);
      const i16 behind = sides<kSideX, kSideY>(x - kArm * kStepX, y - kArm * kStepY);
      margin =
          static_cast<i16>(margin - (static_cast<i16>(larger(ahead, behind) - smaller(ahead, behind)) >> 1));
    }
    return clamped<i16>(low, 0, static_cast<i16>(4 * clamped<i16>(margin, 0, 0x1FFF)));
  }

  ACO_RULE void operator()(int x, int y) const {
    // A short stretch must still reach out of a crossing.
    constexpr int kAxisStep = kArm == 1 ? 3 : 2;
    // In the order of the normal's angle, from the x axis towards the y axis.
    const i16 depths[8] = {depth<0, kAxisStep, 2, 0>(x, y), depth<-1, 2, 2, 1>(x, y),
                           depth<-2, 2, 2, 1>(x, y),        depth<-2, 1, 1, 2>(x, y),
                           depth<kAxisStep, 0, 0, 2>(x, y), depth<2, 1, -1, 2>(x, y),
                           depth<2, 2, -1, 2>(x, y),        depth<1, 2, -2, 1>(x, y)};
    const float unit = weight / (2 * kArm + 1);
    i16 deepest = 0;
    float votes[8];
    ACO_UNROLL
    for (int way = 0; way < 8; ++way) {
      deepest = larger(deepest, depths[way]);
      votes[way] = squared(unit * static_cast<float>(depths[way]));
    }
    out[kDepth](x, y) = unit * static_cast<float>(deepest);
    // Cosines and sines of twice the angles, times the share of the circle that each direction stands for.
    out[kCosine](x, y) =
        1.2F * (votes[0] - votes[4]) + 0.6F * ((votes[1] + votes[7]) - (votes[3] + votes[5]));
    out[kSine](x, y) = 0.8F * ((votes[1] + votes[2] + votes[3]) - (votes[5] + votes[6] + votes[7]));
  }
};

template <int kArm, bool kShunsWedges, Executor E>
Valleys find_valleys(E& executor, const Plane<i16>& levels, float weight) {
  const Valleys valleys = executor.template stack<kValleyParts>(levels.width, levels.height);
  for_plane(executor, levels, FindValleys<kArm, kShunsWedges>{levels, weight, valleys});
  extend_stack(executor, valleys);
  return valleys;
}

}  // namespace aco_edges
