// The order of the stages, from pixels to maps. Each back end instantiates run_method() with its executor.
#pragma once

#include "colony/colony.hpp"
#include "colony/relay.hpp"
#include "contours/contours.hpp"
#include "heuristic/heuristic.hpp"
#include "method/transposed.hpp"
#include "objects/method.hpp"
#include "published/method.hpp"
#include "regions/basins.hpp"

namespace aco_edges {

template <Executor E>
Plane<float> colony_strength(E& executor, const Request& request, const Settings& settings,
                             const HeuristicWithRidges& found) {
  const Heuristic& heuristic = found.heuristic;
  const Ridges& ridges = found.ridges;
  const Inheritance inheritance{found.carrying, settings.carry.pheromone};
  const auto strength = executor.template plane_like<float>(heuristic.eta);
  const Arena::Scope scope(executor);
  const auto read_out = [&]<class Field>(const auto& trails, const Field& pheromone) {
    request.end_stage(executor, "colony");
    if (request.maps.pheromone != nullptr) {
      executor.for_each_item(strength.width, strength.height,
                             ReadPheromone<Field>{pheromone, ridges, strength});
      write_values(executor, request, strength, request.maps.pheromone);
    }
    weigh_ridges(executor, heuristic, trails, settings.contours, strength);
  };
  if (settings.colony.kind == ColonyKind::relay) {
    const RelayTrails trails = run_relay(executor, heuristic, ridges, settings, settings.colony, inheritance);
    read_out(trails, trails);
  } else {
    const Trails trails = run_colony(executor, heuristic, ridges, settings, settings.colony, inheritance);
    read_out(trails, trails.pheromone);
  }
  return strength;
}

template <Executor E>
void run_stages(E& executor, const Request& request, const Settings& settings) {
  const Sampler pixels = open_input(executor, request, settings);
  if (settings.is_published)
    return published::run_method(executor, request, settings, settings.published, pixels);
  if (settings.regions.are_objects) {
    const objects::Recipe recipe{*settings.heuristic.network, settings.colony, settings.contours.threshold};
    return objects::run_method(executor, request, settings, recipe, pixels);
  }

  const HeuristicWithRidges found = find_heuristic(executor, request, settings, settings.heuristic, pixels);
  const Heuristic& heuristic = found.heuristic;
  request.end_stage(executor, "heuristic");
  const GradedRidges graded{
      found.ridges, heuristic.normal,
      settings.no_ants ? heuristic.eta : colony_strength(executor, request, settings, found), pixels};
  write_contours(executor, request, graded, settings.contours);
  request.end_stage(executor, "contours");

  const Maps& maps = request.maps;
  if (maps.labels != nullptr) {
    write_basins(executor, request, graded, heuristic.eta, settings.contours, settings.regions);
    request.end_stage(executor, "regions");
  }
  if (maps.strength != nullptr) write_strength(executor, request, graded, settings.contours);
  write_values(executor, request, heuristic.eta, maps.heuristic);
  if (maps.pheromone != nullptr && settings.no_ants) {
    const auto out = request.as_plane(maps.pheromone);
    for_plane(executor, out, FillPlane<float>{out, settings.colony.tau0});
  }
}

template <Executor E>
void run_method(E& executor, const Request& request, const Settings& settings) {
  if (!settings.is_transposed) return run_stages(executor, request, settings);
  run_transposed(executor, request, settings, [&](const Request& turned, const Settings& turned_settings) {
    run_stages(executor, turned, turned_settings);
  });
}

}  // namespace aco_edges
