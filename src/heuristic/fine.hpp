// The fine heuristic: the colour gradient, against the contrast that its surroundings make usual, and
// favouring gradients whose neighbours point the same way.
#pragma once

#include "heuristic/blur.hpp"
#include "heuristic/exposure.hpp"
#include "heuristic/gradients.hpp"
#include "heuristic/resizing.hpp"

namespace aco_edges {

ACO_RULE Tensor fine_tensor(const ColourPlanes& smooth, int x, int y) {
  const Tensor chroma =
      chroma_tensor(sobel_gradient(smooth.red_green, x, y), sobel_gradient(smooth.yellow_blue, x, y));
  return tensor_of(sobel_gradient(smooth.luma, x, y)).plus(chroma, 0.5F);
}

// The tensor's three parts and the gradient, at half the resolution.
struct HalveTensor {
  static constexpr int kRun = 32;
  ColourPlanes smooth;
  Stack<3> tensors;
  Plane<float> gradient;

  ACO_RULE void operator()(int x, int y) const {
    Tensor mean;
    ACO_UNROLL
    for (int corner = 0; corner < 4; ++corner) {
      mean = mean.plus(fine_tensor(smooth, 2 * x + (corner & 1), 2 * y + (corner >> 1)), 0.25F);
    }
    tensors[0](x, y) = mean.energy;
    tensors[1](x, y) = mean.cosine;
    tensors[2](x, y) = mean.sine;
    gradient(x, y) = sqrtf(mean.energy);
  }
};

// Eight bins to an octave, from 2^-14 to 1.
inline constexpr int kGradientBins = 112;

struct CountGradients {
  Plane<float> gradient;
  int spacing;
  Buffer<u32> histogram;

  ACO_RULE void operator()(int column, int row) const {
    // Each row is shifted, so that a regular pattern cannot hide between the samples.
    const int x = smaller(column * spacing + row % spacing, gradient.width - 1);
    const float octaves = log2_of(gradient(x, row * spacing) + 0x1p-14F) + 14;
    atomic_add(histogram[smaller(static_cast<int>(octaves * 8), kGradientBins - 1)], 1U);
  }
};

struct MeasureContrast {
  Buffer<u32> histogram;
  int samples;
  Buffer<Exposure> exposure;
  Buffer<ImageContrast> contrast;

  [[nodiscard]] ACO_RULE float quantile(float share) const {
    const float rank = share * static_cast<float>(samples);
    u32 seen = 0;
    int bin = 0;
    for (int index = 0; index < kGradientBins; ++index) {
      seen += histogram[index];
      bin += static_cast<float>(seen) < rank ? 1 : 0;
    }
    return exp2_of((static_cast<float>(bin) + 0.5F) / 8 - 14);
  }

  ACO_RULE void operator()(int /*item*/) const {
    // The lower quartile is noise even in a busy image. The lower bound on `usual` is the absolute
    // part. The upper one on `noise` is more than noise can reach, and keeps a page full of stripes.
    const float usual = clamped(0.5F * quantile(0.99F), 0.007F, 0.04F / exposure->gain);
    // The seams of a JPEG's blocks are noise too. Their gradient is a third of their step.
    *contrast = {usual, larger(smaller(10 * quantile(0.25F), 0.3F), 3 * exposure->seam_step)};
  }
};

// What a gradient is multiplied by. Coherence is 1 along a straight edge and 0 where directions cancel.
struct FineGain {
  static constexpr int kRun = 16;
  static constexpr float kCoherenceShare = 0.65F;
  Stack<3> tensors;
  Plane<float> surround;
  Buffer<ImageContrast> contrast;
  Plane<float> gain;

  ACO_RULE void operator()(int x, int y) const {
    const float agreed = sqrtf(squared(blur3(tensors[1], x, y)) + squared(blur3(tensors[2], x, y)));
    const float coherence = agreed / (blur3(tensors[0], x, y) + 1e-9F);
    gain(x, y) = (1 - kCoherenceShare * (1 - coherence)) /
                 larger(2 * surround(x, y) + contrast->usual, contrast->noise);
  }
};

struct FineHeuristic {
  static constexpr int kRun = 64;
  ColourPlanes smooth;
  Plane<float> gain;
  Heuristic out;

  ACO_RULE void operator()(int half_x, int side, int y) const {
    const int x = 2 * half_x + side;
    const Tensor tensor = fine_tensor(smooth, x, y);
    const float ratio = sqrtf(tensor.energy) * doubled(gain, half_x, side, y);
    out.eta(x, y) = ratio / (1 + ratio);
    out.normal(x, y) = normal_of(tensor.cosine, tensor.sine);
  }
};

template <Executor E>
Buffer<ImageContrast> measure_contrast(E& executor, const Plane<float>& gradient,
                                       const Buffer<Exposure>& exposure) {
  constexpr i64 kMostSamples = 16384;
  int spacing = 1;
  const auto columns = [&] { return divide_up(gradient.width, spacing); };
  const auto rows = [&] { return divide_up(gradient.height, spacing); };
  while (i64{columns()} * rows() > kMostSamples) ++spacing;
  const auto histogram = filled_buffer(executor, kGradientBins, 0U);
  const auto contrast = executor.template buffer<ImageContrast>(1);
  executor.for_each_item(columns(), rows(), CountGradients{gradient, spacing, histogram});
  executor.for_each_item(1, MeasureContrast{histogram, columns() * rows(), exposure, contrast});
  return contrast;
}

struct FineRecipe {
  // The constants were chosen on 14 images of UDED.
  static HeuristicInfo info() {
    return {.name = "fine",
            .reach = 3 + down_and_up_reach(16),  // The blur and a gradient, then the surround.
            .colony = {.eta_power = 0.13F, .selectivity = 12, .straightness = 1, .least_worth = 0.002F},
            .contours = {.saturation = 0.02F,
                         .borrowing = 12,
                         .eta_exponent = 0.5F,
                         .clear_share = 1,
                         .clear_power = 1,
                         .full_reach = 1.6F},
            .threshold = 0.195,
            .threshold_without_ants = 0.21,
            .regions = {.least_wall = 0.08F, .least_placed = 0.2F, .threshold = 0.2F},
            .regions_without_ants = {.least_wall = 0.1F, .least_placed = 0.21F, .threshold = 0.21F}};
  }

  template <Executor E>
  static void find(E& executor, const HeuristicInput& in, const Heuristic& out) {
    const ColourPlanes smooth = smoothed(executor, in.colours);
    const auto gradient = executor.template plane<float>(half_of(out.eta.width), half_of(out.eta.height));
    const auto tensors = executor.template stack<3>(gradient.width, gradient.height);
    for_plane(executor, gradient, HalveTensor{smooth, tensors, gradient});
    executor.extend(gradient);
    extend_stack(executor, tensors);

    const auto contrast = given_or_measured<ImageContrast>(executor, in.request, in.run, [&] {
      return measure_contrast(executor, gradient, exposure_of(executor, in));
    });
    const auto gain = executor.template plane_like<float>(gradient);
    for_plane(executor, gain, FineGain{tensors, surround_of(executor, gradient, 3), contrast, gain});
    executor.extend(gain);
    for_pixel_pairs(executor, out.eta, FineHeuristic{smooth, gain, out});
  }
};

}  // namespace aco_edges
