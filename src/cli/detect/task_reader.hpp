#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <mutex>

#include "cli/detect/plan.hpp"
#include "cli/detect/settings.hpp"
#include "io/frames.hpp"
#include "io/windows.hpp"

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

  // The same for a frame that has come already.
  TaskInput read(const Task& task, const io::PageOfFile& frame,
                 const std::function<bool(const io::StoredSize&)>& accepts = {});

  // The steps of that, for a page that is read in parts.
  std::unique_ptr<io::Windows> open_windows(const Task& task);
  [[nodiscard]] TaskInput with_world(io::Decoded decoded) const;

 private:
  using OpenFile = std::shared_ptr<const io::ImageFile>;
  OpenFile open(const std::filesystem::path& path, bool keep);
  io::PageOfFile open_page(const Task& task);
  [[nodiscard]] io::Decoded decode(const io::PageOfFile& frame,
                                   const std::function<bool(const io::StoredSize&)>& accepts,
                                   const std::optional<Area>& window) const;
  [[nodiscard]] std::unique_ptr<io::Windows> windows_of(const io::PageOfFile& frame) const;
  io::Image read_heuristic_map(const Task& task, const io::ImageFile& images);

  const DetectSettings& settings_;
  std::mutex mutex_;
  std::deque<std::pair<std::filesystem::path, OpenFile>> kept_;
};

}  // namespace aco_edges::cli
