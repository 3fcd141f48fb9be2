// Scores one method on a whole set.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/console.hpp"
#include "cli/eval/method.hpp"
#include "cli/eval/set.hpp"
#include "eval/benchmark.hpp"
#include "eval/region_counts.hpp"

namespace aco_edges::cli {

struct Evaluation {
  Method method;
  std::vector<eval::Curve> curves;          // For each sample; empty without graded maps,
  eval::Benchmark benchmark;                // as this is then.
  std::optional<eval::Counts> binary;       // Summed over the samples.
  std::vector<io::Polarity> polarities;     // Of each sample's map.
  std::optional<double> milliseconds;       // The median,
  std::string device;                       // and where it ran.
  std::string note;                         // The best threshold in the method's own terms.
  std::vector<eval::RegionCounts> regions;  // For each sample, if regions are scored,
  eval::RegionCounts all_regions;           // and their sum.

  // What tune raises: the ODS, or the regions' own.
  [[nodiscard]] double merit() const;
  [[nodiscard]] std::string merit_name() const;
};

// One for each sample; for each threshold too, if the size or the tolerance makes a sample take seconds.
std::size_t progress_steps(const EvalSet& set);

// Advances `progress`, if there is one, by progress_steps(). Throws FileError.
Evaluation evaluate(const EvalSet& set, const Method& method, Progress* progress = nullptr);

}  // namespace aco_edges::cli
