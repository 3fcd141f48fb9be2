#include "detector/parameter_table.hpp"

#include <algorithm>

#include "aco_edges/errors.hpp"
#include "colony/settings.hpp"
#include "detector/choices.hpp"
#include "detector/heuristics.hpp"
#include "detector/value_text.hpp"

namespace aco_edges {
namespace {

std::vector<std::string_view> heuristic_names() {
  std::vector<std::string_view> names;
  for (const HeuristicInfo& heuristic : heuristic_table()) names.push_back(heuristic.name);
  return names;
}

// The heuristics' own parameters follow `heuristic`, each once.
std::vector<ParameterInfo> with_own_parameters(std::vector<ParameterInfo> table) {
  const auto row_of = [&](std::string_view name) {
    return std::ranges::find(table, name, &ParameterInfo::name);
  };
  auto last = row_of("heuristic");
  for (const HeuristicInfo& heuristic : heuristic_table()) {
    for (const OwnParameter& own : heuristic.parameters) {
      if (row_of(own.info.name) == table.end()) last = table.insert(last + 1, own.info);
    }
  }
  return table;
}

}  // namespace

std::span<const ParameterInfo> parameter_table() {
  using enum ValueKind;
  using namespace published;
  // clang-format off
  static const std::vector<ParameterInfo> kTable = with_own_parameters({
      {"ants", integer, {1, 1 << 24}, {"auto"}, "Number of ants; auto is 1024, or one for every 256 pixels of the reduced image if that is more, or a paper's rule"},
      {"steps", integer, {1, 1 << 24}, {"auto"}, "Moves of each ant in all; auto is 512, or a paper's rule"},
      {"seed", integer, {0, 0x1p64}, {}, "Seed of the ants' random numbers"},
      {"heuristic", word, {}, words_of(kContrasts, heuristic_names()), "What the ants are drawn to; those from gradient on belong to classic and the published presets"},
      {"function", word, {}, words_of(kFunctions), "Tian's function of the contrast, in the clique heuristics"},
      {"lambda", real, {0.01, 1000}, {}, "Constant in that function"},
      {"eta-sum", real, {1e-3, 1e9}, {"auto"}, "Sum of a clique heuristic over the image; auto is 1 for every 128x128 pixels, and at least 1"},
      {"transition", word, {}, {"roulette", "acs"}, "How an ant picks one of its eight neighbours"},
      {"q0", real, {0, 1}, {}, "Probability that an ACS move takes the best neighbour", {0, 1}},
      {"alpha", real, {0, 8}, {}, "Exponent of the pheromone in a move", {0, 4}},
      {"beta", real, {0, 32}, {}, "Exponent of the heuristic in a move", {1, 12}},
      {"memory", integer, {0, 1024}, {"auto"}, "Latest pixels that an ant will not return to; auto is a paper's rule", {4, 64}},
      {"stuck", word, {}, words_of(kStuckRules), "What an ant does when all its weights are zero"},
      {"local-update", word, {}, words_of(kLocalUpdates), "What a visit pulls the pheromone towards"},
      {"global-update", word, {}, words_of(kGlobalUpdates), "What happens to the pheromone after a tour"},
      {"rho", real, {0, 0.999}, {}, "Share of the pheromone that evaporates", {0, 0.9}},
      {"phi", real, {0, 0.999}, {}, "Rate of the local update towards tau0", {0, 0.5}},
      {"psi", real, {0, 0.999}, {}, "Rate of the global updates decay and evaporate", {0, 0.2}},
      {"tau0", real, {1e-6, 100}, {}, "Pheromone at the start", {0.001, 0.1}},
      {"tau-min", real, {0, 100}, {}, "Least pheromone under the ant-system update"},
      {"min-eta", real, {0, 1}, {}, "Least heuristic at which the ant-system update deposits", {0, 0.3}},
      {"tour", integer, {1, 1 << 24}, {"auto"}, "Moves between global updates of the pheromone; at most 256 for our own presets; auto is a paper's rule", {8, 32}},
      {"inertia", real, {0, 1}, {}, "How strongly an ant prefers the straight way on", {0.4, 0.9}},
      {"scale", real, {0.25, 256}, {"auto"}, "Factor by which the image is reduced for the ants, or below 1 enlarged; auto leaves about 481x321 pixels", {1, 4}},
      {"threshold", real, {0, 1}, words_of(kThresholds, {"auto"}), "Strength that an edge, a border between regions or an object must reach; auto for our own presets, the other rules for the published ones"},
      {"thin", flag, {}, {}, "Thin the edges to one pixel"},
      {"thin-rounds", integer, {1, 1024}, {}, "Pixels that thinning can peel from each side"},
      {"hysteresis", real, {0, 1}, {}, "Share of the threshold down to which an edge goes on", {0.2, 1}},
      {"gap", integer, {0, 16}, {}, "Longest gap in an edge that is bridged, in pixels times the scale", {0, 8}},
      {"min-length", integer, {1, 100000}, {}, "Shortest edge that is kept, in pixels times the scale", {2, 80}},
      {"min-area", integer, {1, 1 << 30}, {}, "Regions of fewer pixels join a neighbour, or the ground"},
      {"no-ants", flag, {}, {}, "Use the heuristic alone: what the ants have to beat"},
      {"range", interval, {}, {"auto", "full"}, "Sample values that stand for black and white"},
      {"background", real, {0, 1}, {}, "Grey behind transparent pixels; 0 is black"},
  });
  // clang-format on
  return kTable;
}

const ParameterInfo& find_parameter(std::string_view name) {
  std::string spelling(name);
  std::ranges::replace(spelling, '_', '-');
  const auto table = parameter_table();
  const auto found = std::ranges::find(table, spelling, &ParameterInfo::name);
  if (found == table.end()) throw ParameterError(std::string(name), "no such parameter");
  return *found;
}

ParameterInfo narrowed(ParameterInfo parameter, Method method) {
  const bool is_own = method == Method::own;
  if (parameter.name == "heuristic") {
    parameter.words = is_own ? heuristic_names() : words_of(published::kContrasts);
  } else if (parameter.name == "threshold") {
    parameter.words = is_own ? std::vector<std::string_view>{"auto"} : words_of(published::kThresholds);
  } else if (parameter.name == "tour" && is_own) {
    parameter.allowed.high = kMaxTour;
    parameter.words.clear();
  }
  return parameter;
}

std::string describe_range(const ParameterInfo& parameter) {
  std::vector<std::string> options;
  const Bounds& bounds = parameter.allowed;
  if (parameter.kind == ValueKind::integer) {
    const auto whole = [](double value) {
      return std::to_string(value < 0x1p64 ? static_cast<std::uint64_t>(value) : UINT64_MAX);
    };
    options.push_back("a whole number from " + whole(bounds.low) + " to " + whole(bounds.high));
  } else if (parameter.kind == ValueKind::real) {
    options.push_back("a number from " + number_text(bounds.low) + " to " + number_text(bounds.high));
  } else if (parameter.kind == ValueKind::flag) {
    options = {"true", "false"};
  } else if (parameter.kind == ValueKind::interval) {
    options.emplace_back("LOW:HIGH with LOW below HIGH");
  } else if (parameter.kind == ValueKind::path) {
    options.emplace_back("the name of a file");
  }
  options.insert(options.end(), parameter.words.begin(), parameter.words.end());
  return either_of(options);
}

}  // namespace aco_edges
