#include "cli/detect/one_image.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <sstream>

#include "aco_edges/errors.hpp"
#include "cli/console.hpp"
#include "cli/detect/long_run.hpp"
#include "cli/detect/task_report.hpp"
#include "cli/options.hpp"
#include "cli/text.hpp"
#include "cli/timelapse.hpp"

namespace aco_edges::cli {
namespace {

std::string what_was_found(const Detection& detection, const Outputs& outputs, const io::World& world) {
  if (outputs.labels || outputs.regions) return count_of(detection.region_count, "region");
  if (!outputs.contours && !outputs.strokes) return count_of(detection.edge_pixels, "edge pixel");
  const double length = total_length(detection.contours);
  return fmt::format("{} of {:.{}f} {} in all",
                     count_of(detection.contours.size(), outputs.strokes ? "stroke" : "contour"), length,
                     world.is_in_pixels() || length >= 1000 ? 0 : 3, world.units.name);
}

std::string table_of_branches(Detection& detection, const io::World& world) {
  measure(detection.contours, world.units);
  return io::encode_branches(detection.contours,
                             {.width = detection.width, .height = detection.height, .world = world});
}

void tell_people(const Task& task, const Detection& detection, const std::string& found,
                 const std::string& scores) {
  if (io::is_stdio(task.output)) {
    std::istringstream lines(scores);
    for (std::string line; std::getline(lines, line);) print_message(line);
    return;
  }
  print_line(printable(task.output.string()) + ": " + size_text(detection.width, detection.height) + ", " +
             found + ", " + exact_text(std::round(detection.milliseconds * 10) / 10) + " ms on " +
             detection.device);
  if (!scores.empty()) print_line(scores);
}

}  // namespace

void OneImage::add_to(CLI::App& app) {
  app.add_option("--timelapse", timelapse_, "Also write an animation of the ants and their pheromone")
      ->type_name("GIF");
  app.add_option("--branches", branches_,
                 "Also write a table of the contours between junctions, with their nodes")
      ->type_name("CSV");
  scorer_.add_to(app);
  sweep_.add_to(app);
  app.get_option("--sweep")->excludes("--timelapse", "--branches", "--diff");
}

void OneImage::refuse_options() {
  if (!scorer_.reference_path().empty())
    throw UsageError("--reference: takes one image; eval scores a folder");
  if (!timelapse_.empty()) throw UsageError("--timelapse: takes one image");
  if (writes_branches()) throw UsageError("--branches: takes one image");
  if (sweep_.is_wanted()) throw UsageError("--sweep: takes one image; tune sweeps a folder");
  scorer_.prepare(0);  // Refuses --diff, which is left without a reference.
}

int OneImage::run(const Plan& plan, const DetectSettings& settings, const DeviceOptions& device) {
  if (plan.already_done > 0) print_message(plan.last_done.string() + ": already done");
  if (plan.tasks.empty()) return 0;
  Detector detector(settings.parameters, device);
  prepare(plan, settings);
  try {
    process(plan.tasks.front(), settings, device, detector);
  } catch (const ParameterError&) {
    throw;
  } catch (const std::exception& error) {
    print_message(describe_failure(plan.tasks.front(), error));
    return 1;
  }
  return 0;
}

void OneImage::prepare(const Plan& plan, const DetectSettings& settings) {
  if (!timelapse_.empty()) {
    if (io::extension_of(timelapse_) != ".gif")
      throw UsageError("--timelapse: " + timelapse_.string() + " must end in .gif");
    if (settings.parameters.get("no-ants") == "true")
      throw UsageError("--timelapse: --no-ants leaves nothing to show");
    io::check_writable(timelapse_);
  }
  if (writes_branches()) {
    if (io::extension_of(branches_) != ".csv")
      throw UsageError("--branches: " + branches_.string() + " must end in .csv");
    io::check_writable(branches_);
  }
  if (sweep_.is_wanted()) sweep_.set_format(plan.format);
  prepare_outputs(plan);
  scorer_.flags().reference.holds_regions = settings.writer.writes_regions();
  scorer_.prepare(settings.max_pixels);
}

void OneImage::process(const Task& task, const DetectSettings& settings, const DeviceOptions& device,
                       Detector& detector) {
  const TaskInput input = TaskReader(settings).read(task);
  const io::Image& image = input.decoded.image;
  const auto print_notices = [&] {
    for (const std::string& notice : input.decoded.notices) print_message(name_of(task) + ": " + notice);
  };
  if (sweep_.is_wanted()) {
    sweep_.run(task, input, settings, device, scorer_);
    return print_notices();
  }
  if (may_take_long(settings.parameters, image.width(), image.height()))
    announce_duration(settings.parameters, device, image.view());
  DetectOptions options = input.detect_options();
  std::optional<Timelapse> timelapse;
  if (!timelapse_.empty()) {
    options.observer = [frames = &timelapse.emplace(image)](const Snapshot& snapshot) {
      frames->add(snapshot);
    };
  }
  const bool is_scored = !scorer_.reference_path().empty();
  Outputs outputs = scorer_.with_needs(settings.outputs());
  outputs.contours |= writes_branches();
  Detection detection = detector.detect_all(image.view(), outputs, options);
  const std::string branches = writes_branches() ? table_of_branches(detection, input.world) : "";
  settings.writer.finish(detection, input.world);

  Json json = to_json(task, settings, input.world, detection);
  const std::string scores = is_scored ? scorer_.score(detection, image, json) : "";
  settings.writer.write(task.output, input.decoded, input.world, detection);
  if (writes_branches()) io::write_file(branches_, branches);
  if (timelapse) io::write_file(timelapse_, timelapse->encode());

  print_notices();
  if (!detection.notice.empty()) print_message(detection.notice);
  explain_if_blank(task, input, settings.parameters, detection);
  if (settings.json) {
    print_line(json_text(json));
  } else {
    tell_people(task, detection, what_was_found(detection, outputs, input.world), scores);
  }
}

}  // namespace aco_edges::cli
