#include "aco_edges/parameters.hpp"

#include <algorithm>
#include <optional>

#include "aco_edges/errors.hpp"
#include "detector/heuristics.hpp"
#include "detector/parameter_table.hpp"
#include "detector/value_text.hpp"

namespace aco_edges {
namespace {

std::optional<std::string_view> find_value(std::string_view list, std::string_view name) {
  while (!list.empty()) {
    const std::string_view entry = list.substr(0, list.find(' '));
    if (entry.substr(0, entry.find('=')) == name) return entry.substr(name.size() + 1);
    list.remove_prefix(std::min(entry.size() + 1, list.size()));
  }
  return std::nullopt;
}

std::vector<std::string> heuristics_with(std::string_view parameter) {
  std::vector<std::string> names;
  for (const HeuristicInfo& heuristic : heuristic_table()) {
    if (own_parameter(heuristic, parameter) != nullptr) names.emplace_back(heuristic.name);
  }
  return names;
}

// Nothing for a parameter that is foreign to the preset's method.
std::optional<std::string_view> preset_value(std::string_view preset_name, std::string_view name) {
  const PresetInfo& preset = find_preset(preset_name);
  if (const auto own = find_value(preset.values, name)) return own;
  if (const auto shared = find_value(preset.family, name)) return shared;
  if (preset.method != Method::own) return std::nullopt;
  for (const HeuristicInfo& heuristic : heuristic_table()) {
    if (const OwnParameter* parameter = own_parameter(heuristic, name)) return parameter->value;
  }
  return std::nullopt;
}

// One spelling for each value; nothing if the text is not a value of this parameter.
std::optional<std::string> canonical(const ParameterInfo& parameter, std::string_view text) {
  if (std::ranges::find(parameter.words, text) != parameter.words.end()) return std::string(text);
  const auto allowed = [&](double value) {
    return value >= parameter.allowed.low && value <= parameter.allowed.high;
  };
  if (parameter.kind == ValueKind::integer) {
    const auto value = parse_integer(text);
    if (value && allowed(static_cast<double>(*value))) return std::to_string(*value);
  } else if (parameter.kind == ValueKind::real) {
    const auto value = parse_real(text);
    if (value && allowed(*value)) return number_text(*value + 0.0);
  } else if (parameter.kind == ValueKind::flag) {
    if (text == "true" || text == "false") return std::string(text);
  } else if (parameter.kind == ValueKind::interval) {
    if (const auto bounds = parse_interval(text))
      return number_text(bounds->low) + ":" + number_text(bounds->high);
  } else if (parameter.kind == ValueKind::path) {
    const auto is_control = [](unsigned char character) { return character < ' ' || character == 127; };
    if (!text.empty() && std::ranges::none_of(text, is_control)) return std::string(text);
  }
  return std::nullopt;
}

// An eight-neighbour method uses `parameter` only if one of its rows holds: `part` has one of `choices`.
struct Condition {
  std::string_view parameter;
  std::string_view part;
  std::vector<std::string> choices;
};

const std::vector<Condition>& conditions() {
  static const std::vector<Condition> kConditions{
      {"function", "heuristic", {"clique", "clique-squares"}},
      {"lambda", "heuristic", {"clique", "clique-squares"}},
      {"eta-sum", "heuristic", {"clique", "clique-squares"}},
      {"q0", "transition", {"acs"}},
      {"rho", "local-update", {"eta", "eta-repeated"}},
      {"rho", "global-update", {"ant-system", "acs"}},
      {"phi", "local-update", {"tau0"}},
      {"psi", "global-update", {"decay", "evaporate"}},
      {"tau-min", "global-update", {"ant-system"}},
      {"min-eta", "global-update", {"ant-system"}},
      {"thin-rounds", "thin", {"true"}},
  };
  return kConditions;
}

// What would have to change for the method to use a parameter of its family; empty if nothing.
std::string unmet_conditions(const Parameters& parameters, std::string_view name) {
  if (const HeuristicInfo* heuristic = heuristic_of(parameters)) {
    if (std::ranges::count(heuristic->unused, name) > 0)
      return "heuristic is not " + std::string(heuristic->name);
    const std::vector<std::string> users = heuristics_with(name);
    const bool is_used = users.empty() || own_parameter(*heuristic, name) != nullptr;
    return is_used ? "" : "heuristic is " + either_of(users);
  }
  std::string unmet;
  for (const Condition& condition : conditions()) {
    if (condition.parameter != name) continue;
    if (std::ranges::count(condition.choices, parameters.get(condition.part)) > 0) return "";
    unmet +=
        (unmet.empty() ? "" : ", or ") + std::string(condition.part) + " is " + either_of(condition.choices);
  }
  return unmet;
}

ParameterError unused(std::string_view name, const std::string& preset) {
  return {std::string(name), "not used by preset " + preset};
}

}  // namespace

Parameters::Parameters(std::string_view preset) : preset_(find_preset(preset).name) {}

Parameters& Parameters::set(std::string_view name, std::string_view value) {
  const ParameterInfo parameter = narrowed(find_parameter(name), find_preset(preset_).method);
  const auto text = canonical(parameter, value);
  if (!text) {
    const std::string where = canonical(find_parameter(name), value) ? " with preset " + preset_ : "";
    throw ParameterError(std::string(parameter.name),
                         "must be " + describe_range(parameter) + where + ", not " + in_quotes(value));
  }
  changes_[std::string(parameter.name)] = *text;
  if (parameter.name == "weights") weights_.reset();
  return *this;
}

Parameters& Parameters::hold_weights(std::string content) {
  weights_ = std::make_shared<const std::string>(std::move(content));
  return *this;
}

std::string Parameters::get(std::string_view name) const {
  name = find_parameter(name).name;
  if (const auto change = changes_.find(name); change != changes_.end()) return change->second;
  const auto value = preset_value(preset_, name);
  if (!value) throw unused(name, preset_);
  return std::string(*value);
}

std::vector<std::string> Parameters::names() const {
  std::vector<std::string> used;
  for (const ParameterInfo& parameter : parameter_table()) {
    if (preset_value(preset_, parameter.name) && unmet_conditions(*this, parameter.name).empty()) {
      used.emplace_back(parameter.name);
    }
  }
  return used;
}

void Parameters::validate() const {
  for (const auto& [name, value] : changes_) {
    if (!preset_value(preset_, name)) throw unused(name, preset_);
    const std::string unmet = unmet_conditions(*this, name);
    if (unmet.empty()) continue;
    // Release 1.0 listed the preset's `ink` beside any heuristic, in its files too.
    if (name == "ink" && finds_lines(Parameters(preset_)) && value == preset_value(preset_, name)) continue;
    throw ParameterError(name, "not used by preset " + preset_ + " unless " + unmet);
  }
}

}  // namespace aco_edges
