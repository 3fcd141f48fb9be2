// tune --sweep: the quality and the time of every combination.
#pragma once

#include <string>
#include <vector>

#include "cli/eval/results.hpp"
#include "cli/sweep.hpp"
#include "cli/table.hpp"
#include "cli/tune/checkpoint.hpp"

namespace aco_edges::cli {

// One combination, under each seed.
struct Swept {
  Parameters parameters;
  EvalResults::Entry runs;
  double merit = 0;  // These three are over the seeds.
  double deviation = 0;
  double milliseconds = 0;
};

// With `json`, prints a line as each combination is done.
std::vector<Swept> run_sweep(const EvalSet& set, const Sweep& sweep,
                             const std::vector<Parameters>& candidates, int seeds, bool json,
                             Checkpoint& checkpoint);

const Swept& best_of(const std::vector<Swept>& all);

// A row for each combination, with the means over the seeds.
Table sweep_table(const Sweep& sweep, const std::vector<Swept>& all);

// A row for each combination and seed.
std::string sweep_csv(const Sweep& sweep, const std::vector<Swept>& all);

// One page that needs no other file.
std::string sweep_report(const EvalSet& set, const Sweep& sweep, const std::vector<Swept>& all);

}  // namespace aco_edges::cli
