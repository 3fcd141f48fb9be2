// Reading, detecting and writing the tasks of a batch, and the account of how each went. For any number of
// threads.
#pragma once

#include <atomic>
#include <cstddef>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "cli/console.hpp"
#include "cli/detect/task_reader.hpp"

namespace aco_edges::cli {

// A task on its way.
struct Item {
  std::size_t index = 0;
  TaskInput input;
  std::optional<Detection> detection{};
};

// A task that was put off because it needs more memory than its thread may take.
struct Deferred {
  std::size_t index = 0;
  std::size_t bytes = 0;
};

// None of these throws for a task: a failure is reported, and what follows passes the task by.
class BatchWork {
 public:
  BatchWork(const std::vector<Task>& tasks, const DetectSettings& settings);

  // Empty if the task failed or was deferred, or if the disk is full.
  std::optional<Item> read(std::size_t index, std::size_t allowed_bytes);
  void detect(Detector& detector, Item& item);
  void detect(Detector& detector, std::vector<Item>& group);
  void write(Item& item);

  // Whether a result has told that "auto" left the GPU for the CPU.
  [[nodiscard]] bool gpu_gave_up() const { return gpu_gave_up_; }

  // For when no thread is at work.
  std::vector<Deferred> take_deferred();
  [[nodiscard]] std::size_t written() const { return written_; }
  [[nodiscard]] std::size_t failed() const { return failed_; }
  [[nodiscard]] bool disk_is_full() const { return disk_is_full_; }

 private:
  // The pages of one output, until all are there.
  struct Stack {
    std::vector<io::PackedTiffPage> pages;
    std::vector<std::string> json_lines;
    std::size_t arrived = 0;
    bool whole = true;
  };

  void report(std::size_t index, const std::exception& error);
  void abandon(std::size_t index);
  void add_to_stack(std::size_t index, std::optional<io::PackedTiffPage> page, std::string json_line);
  void finish(std::size_t index, bool written, std::string json_line);

  const std::vector<Task>& tasks_;
  const DetectSettings& settings_;
  const Outputs outputs_;
  TaskReader reader_;
  Progress progress_;
  std::mutex mutex_;
  std::vector<Deferred> deferred_;
  std::map<std::size_t, Stack> stacks_;               // By their first task.
  std::map<std::size_t, std::string> waiting_lines_;  // JSON goes out in the order of the tasks.
  std::size_t next_line_ = 0;
  std::size_t written_ = 0;
  std::atomic<std::size_t> failed_ = 0;
  bool prints_json_;
  std::mutex advice_mutex_;
  bool gave_advice_ = false;
  std::atomic<bool> gpu_gave_up_ = false;
  std::atomic<bool> disk_is_full_ = false;
};

}  // namespace aco_edges::cli
