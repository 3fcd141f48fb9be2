#pragma once

#include "heuristic/settings.hpp"

namespace aco_edges {

// What a contour's points are put on: a step or a line in the image, or the heuristic's own crest.
enum class Placement { step, line, crest };

struct ContourSettings : ContourTuning {
  Placement placement = Placement::step;
  Ink ink = Ink::dark;  // Of a line.
  float threshold = 0;
  float hysteresis = 0;
  int gap = 0;
  int min_length = 0;
};

}  // namespace aco_edges
