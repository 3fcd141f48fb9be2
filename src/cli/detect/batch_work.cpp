#include "cli/detect/batch_work.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "cli/detect/task_report.hpp"
#include "detector/advice.hpp"

namespace aco_edges::cli {
namespace {

constexpr std::size_t kDetectorBytesPerPixel = 40;

}  // namespace

BatchWork::BatchWork(const std::vector<Task>& tasks, const DetectSettings& settings)
    : tasks_(tasks),
      settings_(settings),
      outputs_(settings.outputs()),
      reader_(settings),
      progress_("detect", tasks.size()),
      prints_json_(settings.json) {}

std::optional<Item> BatchWork::read(std::size_t index, std::size_t allowed_bytes) {
  if (disk_is_full_) {
    abandon(index);
    return std::nullopt;
  }
  std::size_t bytes = 0;
  const auto fits = [&](const io::StoredSize& size) {
    bytes = (size.bytes_per_pixel + kDetectorBytesPerPixel) * size.width * size.height;
    return bytes <= allowed_bytes;
  };
  try {
    TaskInput input = reader_.read(tasks_[index], fits);
    if (input.decoded.was_accepted()) return Item{index, std::move(input)};
    const std::lock_guard lock(mutex_);
    deferred_.push_back({index, bytes});
  } catch (const std::exception& error) {
    report(index, error);
    abandon(index);
  }
  return std::nullopt;
}

void BatchWork::detect(Detector& detector, Item& item) {
  try {
    item.detection =
        detector.detect_all(item.input.decoded.image.view(), outputs_, item.input.detect_options());
  } catch (const std::exception& error) {
    report(item.index, error);
    abandon(item.index);
  }
}

void BatchWork::detect(Detector& detector, std::vector<Item>& group) {
  try {
    std::vector<ImageView> images, maps;
    for (const Item& item : group) {
      images.push_back(item.input.decoded.image.view());
      if (item.input.heuristic_map) maps.push_back(item.input.heuristic_map->view());
    }
    std::vector<Detection> detections = detector.detect_all(images, outputs_, maps);
    for (std::size_t i = 0; i < group.size(); ++i) group[i].detection = std::move(detections[i]);
  } catch (const std::exception&) {
    // One by one, to find the image that is at fault and to save the others.
    for (Item& item : group) detect(detector, item);
  }
}

void BatchWork::write(Item& item) {
  if (!item.detection) return;
  if (disk_is_full_) return abandon(item.index);
  const Task& task = tasks_[item.index];
  Detection& detection = *item.detection;
  std::string json_line;
  std::optional<io::PackedTiffPage> page;
  try {
    settings_.writer.finish(detection, item.input.world);
    if (task.stack_size > 0) {
      page = settings_.writer.pack(item.input.decoded, detection);
    } else {
      settings_.writer.write(task.output, item.input.decoded, item.input.world, detection);
    }
    if (settings_.json) json_line = json_text(to_json(task, settings_, item.input.world, detection));
    if (is_nearly_blank(settings_.parameters, detection)) {
      const std::lock_guard lock(advice_mutex_);
      if (!gave_advice_) gave_advice_ = explain_if_blank(task, item.input, settings_.parameters, detection);
    }
  } catch (const std::exception& error) {
    report(item.index, error);
    return abandon(item.index);
  }
  // What holds for one page of a file holds for the others.
  if (!task.shares_input || item.index == 0 || tasks_[item.index - 1].input != task.input) {
    for (const std::string& notice : item.input.decoded.notices) print_message(name_of(task) + ": " + notice);
  }
  if (!detection.notice.empty() && !gpu_gave_up_.exchange(true)) print_message(detection.notice);
  progress_.advance();
  if (page) return add_to_stack(item.index, std::move(page), std::move(json_line));
  finish(item.index, true, std::move(json_line));
}

std::vector<Deferred> BatchWork::take_deferred() { return std::exchange(deferred_, {}); }

void BatchWork::report(std::size_t index, const std::exception& error) {
  const auto* file_error = dynamic_cast<const io::FileError*>(&error);
  if (file_error != nullptr && file_error->disk_is_full() && disk_is_full_.exchange(true)) return;
  print_message(describe_failure(tasks_[index], error));
  ++failed_;
}

void BatchWork::abandon(std::size_t index) {
  progress_.advance();
  if (tasks_[index].stack_size > 0) return add_to_stack(index, std::nullopt, "");
  finish(index, false, "");
}

void BatchWork::add_to_stack(std::size_t index, std::optional<io::PackedTiffPage> page,
                             std::string json_line) {
  const Task& task = tasks_[index];
  const std::size_t first = index - task.stack_place;
  Stack stack;
  {
    const std::lock_guard lock(mutex_);
    Stack& growing = stacks_[first];
    growing.pages.resize(task.stack_size);
    growing.json_lines.resize(task.stack_size);
    growing.json_lines[task.stack_place] = std::move(json_line);
    growing.whole &= page.has_value();
    if (page) growing.pages[task.stack_place] = std::move(*page);
    if (++growing.arrived < task.stack_size) return;
    stack = std::move(stacks_.extract(first).mapped());
  }
  try {
    if (stack.whole) settings_.writer.write_stack(task.output, stack.pages, tasks_[first].page);
  } catch (const std::exception& error) {
    report(first, error);
    stack.whole = false;
  }
  for (std::size_t place = 0; place < task.stack_size; ++place)
    finish(first + place, stack.whole, stack.whole ? std::move(stack.json_lines[place]) : "");
}

void BatchWork::finish(std::size_t index, bool written, std::string json_line) {
  const std::lock_guard lock(mutex_);
  if (written) ++written_;
  if (!prints_json_) return;
  waiting_lines_.emplace(index, std::move(json_line));
  try {
    for (; const auto line = waiting_lines_.extract(next_line_); ++next_line_) {
      if (!line.mapped().empty()) print_line(line.mapped());
    }
  } catch (const io::FileError& error) {
    print_message(error.what());
    prints_json_ = false;
    ++failed_;
  }
}

}  // namespace aco_edges::cli
