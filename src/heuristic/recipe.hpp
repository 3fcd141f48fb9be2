// What a heuristic is: a struct with info() and find(), listed in heuristic.hpp.
#pragma once

#include <concepts>

#include "heuristic/ridges.hpp"
#include "heuristic/settings.hpp"
#include "input/input.hpp"

namespace aco_edges {

struct HeuristicInput {
  const Request& request;
  const RunSettings& run;
  const HeuristicSettings& chosen;
  const Sampler& pixels;        // At the image's size.
  const ColourPlanes& colours;  // On the grid, and extended.
};

// find() fills eta and the normals, and may give `out` a crest of its own.
template <class Recipe, class E>
concept HeuristicRecipe = requires(E& executor, const HeuristicInput& in, Heuristic& out) {
  { Recipe::info() } -> std::same_as<HeuristicInfo>;
  Recipe::find(executor, in, out);
};

}  // namespace aco_edges
