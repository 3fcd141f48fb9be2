// Another detector's soft edge map as the heuristic.
#pragma once

#include "heuristic/blur.hpp"
#include "heuristic/gradients.hpp"
#include "heuristic/ridges.hpp"

namespace aco_edges {

struct GivenHeuristic {
  static constexpr int kRun = 64;
  static constexpr int kReach = 6;  // Two blurs and a difference.
  Plane<i16> map;
  Plane<i16> wide;
  Heuristic out;

  ACO_RULE void operator()(int x, int y) const {
    // A ridge bends down most sharply across itself.
    const int centre = wide(x, y);
    const int across = 2 * centre - wide.near(x - 2, y) - wide.near(x + 2, y);
    const int down = 2 * centre - wide.near(x, y - 2) - wide.near(x, y + 2);
    const int twist =
        wide.near(x + 2, y - 2) + wide.near(x - 2, y + 2) - wide.near(x - 2, y - 2) - wide.near(x + 2, y + 2);
    out.normal(x, y) = normal_of(static_cast<float>(across - down), 0.5F * static_cast<float>(twist));
    // The wide blur gives a crest to a line that is flat on top.
    out.eta(x, y) = (31 * blur3(map, x, y) + static_cast<float>(centre)) / (32 * kWhite);
  }
};

template <Executor E>
void given_heuristic(E& executor, const Plane<i16>& map, const Heuristic& out) {
  for_plane(executor, out.eta, GivenHeuristic{map, smoothed(executor, smoothed(executor, map)), out});
}

}  // namespace aco_edges
