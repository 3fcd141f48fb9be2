// The heuristics of our own method, as the parameters see them.
#pragma once

#include <span>

#include "aco_edges/parameters.hpp"
#include "heuristic/settings.hpp"

namespace aco_edges {

// In the order of `Heuristics`, and then that of objects.
std::span<const HeuristicInfo> heuristic_table();

// Null for a published preset.
const HeuristicInfo* heuristic_of(const Parameters& parameters);

// Null unless the heuristic lists it.
const OwnParameter* own_parameter(const HeuristicInfo& heuristic, std::string_view name);

}  // namespace aco_edges
