// --sweep, of detect and of tune: every combination of named values.
#pragma once

#include <string>
#include <vector>

#include "cli/console.hpp"
#include "cli/detector_flags.hpp"

namespace aco_edges::cli {

std::vector<std::string> split_at_commas(const std::string& text);

// The name as the table spells it. Throws UsageError.
std::string parameter_named(const std::string& spelling);

class Sweep {
 public:
  void add_to(CLI::App& app, const std::string& help);

  [[nodiscard]] bool empty() const { return axes_.empty(); }

  // The last axis changes fastest. Without any, the flags' own parameters alone. Throws ParameterError, or
  // UsageError for more than `most`.
  [[nodiscard]] std::vector<Parameters> combinations(const DetectorFlags& flags, std::size_t most) const;

  [[nodiscard]] std::size_t last_axis_size() const { return axes_.back().values.size(); }

  // Of the axes, and what a combination has on each.
  [[nodiscard]] std::vector<std::string> names() const;
  [[nodiscard]] std::vector<std::string> values_of(const Parameters& parameters) const;
  [[nodiscard]] Json json_of(const Parameters& parameters) const;
  [[nodiscard]] std::vector<std::string> labels_of(const Parameters& parameters) const;  // "ants=16".

 private:
  struct Axis {
    std::string name;  // Of a parameter, or "preset".
    std::vector<std::string> values;
  };

  void add_axis(const std::string& text);

  std::vector<Axis> axes_;
};

}  // namespace aco_edges::cli
