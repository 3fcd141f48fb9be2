// The method of the classic and the published presets, from pixels to map.
#pragma once

#include "contours/map_writing.hpp"
#include "contours/vertices.hpp"
#include "published/colony.hpp"
#include "published/heuristic.hpp"
#include "published/threshold.hpp"

namespace aco_edges::published {

// The level, between the field's extremes, that an edge must reach.
template <Executor E>
Buffer<float> least_level(E& executor, const Plane<float>& values, const Buffer<Survey>& survey,
                          const Recipe& recipe) {
  using enum Threshold;
  if (recipe.threshold == fixed || recipe.threshold == tau0) {
    return filled_buffer(executor, 1, squared(recipe.least_strength));
  }
  const auto level = executor.template buffer<float>(1);
  const auto histogram = filled_buffer(executor, bins_for(recipe.threshold), 0U);
  for_survey(executor, values, CountLevels{values, survey, histogram});
  executor.for_each_item(1, ChooseLevel{histogram, recipe.threshold, level});
  return level;
}

struct PlaceOnCentre {
  Plane<Place> places;

  ACO_RULE void operator()(int x, int y) const {
    places(x, y) = {static_cast<float>(x), static_cast<float>(y), 0};
  }
};

// The papers' edges are whole pixels.
template <Executor E>
Plane<Place> pixel_centres(E& executor, const Mask& edges) {
  const auto places = executor.template plane<Place>(edges.width, edges.height);
  executor.for_each_marked(edges, PlaceOnCentre{places});
  return places;
}

template <Executor E>
void run_method(E& executor, const Request& request, const RunSettings& settings, const Recipe& recipe,
                const Sampler& pixels) {
  const Plane<float> eta = find_heuristic(executor, request, settings, recipe, pixels);
  request.end_stage(executor, "heuristic");
  const auto values = executor.template plane_like<float>(eta);
  if (settings.no_ants) {
    for_plane(executor, eta, WorthADeposit{eta, recipe.pheromone.min_eta, values});
  } else {
    run_colony(executor, eta, settings, recipe, values);
    request.end_stage(executor, "colony");
  }

  const auto survey = extremes_of(executor, values);
  const auto level = least_level(executor, values, survey, recipe);
  using enum Threshold;
  const bool above_tau0 =
      (recipe.threshold == tau0 || recipe.threshold == means_above_tau0) && !settings.no_ants;
  const auto strength = executor.template plane_like<float>(eta);
  Mask edges = executor.mask(eta.width, eta.height);
  executor.mark_pixels(
      edges, Classify{values, eta, survey, level, above_tau0 ? recipe.pheromone.tau0 : 0, strength});
  thin(executor, edges, recipe.thin_rounds);
  write_edges(executor, request, edges);
  if (request.room_for_vertices)
    list_vertices(executor, request, edges, pixel_centres(executor, edges), strength);
  request.end_stage(executor, "contours");

  const Maps& maps = request.maps;
  if (maps.strength != nullptr && recipe.thin_rounds > 0) {
    executor.for_each_item(eta.width, eta.height,
                           WriteMasked<float>{strength, edges, request.as_plane(maps.strength)});
  } else {
    write_values(executor, request, strength, maps.strength);
  }
  write_values(executor, request, eta, maps.heuristic);
  if (maps.pheromone != nullptr && settings.no_ants)
    for_plane(executor, eta, FillPlane<float>{values, recipe.pheromone.tau0});
  write_values(executor, request, values, maps.pheromone);
}

}  // namespace aco_edges::published
