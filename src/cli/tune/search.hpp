// The search behind tune. It knows parameters and scores, and nothing of images.
#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <vector>

#include "aco_edges/parameters.hpp"

namespace aco_edges::cli {

// Trials or seconds; the other is 0.
struct Budget {
  int trials = 0;
  double seconds = 0;
};

struct Objectives {
  struct Graded {
    double ods = 0;
    double threshold = 0;
  };
  std::function<Graded(const Parameters&)> graded;    // Empty for regions,
  std::function<double(const Parameters&)> binary_f;  // whose score this is then.
  // After each trial, with the share of the budget that is spent.
  std::function<void(double)> on_trial = [](double) {};
  // After the first trial, and whenever a trial does better.
  std::function<void(const Parameters&)> on_best = [](const Parameters&) {};
};

struct SearchResult {
  Parameters best;
  int trials = 0;
};

// First raises the ODS, from `start` or the preset's own values, whichever is better. Then raises the binary
// maps' F with the threshold and whatever else the ODS is blind to. Leaves alone the parameters in `kept`.
// For regions the threshold goes first, and then all parameters together.
SearchResult search_parameters(const Parameters& start, const std::vector<std::string>& kept,
                               const Objectives& objectives, const Budget& budget);

}  // namespace aco_edges::cli
