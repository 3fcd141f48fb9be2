#include "cli/detect/stream.hpp"

#include <malloc.h>

#include <csignal>
#include <thread>

#include "aco_edges/errors.hpp"
#include "cli/channel.hpp"
#include "cli/detect/frame_writer.hpp"
#include "cli/detect/task_report.hpp"
#include "cli/text.hpp"

namespace aco_edges::cli {
namespace {

// The plan's tasks, or the frames of its one input.
class FrameSource {
 public:
  FrameSource(const Plan& plan, const DetectSettings& settings) : plan_(plan), reader_(settings) {
    if (plan.last_page == 0) return;
    const std::filesystem::path& input = plan.tasks.front().input;
    frames_ = io::is_pipe(input) ? io::open_pipe(input, settings.channel)
                                 : io::open_video(input, settings.max_pixels);
  }

  std::optional<StreamFrame> next() {
    if (is_done_ || (!frames_ && taken_ == plan_.tasks.size())) return std::nullopt;
    StreamFrame frame{plan_.tasks[frames_ ? 0 : taken_++]};
    try {
      if (!frames_) {
        frame.input = reader_.read(frame.task);
      } else if (!read_on(frame)) {
        return std::nullopt;
      }
    } catch (const std::exception& error) {
      frame.failure = describe_failure(frame.task, error);
    }
    return frame;
  }

  // After the last frame: throws FileError if more should have come.
  void finish() const {
    if (!frames_) return;
    const Task& task = plan_.tasks.front();
    if (const std::string notice = frames_->notice(); !notice.empty())
      print_message(name_of({task.input, 0, {}}) + ": " + notice);
    if (page_ < plan_.last_page) frames_->require_all();
    if (page_ < task.page) {
      throw io::FileError(name_of({task.input, 0, {}}),
                          "has no page " + std::to_string(task.page) + ", only " + std::to_string(page_));
    }
  }

  void stop() {
    if (frames_) frames_->stop();
  }

  [[nodiscard]] double rate() const { return frames_ ? frames_->rate() : 0; }

 private:
  bool read_on(StreamFrame& frame) {
    const int first = frame.task.page;
    while (true) {
      frame.task.page = ++page_;
      is_done_ = page_ == plan_.last_page;
      std::optional<io::PageOfFile> found;
      try {
        found = frames_->next();
      } catch (const io::FileError&) {
        if (page_ < first) continue;
        throw;
      }
      if (!found) {
        --page_;
        return false;
      }
      if (page_ < first) continue;
      frame.input = reader_.read(frame.task, *found);
      return true;
    }
  }

  const Plan& plan_;
  TaskReader reader_;
  std::unique_ptr<io::Frames> frames_;
  std::size_t taken_ = 0;
  int page_ = 0;
  bool is_done_ = false;
};

class FrameDetector {
 public:
  FrameDetector(const DetectSettings& settings, const Carry& carry, const DeviceOptions& device)
      : outputs_(settings.outputs()), stream_(settings.parameters, carry, device) {}

  void detect(StreamFrame& frame) {
    if (!frame.input) return;
    // The pages of another file are another scene. Files of one page each are taken as frames.
    if (frame.task.shares_input && frame.task.input != std::exchange(input_, frame.task.input))
      stream_.restart();
    try {
      frame.detection =
          stream_.detect_all(frame.input->decoded.image.view(), outputs_, frame.input->detect_options());
    } catch (const ImageError& error) {
      frame.failure = describe_failure(frame.task, error);
    }
  }

 private:
  Outputs outputs_;
  Stream stream_;
  std::filesystem::path input_;
};

// One thread reads the next frame, and another writes the last, while this one detects.
void run_overlapped(FrameSource& source, FrameDetector& detector, FrameWriter& writer) {
  Channel<StreamFrame> read;
  Channel<StreamFrame> detected;
  std::exception_ptr failures[2];
  const auto guarded = [&](std::exception_ptr& failure, const auto& work) {
    try {
      work();
    } catch (...) {
      failure = std::current_exception();
    }
    source.stop();
    read.close();
    detected.close();
  };
  std::thread reading([&] {
    while (std::optional<StreamFrame> frame = source.next()) {
      if (!read.send(std::move(*frame))) break;
    }
    read.close();
  });
  std::thread writing([&] {
    guarded(failures[0], [&] {
      while (std::optional<StreamFrame> frame = detected.receive()) writer.write(*frame);
    });
  });
  guarded(failures[1], [&] {
    while (std::optional<StreamFrame> frame = read.receive()) {
      detector.detect(*frame);
      if (!detected.send(std::move(*frame))) break;
    }
  });
  reading.join();
  writing.join();
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace

int run_stream(const Plan& plan, const DetectSettings& settings, DeviceOptions device, const Carry& carry) {
  constexpr int kThreadsForFiles = 2;
  constexpr std::size_t kUsualFrames = 1000;
  // Each frame takes the last one's memory. Fresh pages would cost more than a GPU's detection.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 128 << 20);
  const bool overlaps = device.threads > 2 * kThreadsForFiles;
  if (overlaps) device.threads -= kThreadsForFiles;
  device.expected_images = plan.last_page == 0 ? plan.tasks.size() : kUsualFrames;
  FrameDetector detector(settings, carry, device);
  bool is_whole = report_plan(plan);
  if (plan.tasks.empty()) return is_whole ? 0 : 1;
  prepare_outputs(plan);
  FrameSource source(plan, settings);
  FrameWriter writer(plan, settings, source.rate());
  std::signal(SIGPIPE, SIG_IGN);
  try {
    if (overlaps) run_overlapped(source, detector, writer);
    for (std::optional<StreamFrame> frame; !overlaps && (frame = source.next());) {
      detector.detect(*frame);
      writer.write(*frame);
    }
    writer.finish();
  } catch (const io::FileError& error) {
    if (error.reader_has_gone()) return 0;
    throw;
  }
  source.finish();
  is_whole &= writer.failed() == 0;
  if (!io::is_stdio(plan.tasks.front().output) && writer.written() + writer.failed() > 1) {
    print_message(count_of(writer.written(), "image") + " written" +
                  (writer.failed() > 0 ? ", " + std::to_string(writer.failed()) + " failed" : ""));
  }
  return is_whole ? 0 : 1;
}

}  // namespace aco_edges::cli
