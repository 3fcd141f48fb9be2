#include "cli/tune/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

#include "aco_edges/errors.hpp"
#include "cli/eval/output.hpp"
#include "detector/parameter_table.hpp"

namespace aco_edges::cli {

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

SweepAxis parse_sweep_axis(const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos || equals + 1 == text.size()) {
    throw UsageError("'" + text + "' is not NAME=VALUE,VALUE,...");
  }
  return {parameter_named(text.substr(0, equals)), split_at_commas(text.substr(equals + 1))};
}

std::vector<Parameters> combinations(const Parameters& base, const std::vector<SweepAxis>& axes) {
  constexpr std::size_t kMost = 10000;
  std::vector<Parameters> all{base};
  for (const SweepAxis& axis : axes) {
    if (std::ranges::count(axes, axis.name, &SweepAxis::name) > 1) {
      throw UsageError("--sweep: " + axis.name + " is named twice");
    }
    if (all.size() * axis.values.size() > kMost)
      throw UsageError(fmt::format("--sweep: over {} combinations", kMost));
    for (Parameters& parameters : std::exchange(all, {})) {
      for (const std::string& value : axis.values) {
        set_guarded(parameters, axis.name, value);
        all.push_back(parameters);
      }
    }
  }
  for (const Parameters& parameters : all) parameters.validate();
  return all;
}

Parameters run_sweep(const EvalSet& set, const std::vector<Parameters>& candidates,
                     const std::vector<SweepAxis>& axes, bool json, Checkpoint& checkpoint) {
  std::vector<std::string> names;
  std::ranges::transform(axes, std::back_inserter(names), &SweepAxis::name);
  Table table{score_headings(names, set.holds_regions())};
  table.back().emplace_back("ms an image");
  std::vector<std::pair<double, double>> ranks;
  const auto best = [&] { return candidates[std::ranges::max_element(ranks) - ranks.begin()]; };
  {
    Progress progress("sweeping", candidates.size() * progress_steps(set));
    for (const Parameters& parameters : candidates) {
      const Evaluation evaluation = evaluate(set, detector_method("", parameters, set.wanted()), &progress);
      ranks.emplace_back(evaluation.merit(), evaluation.binary.value_or(eval::Counts()).f());
      checkpoint.save(best());
      std::vector<std::string> values;
      Json values_json;
      for (const std::string& name : names) values_json[name] = values.emplace_back(parameters.get(name));
      table.push_back(score_cells(values, evaluation));
      table.back().push_back(fmt::format("{:.2f}", evaluation.milliseconds.value_or(0)));
      Json line = scores_json(evaluation);
      line.update({{"detect_ms", evaluation.milliseconds.value_or(0)},
                   {"images", set.samples.size()},
                   {"parameters", values_json}});
      if (json) print_line(json_text(line));
    }
  }
  if (!json) print_line(to_text(table));
  return best();
}

}  // namespace aco_edges::cli
