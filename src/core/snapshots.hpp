// Snapshots of a running colony. Only the CPU has an observer, so the planes can be read directly.
#pragma once

#include "core/request.hpp"

namespace aco_edges {

// Spreads at most 64 snapshots over a run's updates, the last one included. `update` counts from 0.
inline bool is_snapshot_due(int update, int updates) {
  constexpr std::int64_t kSnapshots = 64;
  return (update + 1) * kSnapshots / updates > update * kSnapshots / updates;
}

// `positions` are indices into a plane of this stride, whose cells are `cell` pixels of the grid a side.
inline std::vector<Snapshot::Position> places_of(const RunSettings& settings, const Buffer<int>& positions,
                                                 int stride, int cell = 1) {
  std::vector<Snapshot::Position> places;
  for (int ant = 0; ant < positions.size; ++ant) {
    if (positions[ant] < 0) continue;
    places.push_back({positions[ant] % stride * cell, positions[ant] / stride * cell});
    if (settings.is_transposed) std::swap(places.back().x, places.back().y);
  }
  return places;
}

// pheromone_at(x, y) gives the field.
template <class PheromoneAt>
Snapshot take_snapshot(const RunSettings& settings, int steps_done, const Buffer<int>& positions, int stride,
                       const PheromoneAt& pheromone_at) {
  Snapshot snapshot{settings.grid_width, settings.grid_height, steps_done, settings.steps, {}, {}};
  if (settings.is_transposed) std::swap(snapshot.width, snapshot.height);
  for (int y = 0; y < snapshot.height; ++y) {
    for (int x = 0; x < snapshot.width; ++x)
      snapshot.pheromone.push_back(settings.is_transposed ? pheromone_at(y, x) : pheromone_at(x, y));
  }
  snapshot.ants = places_of(settings, positions, stride);
  return snapshot;
}

}  // namespace aco_edges
