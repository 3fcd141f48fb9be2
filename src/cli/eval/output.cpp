#include "cli/eval/output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <span>

#include "cli/text.hpp"

namespace aco_edges::cli {
namespace {

constexpr std::array kScoreKeys{"ods", "ois", "ap", "r50", "binary_f"};
using ScoreRow = std::array<double, kScoreKeys.size()>;  // NaN for what the method does not give.

const auto& keys_of(const Evaluation& evaluation) {
  return evaluation.regions.empty() ? kScoreKeys : kRegionKeys;
}

ScoreRow score_row(const Evaluation& evaluation) {
  if (!evaluation.regions.empty()) return in_key_order(evaluation.all_regions.scores());
  const eval::Benchmark& benchmark = evaluation.benchmark;
  return {benchmark.ods.f, benchmark.ois.f(), benchmark.ap, benchmark.r50,
          evaluation.binary ? evaluation.binary->f() : NAN};
}

std::vector<std::string> with_cells(std::vector<std::string> cells, const ScoreRow& row) {
  for (const double score : row) cells.push_back(std::isnan(score) ? "-" : fmt::format("{:.4f}", score));
  return cells;
}

Json row_json(const ScoreRow& row, const Evaluation& evaluation) {
  Json json = Json::object();
  for (std::size_t i = 0; i < row.size(); ++i) {
    if (!std::isnan(row[i])) json[keys_of(evaluation)[i]] = row[i];
  }
  return json;
}

struct Spread {
  int seeds = 0;
  ScoreRow mean{};
  ScoreRow deviation{};
};

Spread spread_over_seeds(const EvalResults::Entry& entry) {
  std::vector<ScoreRow> rows{score_row(entry.main)};
  for (const Evaluation& evaluation : entry.other_seeds) rows.push_back(score_row(evaluation));
  Spread spread{static_cast<int>(rows.size())};
  for (std::size_t i = 0; i < kScoreKeys.size(); ++i) {
    std::vector<double> scores(rows.size());
    std::ranges::transform(rows, scores.begin(), [i](const ScoreRow& row) { return row[i]; });
    std::tie(spread.mean[i], spread.deviation[i]) = mean_and_deviation(scores);
  }
  return spread;
}

using PolarityCounts = std::map<std::string, int>;

PolarityCounts map_polarities(const Evaluation& evaluation) {
  PolarityCounts counts;
  for (const io::Polarity polarity : evaluation.polarities) ++counts[name_of(polarity)];
  return counts;
}

PolarityCounts reference_polarities(const EvalSet& set) {
  PolarityCounts counts;
  for (const Sample& sample : set.samples) ++counts[name_of(sample.reference.polarity)];
  return counts;
}

std::string counts_text(const PolarityCounts& counts) {
  std::string text;
  for (const auto& [name, count] : counts)
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", count, name);
  return text;
}

Json method_json(const Evaluation& evaluation, const EvalResults& results) {
  const eval::OperatingPoint& ods = evaluation.benchmark.ods;
  Json json = scores_json(evaluation);
  if (evaluation.regions.empty()) {
    json.update(
        {{"ods_threshold", ods.threshold}, {"ods_precision", ods.precision}, {"ods_recall", ods.recall}});
  } else {
    std::int64_t found = 0;
    for (const eval::RegionCounts& counts : evaluation.regions) found += counts.found / counts.annotators;
    json.update({{"found_regions", found}, {"reference_regions", evaluation.all_regions.reference}});
  }
  if (evaluation.binary) {
    json.update({{"binary_precision", evaluation.binary->precision()},
                 {"binary_recall", evaluation.binary->recall()}});
  }
  if (!evaluation.note.empty()) json["note"] = evaluation.note;
  json["method"] = evaluation.method.name;
  // Otherwise the same run gives the same line.
  if (results.compares_presets && evaluation.milliseconds) {
    json.update({{"detect_ms", *evaluation.milliseconds}, {"device", evaluation.device}});
  }
  return json;
}

std::vector<std::string> protocol_lines(const EvalSet& set, const EvalResults& results) {
  if (set.holds_regions()) {
    return {fmt::format("Images: {}. F1 and covering are pooled over them; PRI and VI (in bits) are means.",
                        set.samples.size())};
  }
  const eval::Protocol& protocol = set.protocol;
  std::vector<std::string> lines{
      fmt::format("Images: {}. Thresholds: {}. Tolerance: {}{}. Thinning: {}. Matching: one to one.",
                  set.samples.size(), protocol.thresholds, to_text(protocol.tolerance),
                  protocol.tolerance.unit == Tolerance::Unit::diagonal ? " of the diagonal" : "",
                  protocol.thin ? "on" : "off"),
      fmt::format("Polarity of the references: {}. Of the maps: {}.", counts_text(reference_polarities(set)),
                  counts_text(map_polarities(results.entries[0].main)))};
  const auto& [polarity, kind, level, holds_regions] = set.reference_options;
  if (kind) lines.push_back("References count as " + name_of(*kind) + ".");
  if (level) lines.push_back(fmt::format("References mark an edge from {} of full ink.", *level));
  if (results.nms_radius > 0)
    lines.push_back(fmt::format("Non-maximum suppression: on, radius {}.", results.nms_radius));
  return lines;
}

bool has_times(const EvalResults& results) { return results.compares_presets || !results.baselines.empty(); }

}  // namespace

std::vector<std::string> score_headings(std::vector<std::string> before, bool of_regions) {
  const std::array headings = of_regions ? std::array{"F1", "F1 at 0.7", "covering", "PRI", "VI"}
                                         : std::array{"ODS", "OIS", "AP", "R50", "binary F"};
  before.insert(before.end(), headings.begin(), headings.end());
  return before;
}

std::vector<std::string> score_cells(std::vector<std::string> before, const Evaluation& evaluation) {
  return with_cells(std::move(before), score_row(evaluation));
}

Json scores_json(const Evaluation& evaluation) { return row_json(score_row(evaluation), evaluation); }

std::pair<double, double> mean_and_deviation(const std::vector<double>& values) {
  const auto count = static_cast<double>(values.size());
  double mean = 0, squares = 0;
  for (const double value : values) mean += value / count;
  for (const double value : values) squares += std::pow(value - mean, 2);
  return {mean, std::sqrt(squares / std::max(count - 1, 1.0))};
}

std::vector<std::string> mean_score_cells(std::vector<std::string> before, const EvalResults::Entry& entry) {
  return with_cells(std::move(before), spread_over_seeds(entry).mean);
}

Json seeds_json(const EvalResults::Entry& entry) {
  const Spread spread = spread_over_seeds(entry);
  return {{"count", spread.seeds},
          {"mean", row_json(spread.mean, entry.main)},
          {"deviation", row_json(spread.deviation, entry.main)}};
}

Table score_table(const EvalResults& results) {
  Table table{score_headings({"method"}, results.holds_regions())};
  if (!results.holds_regions()) table.back().emplace_back("ODS threshold");
  if (has_times(results)) table.back().insert(table.back().end(), {"ms an image", "device"});
  const auto add = [&](const Evaluation& evaluation) {
    table.push_back(score_cells({printable(evaluation.method.name)}, evaluation));
    if (!results.holds_regions())
      table.back().push_back(fmt::format("{:.3f}", evaluation.benchmark.ods.threshold));
    if (has_times(results) && evaluation.milliseconds) {
      table.back().insert(table.back().end(),
                          {fmt::format("{:.2f}", *evaluation.milliseconds), evaluation.device});
    }
  };
  for (const EvalResults::Entry& entry : results.entries) {
    add(entry.main);
    if (entry.other_seeds.empty()) continue;
    const Spread spread = spread_over_seeds(entry);
    table.push_back(with_cells({fmt::format("  mean of {} seeds", spread.seeds)}, spread.mean));
    table.push_back(with_cells({"  standard deviation"}, spread.deviation));
  }
  for (const Evaluation& baseline : results.baselines) add(baseline);
  return table;
}

Table methods_data(const EvalResults& results) {
  std::vector<const char*> columns{"method"};
  for (const char* key : keys_of(results.entries[0].main)) columns.push_back(key);
  if (!results.holds_regions())
    columns.insert(columns.end(), {"ods_threshold", "ods_precision", "ods_recall"});
  columns.push_back("detect_ms");
  Table table{{columns.begin(), columns.end()}};
  for (const Evaluation* evaluation : results.methods()) {
    const Json json = method_json(*evaluation, results);
    table.push_back({evaluation->method.name});
    for (const char* key : std::span(columns).subspan(1)) {
      table.back().push_back(json.contains(key) ? fmt::format("{:g}", json[key].get<double>()) : "");
    }
  }
  return table;
}

std::vector<std::string> settings_lines(const EvalSet& set, const EvalResults& results) {
  std::vector<std::string> lines = protocol_lines(set, results);
  if (set.unpaired > 0) lines.push_back(fmt::format("Files without a partner, left out: {}.", set.unpaired));
  if (has_times(results)) {
    lines.push_back(fmt::format("Times: the median of one detection, with {} shared among the images.",
                                count_of(set.device.threads, "thread")));
  }
  for (const Evaluation& baseline : results.baselines) {
    if (!baseline.note.empty())
      lines.push_back(fmt::format("{} at its best: {}.", baseline.method.name, baseline.note));
  }
  return lines;
}

Json to_json(const EvalSet& set, const EvalResults& results, const EvalResults::Entry& entry) {
  Json json = method_json(entry.main, results);
  json["images"] = set.samples.size();
  if (!set.holds_regions()) {
    json.update(
        {{"thresholds", set.protocol.thresholds},
         {"tolerance", set.protocol.tolerance.value},
         {"tolerance_unit", set.protocol.tolerance.unit == Tolerance::Unit::pixels ? "pixels" : "diagonal"},
         {"thinning", set.protocol.thin},
         {"polarities", reference_polarities(set)},
         {"map_polarities", map_polarities(entry.main)}});
    describe_references(set.reference_options, json);
    json["nms"] = results.nms_radius > 0;
  }
  json["unpaired"] = set.unpaired;
  if (results.nms_radius > 0) json["nms_radius"] = results.nms_radius;
  if (results.compares_presets) json["preset"] = entry.main.method.name;
  if (!entry.other_seeds.empty()) json["seeds"] = seeds_json(entry);
  for (const std::size_t place : entry.baselines)
    json["baselines"].push_back(method_json(results.baselines[place], results));
  return json;
}

}  // namespace aco_edges::cli
