#include "cli/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

#include "aco_edges/errors.hpp"
#include "cli/options.hpp"
#include "detector/parameter_table.hpp"

namespace aco_edges::cli {
namespace {

constexpr std::string_view kPresetAxis = "preset";

}  // namespace

std::vector<std::string> split_at_commas(const std::string& text) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, ',');) parts.push_back(part);
  return parts;
}

std::string parameter_named(const std::string& spelling) {
  try {
    return std::string(find_parameter(spelling).name);
  } catch (const ParameterError& error) {
    throw UsageError(error.what());
  }
}

void Sweep::add_to(CLI::App& app, const std::string& help) {
  add_parsed(app, "--sweep", "NAME=V,V,...", help + "; NAME is a parameter or preset; repeat it for a grid",
             [this](const std::string& text) { add_axis(text); });
}

void Sweep::add_axis(const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos || equals + 1 == text.size())
    throw UsageError("'" + text + "' is not NAME=VALUE,VALUE,...");
  Axis axis{text.substr(0, equals), split_at_commas(text.substr(equals + 1))};
  if (axis.name != kPresetAxis) axis.name = parameter_named(axis.name);
  if (std::ranges::count(axes_, axis.name, &Axis::name) > 0) throw UsageError(axis.name + " is named twice");
  if (std::ranges::count(axis.values, "") > 0) throw UsageError("'" + text + "' has an empty value");
  axes_.push_back(std::move(axis));
}

std::vector<Parameters> Sweep::combinations(const DetectorFlags& flags, std::size_t most) const {
  std::size_t count = 1;
  std::vector<Parameters> presets;
  for (const Axis& axis : axes_) {
    count *= axis.values.size();
    if (count > most) throw UsageError(fmt::format("--sweep: over {} combinations", most));
    if (axis.name != kPresetAxis) continue;
    for (const std::string& preset : axis.values) presets.push_back(flags.parameters(preset));
  }
  if (presets.empty()) presets.push_back(flags.parameters());

  std::vector<Parameters> all;
  for (std::size_t index = 0; index < count; ++index) {
    const auto place_on = [&](auto axis) {
      std::size_t rest = index;
      for (auto later = axis + 1; later != axes_.end(); ++later) rest /= later->values.size();
      return rest % axis->values.size();
    };
    const auto preset = std::ranges::find(axes_, kPresetAxis, &Axis::name);
    Parameters& parameters = all.emplace_back(presets[preset == axes_.end() ? 0 : place_on(preset)]);
    for (auto axis = axes_.begin(); axis != axes_.end(); ++axis) {
      if (axis != preset) set_guarded(parameters, axis->name, axis->values[place_on(axis)]);
    }
    parameters.validate();
  }
  return all;
}

std::vector<std::string> Sweep::names() const {
  std::vector<std::string> all(axes_.size());
  std::ranges::transform(axes_, all.begin(), &Axis::name);
  return all;
}

std::vector<std::string> Sweep::values_of(const Parameters& parameters) const {
  std::vector<std::string> values = names();
  for (std::string& name : values) name = name == kPresetAxis ? parameters.preset() : parameters.get(name);
  return values;
}

Json Sweep::json_of(const Parameters& parameters) const {
  const std::vector<std::string> values = values_of(parameters);
  Json json;
  for (std::size_t axis = 0; axis < values.size(); ++axis) json[axes_[axis].name] = values[axis];
  return json;
}

std::vector<std::string> Sweep::labels_of(const Parameters& parameters) const {
  std::vector<std::string> labels = values_of(parameters);
  for (std::size_t axis = 0; axis < labels.size(); ++axis) labels[axis].insert(0, axes_[axis].name + "=");
  return labels;
}

}  // namespace aco_edges::cli
