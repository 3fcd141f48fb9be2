// How far each stage reads. With the same image-wide measures (core/measures.hpp), a change to the image
// changes a stage's result no farther away than the sum of the reaches up to that stage.
#pragma once

#include <optional>

#include "contours/contours.hpp"
#include "heuristic/given.hpp"
#include "method/settings.hpp"
#include "network/network.hpp"

namespace aco_edges {

// In pixels of the grid, along either axis.
struct Reach {
  int input = 0;
  int heuristic = 0;  // With its ridges.
  i64 colony = 0;
  int strength = 0;                 // With the thinning of its map.
  std::optional<int> contours = 0;  // None if it has no bound.
};

// For our own presets of edges; the published ones threshold by the whole field. `heuristic` is null for a
// given map.
inline Reach reach_of(const Settings& settings, const HeuristicInfo* heuristic) {
  const auto& network = settings.heuristic.network;
  const int of_eta =
      heuristic == nullptr ? GivenHeuristic::kReach : heuristic->reach + (network ? network->reach() : 0);
  return {.input = input_reach(settings.scale),
          .heuristic = of_eta + FindRidges::kReach,
          .colony = settings.no_ants ? 0 : colony_reach(settings, settings.colony),
          .strength = (settings.no_ants ? 0 : kStrengthReach) + ShaveSteps::kReach + kThinningReach,
          .contours = contour_reach(settings.contours)};
}

}  // namespace aco_edges
