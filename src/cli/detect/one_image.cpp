#include "cli/detect/one_image.hpp"

#include <nlohmann/json.hpp>

#include "aco_edges/errors.hpp"
#include "cli/console.hpp"
#include "cli/detect/long_run.hpp"
#include "cli/detect/task_report.hpp"
#include "cli/options.hpp"
#include "cli/text.hpp"
#include "cli/timelapse.hpp"
#include "core/shifting.hpp"

namespace aco_edges::cli {
namespace {

std::string table_of_branches(std::vector<Contour> contours, const TaskInput& input) {
  shift(contours, input.world.window);
  measure(contours, input.world.units);
  const Area page = input.decoded.whole_page();
  return io::encode_branches(contours, {.width = page.width, .height = page.height, .world = input.world});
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
  report_plan(plan);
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
  const std::string branches = writes_branches() ? table_of_branches(detection.contours, input) : "";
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
    tell_people(task, detection, what_was_found(detection, totals_of(detection), outputs, input.world),
                scores);
  }
}

}  // namespace aco_edges::cli
