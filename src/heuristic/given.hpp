// Another detector's soft edge map as the heuristic.
#pragma once

#include "heuristic/blur.hpp"
#include "heuristic/gradients.hpp"
#include "heuristic/ridges.hpp"

namespace aco_edges {

// The binomial blur with its taps three pixels apart, for a plane that is smooth already.
struct BlurWidely {
  static constexpr int kRun = 32;
  static constexpr int kStep = 3;
  Plane<i16> in;
  Plane<float> out;

  ACO_RULE void operator()(int x, int y) const {
    const auto column = [&](int dx) ACO_INLINE {
      return binomial([&](int dy) ACO_INLINE -> int { return in.near(x + kStep * dx, y + kStep * dy); });
    };
    out(x, y) = static_cast<float>(binomial(column)) / 256;
  }
};

// A ridge bends down most sharply across itself.
template <int kStep, class T>
ACO_RULE Tensor bend_of(const Plane<T>& plane, int x, int y) {
  const auto pair = [&](int dx, int dy) ACO_INLINE {
    return plane.near(x + kStep * dx, y + kStep * dy) + plane.near(x - kStep * dx, y - kStep * dy);
  };
  return {0, static_cast<float>(pair(0, 1) - pair(1, 0)),
          0.5F * static_cast<float>(pair(1, -1) - pair(1, 1))};
}

// The wide blurs give a crest and a direction to a line that is flat on top, and to a crossing of such lines.
struct GivenHeuristic {
  static constexpr int kRun = 64;
  static constexpr int kReach = 4 + 2 * BlurWidely::kStep + 3;  // Three blurs and a difference.
  Plane<i16> map;
  Plane<i16> wide;
  Plane<float> wider;
  Heuristic out;

  ACO_RULE void operator()(int x, int y) const {
    const Tensor bend = bend_of<2>(wide, x, y).plus(bend_of<3>(wider, x, y), 0.25F);
    out.normal(x, y) = normal_of(bend.cosine, bend.sine);
    out.eta(x, y) = (30 * blur3(map, x, y) + static_cast<float>(wide(x, y)) + wider(x, y)) / (32 * kWhite);
  }
};

template <Executor E>
void given_heuristic(E& executor, const Plane<i16>& map, Heuristic& out) {
  out.slight_tilt = Heuristic::kSlightTilt;
  const Plane<i16> wide = smoothed(executor, smoothed(executor, map));
  const auto wider = executor.template plane_like<float>(wide);
  for_plane(executor, wider, BlurWidely{wide, wider});
  executor.extend(wider);
  for_plane(executor, out.eta, GivenHeuristic{map, wide, wider, out});
}

}  // namespace aco_edges
