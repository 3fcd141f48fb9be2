#include "cli/tune/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/eval/html.hpp"
#include "cli/eval/output.hpp"
#include "cli/eval/report_plot.hpp"
#include "cli/eval/score_files.hpp"
#include "cli/text.hpp"

namespace aco_edges::cli {
namespace {

std::vector<const Evaluation*> each_seed(const Swept& swept) {
  std::vector all{&swept.runs.main};
  for (const Evaluation& evaluation : swept.runs.other_seeds) all.push_back(&evaluation);
  return all;
}

Swept score_combination(const EvalSet& set, const Parameters& parameters, int seeds, Progress& progress) {
  const auto score = [&](int offset) {
    return evaluate(set, detector_method("", with_later_seed(parameters, offset), set.wanted()), &progress);
  };
  Swept swept{parameters, {score(0)}};
  for (int offset = 1; offset < seeds; ++offset) swept.runs.other_seeds.push_back(score(offset));
  std::vector<double> merits;
  for (const Evaluation* evaluation : each_seed(swept)) {
    merits.push_back(evaluation->merit());
    swept.milliseconds += evaluation->milliseconds.value_or(0) / seeds;
  }
  std::tie(swept.merit, swept.deviation) = mean_and_deviation(merits);
  // A long sweep of a large set would fill the memory with them.
  swept.runs.main.curves = {};
  for (Evaluation& evaluation : swept.runs.other_seeds) evaluation.curves = {};
  return swept;
}

}  // namespace

std::vector<Swept> run_sweep(const EvalSet& set, const Sweep& sweep,
                             const std::vector<Parameters>& candidates, int seeds, bool json,
                             Checkpoint& checkpoint) {
  std::vector<Swept> all;
  Progress progress("sweeping", candidates.size() * seeds * progress_steps(set));
  for (const Parameters& parameters : candidates) {
    const Swept& swept = all.emplace_back(score_combination(set, parameters, seeds, progress));
    checkpoint.save(best_of(all).parameters);
    Json line = scores_json(swept.runs.main);
    line.update({{"detect_ms", swept.milliseconds},
                 {"images", set.samples.size()},
                 {"parameters", sweep.json_of(parameters)}});
    if (seeds > 1) line["seeds"] = seeds_json(swept.runs);
    if (json) print_line(json_text(line));
  }
  return all;
}

const Swept& best_of(const std::vector<Swept>& all) {
  return *std::ranges::max_element(all, {}, [](const Swept& swept) {
    return std::pair{swept.merit, swept.runs.main.binary.value_or(eval::Counts()).f()};
  });
}

Table sweep_table(const Sweep& sweep, const std::vector<Swept>& all) {
  const bool has_seeds = !all.front().runs.other_seeds.empty();
  const bool of_regions = !all.front().runs.main.regions.empty();
  Table table{score_headings(sweep.names(), of_regions)};
  if (has_seeds) table.back().push_back("SD of " + all.front().runs.main.merit_name());
  table.back().emplace_back("ms an image");
  for (const Swept& swept : all) {
    table.push_back(mean_score_cells(sweep.values_of(swept.parameters), swept.runs));
    if (has_seeds) table.back().push_back(fmt::format("{:.4f}", swept.deviation));
    table.back().push_back(fmt::format("{:.2f}", swept.milliseconds));
  }
  return table;
}

std::string sweep_csv(const Sweep& sweep, const std::vector<Swept>& all) {
  const bool sweeps_seed = std::ranges::count(sweep.names(), "seed") > 0;
  std::string csv = join(sweep.names(), ",") + (sweeps_seed ? "" : ",seed");
  const Json keys = scores_json(all.front().runs.main);
  for (const auto& score : keys.items()) csv += "," + score.key();
  csv += ",detect_ms\n";
  for (const Swept& swept : all) {
    int offset = 0;
    for (const Evaluation* evaluation : each_seed(swept)) {
      const Parameters parameters = with_later_seed(swept.parameters, offset++);
      for (const std::string& value : sweep.values_of(parameters))
        csv += (to_number<double>(value) ? value : csv_text(value)) + ",";
      if (!sweeps_seed) csv += parameters.get("seed") + ",";
      for (const Json& score : scores_json(*evaluation)) csv += fmt::format("{:g},", score.get<double>());
      csv += fmt::format("{:g}\n", evaluation->milliseconds.value_or(0));
    }
  }
  return csv;
}

std::string sweep_report(const EvalSet& set, const Sweep& sweep, const std::vector<Swept>& all) {
  std::vector<std::vector<TimedScore>> lines;
  std::string legend;
  for (std::size_t index = 0; index < all.size(); ++index) {
    const Swept& swept = all[index];
    if (index % sweep.last_axis_size() == 0) {
      std::vector<std::string> shared = sweep.labels_of(swept.parameters);
      shared.pop_back();
      if (!shared.empty())
        legend += line_sample(lines.size()) + " " + html_text(join(shared, " ")) + "<br>\n";
      lines.emplace_back();
    }
    lines.back().push_back(
        {swept.milliseconds, swept.merit, swept.deviation, sweep.values_of(swept.parameters).back()});
  }
  const Swept& best = best_of(all);
  const std::size_t seeds = 1 + best.runs.other_seeds.size();
  const std::string notes = fmt::format(
      "Each point is labelled with its {}.<br>\n{}The best is {}.<br>\n{}; times are the median of one "
      "detection "
      "on {}, with {} shared among the images.<br>\nScored by aco-edges {}.",
      html_text(sweep.names().back()),
      seeds > 1
          ? fmt::format("Scores are means of {} seeds, and a bar is one standard deviation each way.<br>\n",
                        seeds)
          : "",
      html_text(join(sweep.labels_of(best.parameters), " ")), count_of(set.samples.size(), "image"),
      html_text(best.runs.main.device), count_of(set.device.threads, "thread"), version());
  return html_page("Quality against time",
                   fmt::format("<div class=\"row\">{}<p style=\"max-width:30em\">{}{}</p></div>\n{}",
                               quality_time_plot(lines, best.runs.main.merit_name()), legend, notes,
                               html_table(sweep_table(sweep, all))));
}

}  // namespace aco_edges::cli
