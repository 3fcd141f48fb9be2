#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <mutex>

#include "cli/detect/plan.hpp"
#include "cli/detect/settings.hpp"

namespace aco_edges::cli {

struct TaskInput {
  io::Decoded decoded;
  std::optional<io::Image> heuristic_map{};
  io::World world{};

  [[nodiscard]] DetectOptions detect_options() const {
    return {.heuristic_map = heuristic_map ? std::optional(heuristic_map->view()) : std::nullopt};
  }
};

// For any number of threads. Keeps the latest stacks open, so that a page costs the same in a long one.
class TaskReader {
 public:
  explicit TaskReader(const DetectSettings& settings) : settings_(settings) {}

  // `accepts` is ReadOptions's. Throws FileError, or ImageError for units that the file does not have.
  TaskInput read(const Task& task, const std::function<bool(const io::StoredSize&)>& accepts = {});

 private:
  using OpenFile = std::shared_ptr<const io::ImageFile>;
  OpenFile open(const std::filesystem::path& path, bool keep);
  io::Image read_heuristic_map(const Task& task, const io::ImageFile& images);

  const DetectSettings& settings_;
  std::mutex mutex_;
  std::deque<std::pair<std::filesystem::path, OpenFile>> kept_;
};

}  // namespace aco_edges::cli
