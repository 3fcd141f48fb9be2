// What the stages measure over the whole image. All else that they read is near the pixel; see
// method/reach.hpp.
#pragma once

#include "core/portable.hpp"

namespace aco_edges {

// level = (sample - low) x gain, unless the samples are labels.
struct ValueRange {
  double low = 0;
  double gain = 0;
  int byte_gain = 0;  // The gain again, for bytes that are not clipped.
  int labels = 0;
};

struct Exposure {
  float gain;       // Brings the image to the usual brightness.
  float seam_step;  // At the seams of a JPEG's blocks, as a share of white.
};

// Of the texture and the two kinds of busyness, in fixed point so that their order cannot matter.
struct TextureSums {
  static constexpr int kCount = 3;
  static constexpr float kUnit = 0x1p20F;
  u64 sums[kCount];
  int pixels;
};

struct ImageContrast {
  float usual;  // Of the image's clear edges; it lets a faint image be seen.
  float noise;  // What a gradient must be measured against, at least.
};

// For each of red, green and blue: the brightest block's level, and white less the darkest one's.
struct ColourExtremes {
  u32 brightest[3];
  u32 darkest[3];
};

// A heuristic takes only those that it needs.
struct Measures : ValueRange, Exposure, TextureSums, ImageContrast, ColourExtremes {};

}  // namespace aco_edges
