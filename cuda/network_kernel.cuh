// One layer of the network on the tensor cores.
//
// A row of a tensor is [group of 32 channels][pixel][channel]. A warp computes one group of 16 columns by
// kRows rows. Its lane 4g + t holds channels 8t to 8t + 7 of columns g and g + 8, of the input and of the
// output alike: a sum does not mind the order of its terms, and the packed weights order the outputs to
// match. So every access is 256 bytes in a row, and operands go from the cache to registers without shared
// memory.
#pragma once

#include "cuda/dependent_launch.cuh"
#include "network/packing.hpp"
#include "network/pass.hpp"

namespace aco_edges::cuda {

inline constexpr int kWarpLanes = 32;
inline constexpr int kWarpColumns = 16;
inline constexpr int kMostLayerWarps = 8;
inline constexpr int kLaneChannels = 8;
inline constexpr int kLanesInPixel = network::kGroupChannels / kLaneChannels;

// sums += inputs x filters, for 16 pixels, 32 inputs and 8 outputs. `near` is column g and `far` g + 8.
__device__ __forceinline__ void multiply_add(int (&sums)[4], uint2 near, uint2 far, uint2 filters) {
#if __CUDA_ARCH__ >= 800
  asm("mma.sync.aligned.m16n8k32.row.col.s32.u8.s8.s32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
      : "+r"(sums[0]), "+r"(sums[1]), "+r"(sums[2]), "+r"(sums[3])
      : "r"(near.x), "r"(far.x), "r"(near.y), "r"(far.y), "r"(filters.x), "r"(filters.y));
#else
  const auto quarter = [](int& first, int& second, u32 inputs, u32 weights) {
    asm("mma.sync.aligned.m8n8k16.row.col.s32.u8.s8.s32 {%0,%1}, {%2}, {%3}, {%0,%1};"
        : "+r"(first), "+r"(second)
        : "r"(inputs), "r"(weights));
  };
  quarter(sums[0], sums[1], near.x, filters.x);
  quarter(sums[2], sums[3], far.x, filters.x);
  quarter(sums[0], sums[1], near.y, filters.y);
  quarter(sums[2], sums[3], far.y, filters.y);
#endif
}

// One lane's part of a warp's tile.
template <int kKernel, int kRows>
class LayerTile {
 public:
  static constexpr int kTaps = kKernel == 4 ? 2 : kKernel * kKernel;
  static constexpr int kSums = 16 * kRows;

  // One input group's weights for each tap and each eighth of the outputs.
  struct Filters {
    uint4 halves[kTaps][2];
  };

  __device__ LayerTile(const network::Pass& pass, int tile) : pass_(pass) {
    const int columns = divide_up(pass.output.width, kWarpColumns);
    left_ = tile % columns * kWarpColumns + threadIdx.x / kLanesInPixel;
    top_ = pass.first_row + tile / columns * kRows;
  }

  [[nodiscard]] __device__ int input_groups() const {
    return kKernel == 4 ? 1 : pass_.input.channels / network::kGroupChannels;
  }

  [[nodiscard]] __device__ Filters load_filters(const uint4* weights, int group) const {
    weights += (blockIdx.y * input_groups() + group) * (kTaps * 2 * kWarpLanes) + threadIdx.x;
    Filters filters;
    ACO_UNROLL
    for (int half = 0; half < 2 * kTaps; ++half)
      filters.halves[half / 2][half % 2] = weights[half * kWarpLanes];
    return filters;
  }

  __device__ void accumulate(const Filters& filters, int group) {
    if constexpr (kKernel == 4) {
      ACO_UNROLL
      for (int index = 0; index < kRows * kTaps; ++index) {
        const int y = 2 * (top_ + index / kTaps) - 1 + 2 * (index % kTaps) + part() / 2;
        add_tap(index / kTaps, image_pixels(left_, y), image_pixels(left_ + 8, y),
                filters.halves[index % kTaps]);
      }
    } else {
      // A row of the input serves all the output rows over it.
      constexpr int kStride = network::stride_of(kKernel);
      constexpr int kLead = network::lead_of(kKernel);
      ACO_UNROLL
      for (int kx = 0; kx < kKernel; ++kx) {
        ACO_UNROLL
        for (int line = 0; line < (kRows - 1) * kStride + kKernel; ++line) {
          const int x = left_ * kStride - kLead + kx;
          const int y = top_ * kStride - kLead + line;
          const uint2 near = input_pixel(group, x, y);
          const uint2 far = input_pixel(group, x + 8 * kStride, y);
          ACO_UNROLL
          for (int row = 0; row < kRows; ++row) {
            const int ky = line - row * kStride;
            if (ky >= 0 && ky < kKernel) add_tap(row, near, far, filters.halves[ky * kKernel + kx]);
          }
        }
      }
    }
  }

  __device__ int& sum(int index) { return sums_[index / 16][index / 4 % 4][index % 4]; }

  __device__ void finish(const float* factors) const {
    factors += blockIdx.y * network::kFactors * network::kGroupChannels + part() * kLaneChannels;
    float values[2 * kRows][kLaneChannels];
    const Eight scale = eight(factors, network::kScale);
    const Eight bias = eight(factors, network::kBias);
    ACO_UNROLL
    for (int index = 0; index < kSums; ++index) {
      const int pixel = index / kLaneChannels;
      const int channel = index % kLaneChannels;
      const int sum = sums_[pixel / 2][channel / 2][pixel % 2 * 2 + channel % 2];
      values[pixel][channel] = static_cast<float>(sum) * scale.values[channel] + bias.values[channel];
    }
    if (pass_.residual.exists()) add_residual(values, eight(factors, network::kResidualGain));
    if (pass_.coarse.exists()) add_coarse(values, eight(factors, network::kCoarseGain));
    ACO_UNROLL
    for (int pixel = 0; pixel < 2 * kRows; ++pixel) {
      if (x_of(pixel) >= pass_.output.width || y_of(pixel) >= pass_.end_row) continue;
      if (kKernel != 3 || pass_.output.exists()) {
        store_activations(x_of(pixel), y_of(pixel), values[pixel]);
      } else {
        store_answers(x_of(pixel), y_of(pixel), values[pixel]);
      }
    }
  }

 private:
  struct alignas(16) Eight {
    float values[kLaneChannels];
  };

  static __device__ int part() { return threadIdx.x % kLanesInPixel; }

  static __device__ Eight eight(const float* factors, network::Factor factor) {
    return *reinterpret_cast<const Eight*>(factors + factor * network::kGroupChannels);
  }

  static __device__ uint2& at(const network::Tensor& tensor, int group, int x, int y) {
    return reinterpret_cast<uint2*>(tensor.row(y))[(group * tensor.width + x) * kLanesInPixel + part()];
  }

  [[nodiscard]] __device__ int x_of(int pixel) const { return left_ + pixel % 2 * 8; }
  [[nodiscard]] __device__ int y_of(int pixel) const { return top_ + pixel / 2; }

  // Where a tile overhangs, it repeats the last pixel, whose inputs are sure to have been written.
  [[nodiscard]] __device__ int inner_x(int pixel) const { return min(x_of(pixel), pass_.output.width - 1); }
  [[nodiscard]] __device__ int inner_y(int pixel) const { return min(y_of(pixel), pass_.end_row - 1); }

  [[nodiscard]] __device__ uint2 input_pixel(int group, int x, int y) const {
    const network::Tensor& input = pass_.input;
    constexpr int kStride = network::stride_of(kKernel);
    const int end = min(input.height, pass_.end_row * kStride + network::lead_of(kKernel));
    if constexpr (kKernel == 3) {
      const bool inside =
          static_cast<u32>(x) < static_cast<u32>(input.width) && static_cast<u32>(y) < static_cast<u32>(end);
      const uint2* address = &at(input, group, x, y);
      return inside ? *address : uint2{};
    } else {
      return at(input, group, min(x, input.width - 1), min(y, end - 1));
    }
  }

  // Two of the four pixels in a row of the first layer's kernel.
  [[nodiscard]] __device__ uint2 image_pixels(int output_x, int y) const {
    const network::Tensor& image = pass_.input;
    const u32* row = reinterpret_cast<const u32*>(image.row(clamped(y, 0, image.height - 1)));
    const int x = 2 * output_x - 1 + 2 * (part() % 2);
    return {row[clamped(x, 0, image.width - 1)], row[min(x + 1, image.width - 1)]};
  }

  __device__ void add_tap(int row, uint2 near, uint2 far, const uint4 (&halves)[2]) {
    ACO_UNROLL
    for (int half = 0; half < 2; ++half) {
      multiply_add(sums_[row][2 * half], near, far, {halves[half].x, halves[half].y});
      multiply_add(sums_[row][2 * half + 1], near, far, {halves[half].z, halves[half].w});
    }
  }

  // The chosen bytes become the low half of the float 2^23. A conversion would be several times slower.
  static __device__ float low_half_as_float(u32 word, u32 two_bytes) {
    return __uint_as_float(__byte_perm(word, 0x4B000000, 0x7400 | two_bytes)) - 0x1p23F;
  }

  __device__ void add_residual(float (&values)[2 * kRows][kLaneChannels], const Eight& gain) const {
    ACO_UNROLL
    for (int pixel = 0; pixel < 2 * kRows; ++pixel) {
      const uint2 bytes = at(pass_.residual, blockIdx.y, inner_x(pixel), inner_y(pixel));
      ACO_UNROLL
      for (int channel = 0; channel < kLaneChannels; ++channel) {
        values[pixel][channel] +=
            low_half_as_float(channel < 4 ? bytes.x : bytes.y, 0x40 | channel % 4) * gain.values[channel];
      }
    }
  }

  __device__ void add_coarse(float (&values)[2 * kRows][kLaneChannels], const Eight& gain) const {
    const network::Tensor& coarse = pass_.coarse;
    ACO_UNROLL
    for (int pixel = 0; pixel < 2 * kRows; ++pixel) {
      const int x = inner_x(pixel);
      const int y = inner_y(pixel);
      const int other_x = network::farther_of(x, coarse.width);
      const int other_y = network::farther_of(y, coarse.height);
      const uint2 corners[] = {at(coarse, blockIdx.y, x / 2, y / 2), at(coarse, blockIdx.y, other_x, y / 2),
                               at(coarse, blockIdx.y, x / 2, other_y),
                               at(coarse, blockIdx.y, other_x, other_y)};
      // Two channels at once, in the halves of a word.
      ACO_UNROLL
      for (int channel = 0; channel < kLaneChannels; channel += 2) {
        const auto pair = [&](uint2 bytes) {
          return __byte_perm(channel < 4 ? bytes.x : bytes.y, 0, channel % 4 == 0 ? 0x4140 : 0x4342);
        };
        const u32 enlarged =
            9 * pair(corners[0]) + 3 * (pair(corners[1]) + pair(corners[2])) + pair(corners[3]);
        values[pixel][channel] += low_half_as_float(enlarged, 0x10) * gain.values[channel];
        values[pixel][channel + 1] += low_half_as_float(enlarged, 0x32) * gain.values[channel + 1];
      }
    }
  }

  __device__ void store_activations(int x, int y, const float (&values)[kLaneChannels]) const {
    const auto word = [&](int first) {
      const auto pair = [&](int channel) {
        return __byte_perm(network::activation_bits(values[channel]),
                           network::activation_bits(values[channel + 1]), 0x40);
      };
      return __byte_perm(pair(first), pair(first + 2), 0x5410);
    };
    at(pass_.output, blockIdx.y, x, y) = {word(0), word(4)};
  }

  // A last odd column's neighbour falls into the planes' padding.
  __device__ void store_answers(int x, int y, const float (&values)[kLaneChannels]) const {
    const auto store = [&](const Plane<i16>& plane, int first) {
      ACO_UNROLL
      for (int dy = 0; dy < 2; ++dy) {
        if (2 * y + dy >= plane.height) break;
        reinterpret_cast<u32&>(plane(2 * x, 2 * y + dy)) =
            __byte_perm(network::answer_bits(values[first + 2 * dy]),
                        network::answer_bits(values[first + 2 * dy + 1]), 0x5410);
      }
    };
    if (part() == 0) {
      store(pass_.answers.planes[0], 0);
      store(pass_.answers.planes[1], 4);
    } else if (part() == 1) {
      store(pass_.answers.planes[2], 0);
      store(pass_.answers.planes[3], 4);
    }
  }

  const network::Pass& pass_;
  int left_;
  int top_;
  int sums_[kRows][4][4] = {};
};

// The block's y picks a tile. Its z, at most the input's groups, shares those among several warps: a small
// layer has too few tiles to fill a GPU, and would wait for its groups' loads one after another.
template <int kKernel, int kRows>
__global__ void __launch_bounds__(kWarpLanes* kMostLayerWarps, kKernel == 3 ? 2 : 3)
    layer_kernel(const __grid_constant__ network::Pass pass, const uint4* weights,
                 const float* __restrict__ factors) {
  using Tile = LayerTile<kKernel, kRows>;
  Tile tile(pass, blockIdx.x * blockDim.y + threadIdx.y);
  // A flat tile has the registers to fetch its first weights while the layer before still runs.
  constexpr bool kFetchesEarly = kRows == 1;
  if (!kFetchesEarly) await_previous_kernel();
  for (int group = threadIdx.z; group < tile.input_groups(); group += blockDim.z) {
    const auto filters = tile.load_filters(weights, group);
    if (kFetchesEarly && group == threadIdx.z) await_previous_kernel();
    tile.accumulate(filters, group);
  }
  if (kRows == 1 && blockDim.z > 1) {
    extern __shared__ int shared_sums[];
    const auto share = [&](int split, int index) -> int& {
      return shared_sums[(((split - 1) * blockDim.y + threadIdx.y) * Tile::kSums + index) * kWarpLanes +
                         threadIdx.x];
    };
    if (threadIdx.z > 0) {
      ACO_UNROLL
      for (int index = 0; index < Tile::kSums; ++index) share(threadIdx.z, index) = tile.sum(index);
    }
    __syncthreads();
    if (threadIdx.z > 0) return;
    for (int split = 1; split < blockDim.z; ++split) {
      ACO_UNROLL
      for (int index = 0; index < Tile::kSums; ++index) tile.sum(index) += share(split, index);
    }
  }
  tile.finish(factors);
}

}  // namespace aco_edges::cuda
