#include "cli/detect/task_report.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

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

Json to_json(const Task& task, const DetectSettings& settings, const io::World& world,
             const Detection& detection) {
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
    const double length = total_length(detection.contours);
    json.update({{"contours", detection.contours.size()},
                 {"length", world.is_in_pixels() ? std::round(length * 1000) / 1000 : length}});
    if (!world.is_in_pixels()) json["unit"] = world.units.name;
  }
  return json;
}

}  // namespace aco_edges::cli
