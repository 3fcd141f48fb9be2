// Keeps the best parameters so far in the output file, so that an interrupted run does not lose them.
#pragma once

#include <filesystem>
#include <string>
#include <utility>

#include "aco_edges/parameters.hpp"
#include "cli/parameter_file.hpp"
#include "io/files.hpp"

namespace aco_edges::cli {

class Checkpoint {
 public:
  // An earlier file stays until something beats `start`. An empty path, a pipe or a device gets no saves.
  Checkpoint(std::filesystem::path path, const Parameters& start) : path_(std::move(path)) {
    std::error_code ignored;
    if (!std::filesystem::exists(path_, ignored)) return;
    saved_ = to_toml(start);
    if (!std::filesystem::is_regular_file(path_, ignored)) path_.clear();
  }

  void save(const Parameters& best) {
    const std::string text = to_toml(best);
    if (path_.empty() || std::exchange(saved_, text) == text) return;
    io::write_file(path_, "# The best so far: tune had not finished.\n" + text, io::Writing::draft);
  }

 private:
  std::filesystem::path path_;
  std::string saved_;
};

}  // namespace aco_edges::cli
