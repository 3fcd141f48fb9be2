// --units and --pixel-size.
#pragma once

#include <optional>
#include <string>

#include "cli/command.hpp"
#include "io/read_image.hpp"
#include "io/world.hpp"

namespace aco_edges::cli {

class UnitFlags {
 public:
  void add_to(CLI::App& app);

  // Throws UsageError if the two disagree.
  void check() const;

  // The units of the input's vectors. A given size goes into its calibration too, and any doubt into its
  // notices. Throws ImageError if the world is asked for, and the file does not say where that is.
  io::World apply(io::Decoded& input, bool writes_vectors) const;

  // For the description in a file: a comment line, or nothing for pixels.
  [[nodiscard]] std::string text() const;

 private:
  std::string units_;  // Empty if not given.
  std::optional<Units> pixel_size_;
};

}  // namespace aco_edges::cli
