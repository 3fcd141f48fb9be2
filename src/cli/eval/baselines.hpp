// What our detector has to beat.
#pragma once

#include <vector>

#include "cli/eval/method.hpp"

namespace aco_edges::cli {

struct BaselineOptions {
  int thresholds = 0;
  double canny_blur = 0;
  bool has_heuristic_maps = false;
  bool names_presets = false;  // Several are scored.
  bool rivals_only = false;    // Only the classic method for the preset's job, which every report shows.
  Wanted wanted = Wanted::both;
  bool has_ground = false;  // The references are objects, and do not cover the images.
};

// Those for one preset. Two with the same name are the same.
std::vector<Method> baseline_methods(const Parameters& parameters, const BaselineOptions& options);

}  // namespace aco_edges::cli
