#include "cli/detect/frame_writer.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/detect/task_report.hpp"

namespace aco_edges::cli {
namespace {

constexpr std::size_t kLeastDigits = 3;

}  // namespace

FrameWriter::FrameWriter(const Plan& plan, const DetectSettings& settings, double rate)
    : plan_(plan), settings_(settings) {
  const std::filesystem::path& output = plan.tasks.front().output;
  if (plan.is_movie) {
    movie_.emplace(output, rate);
  } else if (!plan.makes_folders && !plan.stacks) {
    pipe_.emplace(output, io::Lasting::long_time);
  }
  if (plan.last_page == 0) progress_.emplace("detect", plan.tasks.size());
}

// With 0 digits, the name has no number.
std::filesystem::path FrameWriter::numbered(int page, std::size_t digits) const {
  const std::string plain = plan_.tasks.front().output;
  if (digits == 0) return plain;
  return fmt::format("{}-p{:0{}}{}", plain.substr(0, plain.size() - plan_.ending.size()), page, digits,
                     plan_.ending);
}

void FrameWriter::store(const StreamFrame& frame) {
  const MapWriter& writer = settings_.writer;
  const auto& [decoded, map, world] = *frame.input;
  const Detection& detection = *frame.detection;
  if (plan_.stacks) return stack_.push_back(writer.pack(decoded, detection));
  if (movie_) {
    writer.with_pixels(decoded.image, detection, [&](const ImageView& pixels) { movie_->add(pixels); });
  } else if (pipe_) {
    writer.write(*pipe_, decoded, world, detection);
  } else {
    if (numbers_files()) spare_original(plan_, frame.task.output);
    writer.write(frame.task.output, decoded, world, detection);
  }
  ++written_;
}

void FrameWriter::write(StreamFrame& frame) {
  Task& task = frame.task;
  if (progress_) progress_->advance();
  if (stack_task_ && stack_task_->output != task.output) end_stack();
  if (plan_.stacks && !stack_task_) stack_task_ = task;
  if (numbers_files()) task.output = numbered(task.page, kLeastDigits);
  last_page_ = task.page;
  if (!frame.detection) {
    print_message(frame.failure);
    stack_is_whole_ = false;
    failed_pages_.push_back(task.page);
    ++failed_;
    return;
  }
  const TaskInput& input = *frame.input;
  settings_.writer.finish(*frame.detection, input.world);
  store(frame);
  if (settings_.json) print_line(json_text(to_json(task, settings_, input.world, *frame.detection)));
  // What holds for one page of a file holds for the others.
  if (!task.shares_input || written_ + stack_.size() == 1) {
    for (const std::string& notice : input.decoded.notices) print_message(name_of(task) + ": " + notice);
  }
  if (!frame.detection->notice.empty()) print_message(frame.detection->notice);
  // Looking into a blank frame takes many times as long as a frame, and a video may have thousands.
  if (!std::exchange(gave_advice_, true))
    explain_if_blank(task, input, settings_.parameters, *frame.detection);
}

void FrameWriter::end_stack() {
  if (std::exchange(stack_is_whole_, true)) {
    settings_.writer.write_stack(stack_task_->output, stack_, stack_task_->page);
    written_ += stack_.size();
  }
  stack_.clear();
  stack_task_.reset();
}

// Numbers of one length sort well, and a lone image needs none. That is known only now.
void FrameWriter::renumber() const {
  const std::size_t digits = last_page_ == 1 ? 0 : std::max(std::to_string(last_page_).size(), kLeastDigits);
  if (digits == kLeastDigits || settings_.json) return;
  for (int page = plan_.tasks.front().page; page <= last_page_; ++page) {
    const std::filesystem::path from = numbered(page, kLeastDigits), to = numbered(page, digits);
    if (from == to || std::ranges::binary_search(failed_pages_, page)) continue;
    spare_original(plan_, to);
    io::rename_result(from, to);
  }
}

void FrameWriter::finish() {
  progress_.reset();
  if (stack_task_) end_stack();
  if (movie_ && written_ > 0) movie_->finish();
  if (pipe_ && written_ > 0) pipe_->commit();
  if (numbers_files()) renumber();
}

}  // namespace aco_edges::cli
