// All that one run of eval scores.
#pragma once

#include <cstddef>
#include <vector>

#include "cli/eval/run.hpp"

namespace aco_edges::cli {

// A preset or a folder of maps, with what it is compared with. `Scored` is Method, and then Evaluation.
template <class Scored>
struct Lineup {
  struct Entry {
    Scored main;
    std::vector<Scored> other_seeds{};
    std::vector<std::size_t> baselines{};  // Places in the lineup's.
  };
  std::vector<Entry> entries;
  std::vector<Scored> baselines;
};

struct EvalResults : Lineup<Evaluation> {
  int nms_radius = 0;  // 0 without suppression.
  bool compares_presets = false;

  [[nodiscard]] bool holds_regions() const { return !entries.front().main.regions.empty(); }

  // The entries' own, then the baselines.
  [[nodiscard]] std::vector<const Evaluation*> methods() const {
    std::vector<const Evaluation*> all;
    all.reserve(entries.size() + baselines.size());
    for (const Entry& entry : entries) all.push_back(&entry.main);
    for (const Evaluation& baseline : baselines) all.push_back(&baseline);
    return all;
  }
};

}  // namespace aco_edges::cli
