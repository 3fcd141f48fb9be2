#pragma once

#include "core/arithmetic.hpp"
#include "heuristic/settings.hpp"

namespace aco_edges {

// What a border takes the mean of. In a plain mean of strengths, its two ends would make a border of any
// short way across the open ground between two objects.
ACO_RULE float weight_of(float strength) { return sqrtf(sqrtf(larger(strength, 0.0F))); }

struct RegionSettings : RegionTuning {
  // Both are in pixels of the image. The borders of a region of `half_area` count half.
  int min_area = 0;
  int half_area = 0;
  bool merges = true;
  // Objects leave out the ground, which takes those that are too small or less sure than this.
  bool are_objects = false;
  float least_confidence = 0;
};

}  // namespace aco_edges
