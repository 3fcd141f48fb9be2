#include "cli/detect/image_sweep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/detect/sheet.hpp"
#include "cli/detect/task_report.hpp"
#include "cli/table.hpp"
#include "cli/text.hpp"
#include "io/display.hpp"

namespace aco_edges::cli {
namespace {

// What the table and the sheet say of a result: each figure's name and value, from its JSON.
std::vector<std::pair<std::string, std::string>> figures_of(const Json& json) {
  const bool of_regions = json.contains("regions");
  std::vector<std::pair<std::string, std::string>> figures{
      {of_regions ? "regions" : "edge pixels", json[of_regions ? "regions" : "edge_pixels"].dump()}};
  for (const auto& [key, name] :
       {std::pair{"precision", "P"}, {"recall", "R"}, {"f", "F"}, {"f1", "F1"}, {"covering", "covering"}}) {
    if (json.contains(key)) figures.emplace_back(name, fmt::format("{:.3f}", json[key].get<double>()));
  }
  return figures;
}

Table table_of(const std::vector<Json>& lines) {
  Table table(1 + lines.size());
  for (std::size_t row = 0; row < lines.size(); ++row) {
    const auto add = [&](const std::string& heading, const std::string& cell) {
      if (row == 0) table.front().push_back(heading);
      table[1 + row].push_back(printable(cell));
    };
    for (const auto& swept : lines[row]["parameters"].items()) add(swept.key(), swept.value());
    for (const auto& [name, value] : figures_of(lines[row])) add(name, value);
    add("ms", fmt::format("{:.1f}", lines[row]["detect_ms"].get<double>()));
  }
  return table;
}

}  // namespace

void ImageSweep::add_to(CLI::App& app) {
  sweep_.add_to(app, "Write one sheet with the map under each of these values");
}

Parameters ImageSweep::plan(const DetectorFlags& flags, const MapStyle& style) {
  constexpr std::size_t kMostPanels = 400;
  combinations_ = sweep_.combinations(flags, kMostPanels);
  style_ = style;
  return combinations_.front();
}

void ImageSweep::set_format(const FileFormat& format) {
  const auto* pixels = std::get_if<io::OutputFormat>(&format);
  if (pixels == nullptr) throw UsageError("--sweep: draws a sheet; write an image, such as a PNG");
  format_ = *pixels;
}

// The map, and the settings that all panels share where they are not the preset's.
std::string ImageSweep::title() const {
  const Parameters& first = combinations_.front();
  const Parameters preset(first.preset());
  const std::vector<std::string> swept = sweep_.names();
  std::string text = "map=" + style_.map;
  if (std::ranges::count(swept, "preset") == 0) text += "  preset=" + first.preset();
  for (const std::string& name : first.names()) {
    if (std::ranges::count(swept, name) == 0 && first.get(name) != preset.get(name))
      text += "  " + name + "=" + first.get(name);
  }
  return text;
}

void ImageSweep::run(const Task& task, const TaskInput& input, DetectSettings settings,
                     const DeviceOptions& device, Scorer& scorer) const {
  const io::Image& image = input.decoded.image;
  Shown shown = map_named(style_.map);
  shown.is_overlay |= style_.overlay;
  Sheet sheet(title(), image.width(), image.height(), static_cast<int>(combinations_.size()),
              static_cast<int>(sweep_.last_axis_size()));
  const int pen = std::max(static_cast<int>(style_.line_width), 1) * sheet.reduction();
  std::vector<Json> lines;
  {
    Progress progress("sweeping", combinations_.size());
    for (const Parameters& parameters : combinations_) {
      settings.parameters = parameters;
      const Detection detection =
          Detector(parameters, device)
              .detect_all(image.view(), scorer.with_needs(settings.outputs()), input.detect_options());
      if (!detection.notice.empty() && lines.empty()) print_message(detection.notice);
      Json& json = lines.emplace_back(to_json(task, settings, input.world, detection));
      json["parameters"] = sweep_.json_of(parameters);
      if (!scorer.reference_path().empty()) scorer.score(detection, image, json);
      std::string remark;
      for (const auto& [name, value] : figures_of(json))
        remark += fmt::format("{}{} {}", remark.empty() ? "" : "   ", name, value);
      sheet.add(draw_map(shown, image, detection, pen, style_.invert),
                join(sweep_.labels_of(parameters), "  "), remark);
      progress.advance();
    }
  }
  io::Image picture = sheet.draw();
  if (format_ == io::OutputFormat::pgm) picture = io::to_display_grey(picture);
  io::write_image(task.output, picture.view(), format_, {.software = "aco-edges " + version()});

  if (settings.json) {
    for (const Json& json : lines) print_line(json_text(json));
  } else if (!io::is_stdio(task.output)) {
    print_line(fmt::format("{}\n\n{}: {}, {}", to_text(table_of(lines)), printable(task.output.string()),
                           size_text(picture.width(), picture.height()), count_of(lines.size(), "panel")));
  }
}

}  // namespace aco_edges::cli
