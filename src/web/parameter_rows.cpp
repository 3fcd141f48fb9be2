#include "web/parameter_rows.hpp"

#include "aco_edges/errors.hpp"
#include "detector/heuristics.hpp"
#include "detector/parameter_table.hpp"

namespace aco_edges::web {
namespace {

const char* kind_name(ValueKind kind) {
  if (kind == ValueKind::integer) return "integer";
  if (kind == ValueKind::real) return "real";
  if (kind == ValueKind::flag) return "flag";
  return kind == ValueKind::word ? "word" : "text";
}

}  // namespace

Json list_presets() {
  Json presets = Json::array();
  for (const PresetInfo& preset : preset_table())
    presets.push_back(
        {{"name", preset.name}, {"summary", preset.summary}, {"isOwn", preset.method == Method::own}});
  return {{"presets", presets}, {"version", version()}};
}

Parameters parameters_of(const Json& request) {
  Parameters parameters(request.at("preset").get<std::string>());
  for (const auto& change : request.at("changes").items())
    parameters.set(change.key(), change.value().get<std::string>());
  return parameters;
}

Json describe_parameters(const Json& request) {
  const Parameters defaults(request.at("preset").get<std::string>());
  Parameters parameters = defaults;
  std::string refusal;
  for (const auto& change : request.at("changes").items()) {
    try {
      parameters.set(change.key(), change.value().get<std::string>());
    } catch (const ParameterError& error) {
      refusal = error.what();
    }
  }
  Json rows = Json::array();
  for (const std::string& name : parameters.names()) {
    const ParameterInfo row = narrowed(find_parameter(name), find_preset(parameters.preset()).method);
    if (row.kind == ValueKind::path) continue;
    rows.push_back({{"name", name},
                    {"kind", kind_name(row.kind)},
                    {"low", row.allowed.low},
                    {"high", row.allowed.high},
                    {"words", row.words},
                    {"help", row.help},
                    {"value", parameters.get(name)},
                    {"usual", defaults.get(name)}});
  }
  return {{"rows", rows}, {"refusal", refusal}};
}

Json automatic_values(const Parameters& parameters, const Summary& summary, bool of_regions) {
  Json values{{"ants", summary.ants}, {"steps", summary.steps}, {"scale", summary.scale}};
  if (const HeuristicInfo* heuristic = heuristic_of(parameters)) {
    const bool has_ants = parameters.get("no-ants") == "false";
    if (of_regions && !heuristic->finds_objects) {
      values["threshold"] = (has_ants ? heuristic->regions : heuristic->regions_without_ants).threshold;
    } else {
      values["threshold"] = has_ants ? heuristic->threshold : heuristic->threshold_without_ants;
    }
  }
  return values;
}

}  // namespace aco_edges::web
