// The ant of `objects`. It starts where no good tour lies, and moves along an outline until it is home again
// after one full turn. Then the tour is judged and lays its score, and in the next round the ant starts
// afresh.
#pragma once

#include "objects/merit.hpp"

namespace aco_edges::objects {

// What an ant keeps from round to round.
struct Ant {
  int node = kNoNode;
  int heading = 0;
  int turned = 0;           // Since it left home.
  Tour tour = {};           // While its moves are below 0, it has no home yet.
  bool has_closed = false;  // Then it rests until the next round.
};

// The moves of a round, or of a part of one. Nothing that it reads changes meanwhile.
struct Walk {
  // Ways merge, so a node two moves on lies on a loop far more often than a start does.
  static constexpr int kLeadIn = 2;
  static constexpr int kStartsTried = 4;
  Tours tours;
  Buffer<Ant> ants;
  Buffer<float> lures;  // Of each node, as a start.
  int steps;            // Of the whole run.
  int steps_in_round;
  int first_step;
  int end_step;

  // The most luring of a few nodes from `first` on.
  template <class Draw>
  [[nodiscard]] ACO_RULE Ant start(int first, u32 share, const Draw& draw) const {
    int node = first + static_cast<int>(index_from(draw(), share));
    for (int tried = 1; tried < kStartsTried; ++tried) {
      const int other = first + static_cast<int>(index_from(draw(), share));
      if (lures[other] > lures[node]) node = other;
    }
    return {.node = node, .tour = {.home = kNoNode, .first_move = 0, .moves = -kLeadIn, .hash = 0}};
  }

  template <class Draw>
  static ACO_RULE int choose(const Ant& ant, const Fork& fork, const Draw& draw) {
    if (fork.to[1] == kNoNode) return 0;
    if (ant.turned > kFullTurn / 2) {
      ACO_UNROLL
      for (int way = 0; way < kWays; ++way) {
        if (fork.to[way] == ant.tour.home) return way;
      }
    }
    const u32 byte = draw() >> 24;
    return static_cast<int>(byte > fork.limits[0]) + static_cast<int>(byte > fork.limits[1]);
  }

  // Returns whether the move closed a tour. The ant is then nowhere, as it is when it has given up.
  template <class Draw>
  ACO_RULE bool move(Ant& ant, int place_of_move, const Draw& draw) const {
    const Fork fork = tours.graph.forks[ant.node];
    ant.turned += turn_between(ant.heading, fork.heading);
    ant.heading = fork.heading;
    // An ant that has gone round and missed its home has found another loop.
    if (ant.tour.moves == 0 || (ant.tour.moves > 0 && ant.turned > 3 * kFullTurn / 2)) {
      ant.tour = {ant.node, place_of_move, 0, 0};
      ant.turned = 0;
    }
    const int way = choose(ant, fork, draw);
    tours.ways[place_of_move] = static_cast<u8>(way);
    const u32 mixed = static_cast<u32>(kWays * ant.node + way) * 0x9E3779B1U;
    ant.tour.hash += mixed * (mixed >> 15 | 1);
    ant.node = way == 0 ? fork.to[0] : (way == 1 ? fork.to[1] : fork.to[2]);
    const bool is_home = ++ant.tour.moves > 0 && ant.node == ant.tour.home;
    // Turning left, it circles a hole.
    if (is_home || (ant.tour.moves > 0 && ant.turned < -kFullTurn)) ant.node = kNoNode;
    return is_home && ant.turned > kFullTurn / 2 && ant.turned < 3 * kFullTurn / 2;
  }

  template <class Draw>
  ACO_RULE void walk(int index, const Draw& draw) const {
    Ant ant = first_step == 0 ? Ant{} : ants[index];
    if (first_step % steps_in_round == 0) ant.has_closed = false;
    // Each ant has its own share of the starts, so that none is left out by chance.
    const i64 nodes = tours.graph.size();
    const auto first = static_cast<int>(nodes * index / ants.size);
    const auto share = static_cast<u32>(nodes * (index + 1) / ants.size - first);
    const int last_step = nodes == 0 ? 0 : end_step;
    for (int step = first_step; step < last_step && !ant.has_closed; ++step) {
      if (ant.node == kNoNode) ant = start(first, share, draw);
      ant.has_closed = move(ant, index * steps + step, draw);
    }
    // Most tours are ones that are known already.
    const bool is_new = ant.has_closed && !Trail{tours.trails[ant.tour.home]}.has_hash(ant.tour.hash);
    tours.list[first_step / steps_in_round * ants.size + index] = is_new ? ant.tour : Tour{};
    ants[index] = ant;
  }

  template <class Random>
  ACO_RULE void operator()(int first_ant, Random& random) const {
    for (int lane = 0; lane < smaller(Random::kLanes, ants.size - first_ant); ++lane)
      walk(first_ant + lane, [&]() ACO_INLINE { return random.next(lane); });
  }
};

// An item is an ant.
struct JudgeAndDeposit {
  Tours tours;
  int first_of_round;  // In the list.
  bool single_threaded;

  ACO_RULE void operator()(int ant) const {
    const Tour tour = tours.list[first_of_round + ant];
    if (tour.moves == 0) return;
    float traits[kTraits];
    traits_of(tours, tour, traits);
    const Trail trail = Trail::of(merit_of(traits), tour.hash, first_of_round + ant);
    tours.follow(tour, [&](int node, const Link& /*link*/)
                           ACO_INLINE { raise_to(tours.trails[node], trail.bits, single_threaded); });
  }
};

}  // namespace aco_edges::objects
