// tune --sweep: every combination of named values, with quality beside time.
#pragma once

#include <string>
#include <vector>

#include "cli/eval/set.hpp"
#include "cli/tune/checkpoint.hpp"

namespace aco_edges::cli {

struct SweepAxis {
  std::string name;
  std::vector<std::string> values;
};

// From "ants=256,1024". Throws UsageError.
SweepAxis parse_sweep_axis(const std::string& text);

std::vector<std::string> split_at_commas(const std::string& text);

// The name as the table spells it. Throws UsageError.
std::string parameter_named(const std::string& spelling);

// The last axis changes fastest. Throws ParameterError or UsageError.
std::vector<Parameters> combinations(const Parameters& base, const std::vector<SweepAxis>& axes);

// Prints a row for each candidate and returns the one with the best Evaluation::merit().
Parameters run_sweep(const EvalSet& set, const std::vector<Parameters>& candidates,
                     const std::vector<SweepAxis>& axes, bool json, Checkpoint& checkpoint);

}  // namespace aco_edges::cli
