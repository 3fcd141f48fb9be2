// Brightness, colour and busyness at half, a quarter, an eighth and a sixteenth of the resolution.
#pragma once

#include "heuristic/gradients.hpp"
#include "heuristic/resizing.hpp"

namespace aco_edges {

inline constexpr int kLevels = 4;

enum Channel {
  kLuma,
  kRedGreen,
  kYellowBlue,
  kTexture,
  kLumaBusyness,
  kChromaBusyness,
  kGrainCosine,
  kGrainSine,
  kChannels
};

inline constexpr float kChromaWeight = 3;

// Contrasts are compared by their ratios. The floor is about the gradient of a one-level step.
ACO_RULE float log_contrast(float contrast) { return log2_of(contrast + 0.002F); }

// Both are in the squares of central_difference()'s units.
ACO_RULE Tensor luma_tensor(const ColourPlanes& smooth, int half_x, int side, int y) {
  return tensor_of(central_difference<1>(smooth.luma, half_x, side, y));
}

template <int kReach>
ACO_RULE Tensor chroma_tensor(const ColourPlanes& smooth, int half_x, int side, int y) {
  return chroma_tensor(central_difference<kReach>(smooth.red_green, half_x, side, y),
                       central_difference<kReach>(smooth.yellow_blue, half_x, side, y));
}

// Busyness is the mean gradient, and grain as much of it as points one way, at twice its angle. Texture is
// the logarithm of the detail that the blur removed.
struct FirstLevel {
  static constexpr int kRun = 32;
  Plane<i16> luma;
  ColourPlanes smooth;
  Buffer<Exposure> exposure;
  Stack<kChannels> out;

  ACO_RULE void operator()(int x, int y) const {
    int sums[4] = {};
    Tensor of_luma;
    Tensor of_chroma;
    ACO_UNROLL
    for (int corner = 0; corner < 4; ++corner) {
      const int fine_x = 2 * x + (corner & 1);
      const int fine_y = 2 * y + (corner >> 1);
      const int blurred = smooth.luma.near(fine_x, fine_y);
      const int detail = luma.near(fine_x, fine_y) - blurred;
      sums[kLuma] += blurred;
      sums[kRedGreen] += smooth.red_green.near(fine_x, fine_y);
      sums[kYellowBlue] += smooth.yellow_blue.near(fine_x, fine_y);
      sums[kTexture] += abs(detail);
      of_luma = of_luma.plus(luma_tensor(smooth, x, corner & 1, fine_y), 1);
      of_chroma = of_chroma.plus(chroma_tensor<1>(smooth, x, corner & 1, fine_y), 1);
    }
    const float gain = exposure->gain;
    const float mean = gain * (0.25F / kWhite);
    ACO_UNROLL
    for (int colour = kLuma; colour <= kYellowBlue; ++colour) {
      out[colour](x, y) = static_cast<float>(sums[colour]) * mean;
    }
    out[kTexture](x, y) = 0.07F * log2_of(static_cast<float>(sums[kTexture]) * mean + 0.004F);
    const float unit = gain * (kDifferenceUnit / 2);
    out[kLumaBusyness](x, y) = unit * sqrtf(of_luma.energy);
    out[kChromaBusyness](x, y) = unit * sqrtf(of_chroma.energy);
    const Tensor both = of_luma.plus(of_chroma, kChromaWeight);
    const float to_grain = unit / sqrtf(both.energy + 1);
    out[kGrainCosine](x, y) = to_grain * both.cosine;
    out[kGrainSine](x, y) = to_grain * both.sine;
  }
};

// An item's row counts through the channels, which gives a GPU more threads on the small levels.
struct NextLevel {
  static constexpr int kRun = 16;
  Stack<kChannels> in;
  Stack<kChannels> out;

  ACO_RULE void operator()(int x, int row) const {
    const int channel = row % kChannels;
    const int y = row / kChannels;
    out[channel](x, y) = reduced(in[channel], x, y);
  }
};

}  // namespace aco_edges
