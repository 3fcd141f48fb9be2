#include "cli/detect/task_report.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <sstream>

#include "cli/text.hpp"
#include "detector/advice.hpp"

namespace aco_edges::cli {

std::string name_of(const Task& task) {
  const std::string file = io::is_stdio(task.input) ? "stdin" : task.input.string();
  return task.page > 1 ? file + ", page " + std::to_string(task.page) : file;
}

std::string describe_failure(const Task& task, const std::exception& error) {
  if (dynamic_cast<const io::FileError*>(&error) == nullptr) return name_of(task) + ": " + describe(error);
  return error.what() + (task.shares_input ? " (page " + std::to_string(task.page) + ")" : "");
}

bool explain_if_blank(const Task& task, const TaskInput& input, const Parameters& parameters,
                      const Summary& summary) {
  const std::optional<Advice> advice =
      input.heuristic_map ? std::nullopt : advise(input.decoded.image.view(), parameters, summary);
  if (advice) print_message(name_of(task) + ": " + as_notice(*advice));
  return advice.has_value();
}

double total_length(const std::vector<Contour>& contours) {
  double length = 0;
  for (const Contour& contour : contours) length += contour.length;
  return length;
}

std::string what_was_found(const Summary& summary, const ContourTotals& totals, const Outputs& outputs,
                           const io::World& world) {
  if (outputs.labels || outputs.regions) return count_of(summary.region_count, "region");
  if (!outputs.contours && !outputs.strokes) return count_of(summary.edge_pixels, "edge pixel");
  const double length = totals.length;
  return fmt::format("{} of {:.{}f} {} in all",
                     count_of(totals.contours, outputs.strokes ? "stroke" : "contour"), length,
                     world.is_in_pixels() || length >= 1000 ? 0 : 3, world.units.name);
}

void tell_people(const Task& task, const Summary& summary, const std::string& found,
                 const std::string& scores) {
  if (io::is_stdio(task.output)) {
    std::istringstream lines(scores);
    for (std::string line; std::getline(lines, line);) print_message(line);
    return;
  }
  print_line(printable(task.output.string()) + ": " + size_text(summary.width, summary.height) + ", " +
             found + ", " + exact_text(std::round(summary.milliseconds * 10) / 10) + " ms on " +
             summary.device);
  if (!scores.empty()) print_line(scores);
}

bool report_plan(const Plan& plan) {
  for (const std::string& notice : plan.notices) print_message(notice);
  for (const std::string& failure : plan.failures) print_message(failure);
  if (plan.tasks.empty() && plan.already_done > 0 && !plan.is_batch)
    print_message(plan.last_done.string() + ": already done");
  return plan.failures.empty();
}

Json to_json(const Task& task, const DetectSettings& settings, const io::World& world,
             const Detection& detection) {
  return to_json(task, settings, world, detection, totals_of(detection));
}

Json to_json(const Task& task, const DetectSettings& settings, const io::World& world,
             const Summary& detection, const ContourTotals& totals) {
  const Parameters& parameters = settings.parameters;
  Json json{{"input", task.input.string()}};
  if (task.page > 0) json["page"] = task.page;
  json.update({{"output", task.output.string()},
               {"width", detection.width},
               {"height", detection.height},
               {"preset", parameters.preset()},
               {"ants", detection.ants},
               {"steps", detection.steps},
               {"seed", std::stoull(parameters.get("seed"))},
               {"scale", detection.scale},
               {"device", detection.device},
               {"edge_pixels", detection.edge_pixels},
               {"detect_ms", std::round(detection.milliseconds * 1000) / 1000}});
  if (settings.writer.writes_regions()) json["regions"] = detection.region_count;
  if (const Outputs outputs = settings.outputs(); outputs.contours || outputs.strokes) {
    const double length = totals.length;
    json.update({{"contours", totals.contours},
                 {"length", world.is_in_pixels() ? std::round(length * 1000) / 1000 : length}});
    if (!world.is_in_pixels()) json["unit"] = world.units.name;
  }
  return json;
}

}  // namespace aco_edges::cli
