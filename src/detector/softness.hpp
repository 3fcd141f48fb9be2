// How blurred an image's sharpest edges are, from a few of its rows and columns.
#pragma once

#include "aco_edges/image.hpp"

namespace aco_edges {

struct Softness {
  int width = 0;  // In pixels: about twice a Gaussian's deviation, and at least 3. It is 0 for mere shading.
  int x = 0;      // Of the steepest place at that width.
  int y = 0;
};

// The image is in host memory, with every stride resolved.
Softness measure_softness(const ImageView& image);

}  // namespace aco_edges
