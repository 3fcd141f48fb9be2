// The settings of all stages together.
#pragma once

#include "colony/settings.hpp"
#include "contours/settings.hpp"
#include "core/settings.hpp"
#include "heuristic/settings.hpp"
#include "published/parts.hpp"
#include "regions/settings.hpp"

namespace aco_edges {

struct Settings : RunSettings {
  bool is_published = false;  // Then only `published` counts, and otherwise only the others.
  HeuristicSettings heuristic;
  ColonySettings colony;
  ContourSettings contours;
  RegionSettings regions;
  published::Recipe published;
};

}  // namespace aco_edges
