#include "detector/heuristics.hpp"

#include <algorithm>

#include "detector/parameter_table.hpp"
#include "heuristic/heuristic.hpp"
#include "objects/method.hpp"

namespace aco_edges {

std::span<const HeuristicInfo> heuristic_table() {
  static const auto kTable = std::apply(
      [](auto... recipe) {
        return std::vector{recipe.info()..., objects::info()};
      },
      Heuristics{});
  return kTable;
}

const HeuristicInfo* heuristic_of(const Parameters& parameters) {
  const auto table = heuristic_table();
  const auto found = std::ranges::find(table, parameters.get("heuristic"), &HeuristicInfo::name);
  return found == table.end() ? nullptr : &*found;
}

const OwnParameter* own_parameter(const HeuristicInfo& heuristic, std::string_view name) {
  for (const OwnParameter& parameter : heuristic.parameters) {
    if (parameter.info.name == name) return &parameter;
  }
  return nullptr;
}

bool finds_lines(const Parameters& parameters) {
  const HeuristicInfo* heuristic = heuristic_of(parameters);
  return heuristic != nullptr && heuristic->finds_lines;
}

bool finds_objects(const Parameters& parameters) {
  const HeuristicInfo* heuristic = heuristic_of(parameters);
  return heuristic != nullptr && heuristic->finds_objects;
}

}  // namespace aco_edges
