#include "cli/detect/batch.hpp"

#include <algorithm>
#include <numeric>

#include "aco_edges/errors.hpp"
#include "cli/detect/long_run.hpp"
#include "cli/detect/task_report.hpp"
#include "cli/detect/workers.hpp"
#include "cli/text.hpp"
#include "detector/devices.hpp"

namespace aco_edges::cli {
namespace {

// The middle task stands for all; if it cannot be read, a typical small photo does.
io::StoredSize look_ahead(const Plan& plan, const DetectSettings& settings, const DeviceOptions& device) {
  io::StoredSize typical{640, 480};
  const auto needs_trial = [&](const io::StoredSize& size) {
    typical = size;
    return may_take_long(settings.parameters, size.width, size.height);
  };
  try {
    const TaskInput input = TaskReader(settings).read(plan.tasks[plan.tasks.size() / 2], needs_trial);
    if (input.decoded.was_accepted())
      announce_duration(settings.parameters, device, input.decoded.image.view());
  } catch (const io::FileError&) {
    // Reported when its turn comes.
  } catch (const ImageError&) {
    // The same.
  }
  return typical;
}

std::optional<Detector> shared_gpu_detector(const Plan& plan, const DetectSettings& settings,
                                            const DeviceOptions& device) {
  const io::StoredSize size = look_ahead(plan, settings, device);
  if (choose_device(settings.parameters, device, size.width, size.height) == "cpu") return std::nullopt;
  // It runs on whichever worker calls it, and has no threads of its own.
  return Detector(settings.parameters, {device.device, 1, device.expected_images});
}

struct Tally {
  std::size_t written = 0;
  std::size_t failed = 0;
  bool disk_is_full = false;
};

Tally run_tasks(const Plan& plan, const DetectSettings& settings, const DeviceOptions& device,
                std::size_t bytes_per_thread) {
  if (settings.outputs().contours || settings.writer.writes_regions()) {
    // A method that gives no contours or regions says so once, and not for each image.
    constexpr std::uint8_t kPixel = 0;
    static_cast<void>(
        Detector(settings.parameters, {"cpu", 1}).detect_all(ImageView{&kPixel, 1, 1}, settings.outputs()));
  }
  std::optional<Detector> gpu = shared_gpu_detector(plan, settings, device);
  prepare_outputs(plan);
  BatchWork work(plan.tasks, settings);
  const std::size_t budget = bytes_per_thread * device.threads;
  Round round{std::vector<std::size_t>(plan.tasks.size()), static_cast<std::size_t>(device.threads)};
  std::iota(round.tasks.begin(), round.tasks.end(), 0);
  while (true) {
    round.workers = std::clamp<std::size_t>(round.workers, 1, round.tasks.size());
    round.bytes_per_worker = round.workers == 1 ? SIZE_MAX : budget / round.workers;
    if (gpu) {
      round.tasks = run_in_groups(round, work, *gpu);
      if (work.gpu_gave_up()) gpu.reset();
    }
    if (!gpu) run_side_by_side(round, work, settings.parameters, device.threads);
    const std::vector<Deferred> deferred = work.take_deferred();
    if (deferred.empty()) return {work.written(), work.failed(), work.disk_is_full()};
    round.workers = budget / std::ranges::min(deferred, {}, &Deferred::bytes).bytes;
    round.tasks.resize(deferred.size());
    std::ranges::transform(deferred, round.tasks.begin(), &Deferred::index);
    std::ranges::sort(round.tasks);
  }
}

}  // namespace

int run_batch(const Plan& plan, const DetectSettings& settings, const DeviceOptions& device,
              std::size_t bytes_per_thread) {
  report_plan(plan);
  Tally tally = plan.tasks.empty() ? Tally{} : run_tasks(plan, settings, device, bytes_per_thread);
  const std::size_t left = plan.tasks.size() - std::min(plan.tasks.size(), tally.written + tally.failed);
  tally.failed += plan.failures.size();

  std::vector<std::string> counts{count_of(tally.written, "image") + " written"};
  if (tally.failed > 0) counts.push_back(std::to_string(tally.failed) + " failed");
  if (left > 0)
    counts.push_back(std::to_string(left) + (tally.disk_is_full
                                                 ? " left for --skip-existing, as the disk is full"
                                                 : " left out with their stack"));
  if (plan.already_done > 0) counts.push_back(std::to_string(plan.already_done) + " already done");
  if (plan.other_files > 0) counts.push_back(count_of(plan.other_files, "other file") + " skipped");
  const bool one_error_says_all = plan.tasks.empty() && plan.already_done == 0 && tally.failed == 1;
  if (!one_error_says_all) print_message(join(counts));
  return tally.failed > 0 ? 1 : 0;
}

}  // namespace aco_edges::cli
