// The colony as people see it: the map of its pheromone, and the frames of a timelapse.
#pragma once

#include "core/snapshots.hpp"
#include "objects/ant.hpp"

namespace aco_edges::objects {

// Floats from 0 up order as their bits do.
ACO_RULE void draw_link(const Plane<u32>& bits, Pixel from, const Link& link, float value) {
  const int steps = larger(abs(link.dx), abs(link.dy));
  const auto way = [&](int step, int whole) {
    return floor_of(static_cast<float>(step * whole) / static_cast<float>(steps) + 0.5F);
  };
  for (int step = 0; step < steps; ++step)
    atomic_max(bits(from.x + way(step, link.dx), from.y + way(step, link.dy)), bit_cast<u32>(value));
}

// Each node's link on its best tour, as a line of that tour's score.
struct DrawTrails {
  Tours tours;
  Plane<u32> bits;

  ACO_RULE void operator()(int index) const {
    tours.follow(tours.list[index], [&](int node, const Link& link) {
      const Trail trail{tours.trails[node]};
      if (trail.bits != 0 && trail.tour() == index)
        draw_link(bits, tours.graph.pixels[node], link, trail.score());
    });
  }
};

inline Plane<u32> bits_of(const Plane<float>& map) {
  return {reinterpret_cast<u32*>(map.first_image), map.width, map.height, map.stride};
}

// Of the list's first `count` tours.
template <Executor E>
Plane<float> pheromone_map(E& executor, const Tours& tours, int count) {
  const Mask& grid = tours.graph.nodes.contours;
  const auto map = filled_plane(executor, grid.width, grid.height, 0.0F);
  executor.for_each_item(count, DrawTrails{tours, bits_of(map)});
  return map;
}

// After `walk`. The ants' own paths are faint lines among the trails.
template <Executor E>
void show_colony(E& executor, const RunSettings& settings, const Walk& walk, bool is_due) {
  if constexpr (!RunsOnGpu<E>) {
    if (executor.observer() == nullptr || !is_due) return;
    constexpr float kFaint = 0.3F;
    const Arena::Scope scope(executor);
    const auto map =
        pheromone_map(executor, walk.tours, divide_up(walk.end_step, walk.steps_in_round) * settings.ants);
    const auto positions = executor.template buffer<int>(settings.ants);
    if (executor.is_dry_run()) return;
    const Buffer<Pixel>& pixels = walk.tours.graph.pixels;
    for (int index = 0; index < settings.ants; ++index) {
      const Ant& ant = walk.ants[index];
      positions[index] = ant.node == kNoNode ? -1 : map.index(pixels[ant.node].x, pixels[ant.node].y);
      const bool is_judged = walk.end_step % walk.steps_in_round == 0 || walk.end_step == walk.steps;
      if (is_judged || (ant.node == kNoNode && !ant.has_closed)) continue;
      walk.tours.follow(
          ant.tour, [&](int node, const Link& link) { draw_link(bits_of(map), pixels[node], link, kFaint); });
    }
    (*executor.observer())(take_snapshot(settings, walk.end_step, positions, map.stride, map));
  }
}

// For an observer, does the start of the first rounds in growing parts, as most loops close early. `walk` is
// left with the rest. The parts change no bit.
template <Executor E, class Generators>
void walk_in_view(E& executor, const RunSettings& settings, Generators& generators, Walk& walk) {
  if constexpr (!RunsOnGpu<E>) {
    constexpr int kRoundsInView = 4;
    if (executor.observer() == nullptr || walk.first_step >= kRoundsInView * walk.steps_in_round) return;
    for (int steps = 2; walk.first_step + steps < walk.end_step; steps += 1 + steps / 4) {
      Walk part = walk;
      walk.first_step = part.end_step = part.first_step + steps;
      executor.for_each_ant(generators, part);
      show_colony(executor, settings, part, true);
    }
  }
}

}  // namespace aco_edges::objects
