#pragma once

#include <cstdint>

#include "cli/detect/map_file.hpp"
#include "detector/parameter_table.hpp"

namespace aco_edges::cli {

// What is the same for every task.
struct DetectSettings {
  Parameters parameters;
  MapWriter writer;
  std::uint64_t max_pixels = io::kDefaultMaxPixels;
  int channel = 0;
  bool json = false;
  std::vector<int> bands{};  // If these are three, `channel` is the first, and counts the pages.
  std::optional<Area> window{};

  // The JSON gives the length of centre lines, whatever is written.
  [[nodiscard]] Outputs outputs() const {
    Outputs wanted = writer.outputs();
    wanted.contours |= json && !wanted.strokes && finds_lines(parameters);
    return wanted;
  }
};

}  // namespace aco_edges::cli
