// How an ant's steps fall into tours and rounds, and how far a change can travel in them.
#pragma once

#include "colony/pheromone.hpp"
#include "colony/settings.hpp"
#include "colony/starts.hpp"
#include "core/snapshots.hpp"

namespace aco_edges {

// An ant makes up to this many tours in a round. It takes their moves in turn, so
// that it waits for their loads together and one draw serves them all.
inline constexpr int kToursInRound = 4;

// Leaves the generators as if each had drawn so many numbers.
template <class Random>
ACO_RULE void pass_over(Random& random, int draws) {
  for (int draw = 0; draw < draws * Random::kLanes; ++draw) random.next(draw % Random::kLanes);
}

// Of each ant, between two updates.
struct RoundSize {
  int tours;
  int moves;

  [[nodiscard]] int steps() const { return tours * moves; }
};

// A last tour that is cut short has a round of its own.
inline RoundSize next_round(int steps_left, int tour) {
  if (steps_left < tour) return {1, steps_left};
  return {std::min({kToursInRound, kMaxTour / tour, steps_left / tour}), tour};
}

inline int count_rounds(int steps, int tour) {
  int rounds = 0;
  for (int done = 0; done < steps; ++rounds) done += next_round(steps - done, tour).steps();
  return rounds;
}

// How much of what is laid after `steps_done` moves is still there at the end. Rho evaporates over the
// whole run, so more steps sample the same process more finely.
inline float surviving_share(float rho, int steps_done, int steps) {
  return power_of(1 - rho, 1 - static_cast<float>(steps_done) / static_cast<float>(steps));
}

// Calls run_round(is_first, size, surviving_share, last_nodes) until each ant has made its steps.
template <Executor E, class Field, class RunRound>
void for_each_round(E& executor, const RunSettings& settings, const ColonySettings& colony,
                    const Graph& graph, const ReadPheromone<Field>& read, const RunRound& run_round) {
  const Observer* observer = executor.observer();
  const auto last_nodes = observer ? executor.template buffer<int>(settings.ants) : Buffer<int>{};
  const int rounds = count_rounds(settings.steps, colony.tour);
  for (int round = 0, done = 0; round < rounds; ++round) {
    const RoundSize size = next_round(settings.steps - done, colony.tour);
    done += size.steps();
    run_round(round == 0, size, surviving_share(colony.rho, done, settings.steps), last_nodes);
    if (observer && !executor.is_dry_run() && is_snapshot_due(round, rounds)) {
      Snapshot snapshot = take_snapshot(settings, done, last_nodes, graph.stride,
                                        [&](int x, int y) { return read.at(x, y); });
      for (Snapshot::Position& ant : snapshot.ants) ant = {2 * ant.x, 2 * ant.y};
      (*observer)(snapshot);
    }
  }
}

// An update of the summed deposits costs as much as a round and changes few choices.
inline constexpr int kRoundsInUpdate = 2;

// How many pixels of the grid from a node's pheromone the farthest ridge lies that it depends on. A tour
// carries a change by its own length, and each update lets later tours carry it on.
inline i64 colony_reach(const RunSettings& settings, const ColonySettings& colony) {
  const int rounds = count_rounds(settings.steps, colony.tour);
  const int periods = colony.kind == ColonyKind::tours ? divide_up(rounds, kRoundsInUpdate) : rounds;
  const i64 nodes =
      (Districts::kSide - 1) + Link::kReach * i64{colony.tour + 1} * (colony.alpha == 0 ? 1 : periods);
  return 2 * nodes + 1;
}

}  // namespace aco_edges
