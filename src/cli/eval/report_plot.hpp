#pragma once

#include <span>
#include <string>
#include <vector>

#include "eval/benchmark.hpp"

namespace aco_edges::cli {

// Precision over recall as SVG, with lines of equal F and a dot at each curve's ODS.
std::string precision_recall_plot(std::span<const eval::Benchmark* const> benchmarks);

struct TimedScore {
  double milliseconds = 0;
  double score = 0;
  double deviation = 0;
  std::string label;
};

// The scores over a logarithmic time as SVG, with a bar for each deviation.
std::string quality_time_plot(const std::vector<std::vector<TimedScore>>& lines,
                              const std::string& score_name);

// A piece of either plot's line number `index`, as SVG, for a legend.
std::string line_sample(std::size_t index);

}  // namespace aco_edges::cli
