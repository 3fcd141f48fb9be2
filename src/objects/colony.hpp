// The colony of `objects`: weigh the forks by the pheromone, walk, judge and deposit, round after round.
#pragma once

#include "colony/settings.hpp"
#include "objects/ant.hpp"
#include "objects/views.hpp"

namespace aco_edges::objects {

struct ClearTrails {
  Tours tours;

  ACO_RULE void operator()(int x, int y) const {
    const int node = tours.graph.nodes.of({x, y});
    if (node < tours.trails.size) tours.trails[node] = 0;
  }
};

// A way's chance goes with its appeal^beta x (tau0 + tau)^alpha, and a start's lure with (1 - tau)^alpha.
struct WeighForks {
  Tours tours;
  Buffer<float> lures;
  float alpha;
  float beta;
  float tau0;

  [[nodiscard]] ACO_RULE float tau(int node) const { return Trail{tours.trails[node]}.score(); }

  ACO_RULE void operator()(int x, int y) const {
    const int node = tours.graph.nodes.of({x, y});
    if (node >= lures.size) return;
    Fork& fork = tours.graph.forks[node];
    lures[node] = static_cast<float>(fork.evidence) * power_of(1.01F - tau(node), alpha);
    if (fork.to[1] == kNoNode) return;
    float bits[kWays] = {};
    ACO_UNROLL
    for (int way = 0; way < kWays; ++way) {
      if (fork.to[way] == kNoNode) break;
      const Link& link = tours.graph.links[kWays * node + way];
      bits[way] = beta * appeal_of(link.evidence, link.length()) + alpha * log2_of(tau0 + tau(link.to));
    }
    const float second = exp2_of(bits[1] - bits[0]);
    const float third = fork.to[2] == kNoNode ? 0 : exp2_of(bits[2] - bits[0]);
    fork.limits[0] = static_cast<u8>(rounded(255 / (1 + second + third)));
    fork.limits[1] = static_cast<u8>(rounded(255 * ((1 + second) / (1 + second + third))));
  }
};

template <Executor E>
Tours run_colony(E& executor, const Graph& graph, const RunSettings& settings, const ColonySettings& colony) {
  const int rounds = divide_up(settings.steps, colony.tour);
  const Tours tours{graph, executor.template buffer<u8>(i64{settings.ants} * settings.steps),
                    executor.template buffer<Tour>(i64{settings.ants} * rounds),
                    executor.template buffer<u64>(graph.forks.size)};
  const Arena::Scope scope(executor);
  const auto ants = executor.template buffer<Ant>(settings.ants);
  const auto lures = executor.template buffer<float>(graph.forks.size);
  auto generators = executor.random_generators(settings.seed, settings.ants);
  executor.for_each_marked(graph.nodes.contours, ClearTrails{tours});
  for (int round = 0; round < rounds; ++round) {
    if (round == 0 || colony.alpha != 0)
      executor.for_each_marked(graph.nodes.contours,
                               WeighForks{tours, lures, colony.alpha, colony.beta, colony.tau0});
    const int step = round * colony.tour;
    Walk walk{
        tours, ants, lures, settings.steps, colony.tour, step, std::min(step + colony.tour, settings.steps)};
    walk_in_view(executor, settings, generators, walk);
    executor.for_each_ant(generators, walk);
    executor.for_each_item(settings.ants,
                           JudgeAndDeposit{tours, round * settings.ants, executor.single_threaded()});
    show_colony(executor, settings, walk, is_snapshot_due(round, rounds));
  }
  return tours;
}

}  // namespace aco_edges::objects
