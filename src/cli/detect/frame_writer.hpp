// The maps of a stream, in their order: into files of their own, one stack, a movie, or a pipe.
#pragma once

#include "cli/console.hpp"
#include "cli/detect/task_reader.hpp"
#include "io/video/movie.hpp"

namespace aco_edges::cli {

struct StreamFrame {
  Task task;
  std::optional<TaskInput> input{};
  std::optional<Detection> detection{};
  std::string failure{};  // Why there is no detection.
};

// A frame that failed is reported and passed by. A failure to write throws FileError, and ends the stream.
class FrameWriter {
 public:
  FrameWriter(const Plan& plan, const DetectSettings& settings, double rate);

  void write(StreamFrame& frame);
  void finish();

  [[nodiscard]] std::size_t written() const { return written_; }
  [[nodiscard]] std::size_t failed() const { return failed_; }

 private:
  [[nodiscard]] bool numbers_files() const {
    return plan_.last_page > 0 && plan_.makes_folders && !plan_.stacks;
  }
  [[nodiscard]] std::filesystem::path numbered(int page, std::size_t digits) const;
  void store(const StreamFrame& frame);
  void end_stack();
  void renumber() const;

  const Plan& plan_;
  const DetectSettings& settings_;
  std::optional<Progress> progress_;
  std::optional<io::Movie> movie_;
  std::optional<io::OutputFile> pipe_;
  std::optional<Task> stack_task_;  // Of its first page.
  std::vector<io::PackedTiffPage> stack_;
  bool stack_is_whole_ = true;
  std::vector<int> failed_pages_;
  int last_page_ = 0;
  std::size_t written_ = 0;
  std::size_t failed_ = 0;
  bool gave_advice_ = false;
};

}  // namespace aco_edges::cli
