// The kernels: each is one of the executor's loops round a rule. The grid's z is the image of a batch.
#pragma once

#include <curand_kernel.h>

#include "core/mask.hpp"
#include "cuda/dependent_launch.cuh"

namespace aco_edges::cuda {

inline constexpr int kTileWidth = 32;
inline constexpr int kTileHeight = 8;
inline constexpr int kAntsInBlock = 32;

// Room for three blocks: left alone, the largest rules take so many registers that only one fits.
template <class Rule>
__global__ void __launch_bounds__(kTileWidth* kTileHeight, 3)
    grid_kernel(const Rule rule, int columns, int first_row, int rows) {
  await_previous_kernel();
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = first_row + blockIdx.y * blockDim.y + threadIdx.y;
  if (x < columns && y < rows) rule(x, y);
}

template <class Rule>
struct AsColumns {
  Rule rule;
  __device__ void operator()(int column, int /*row*/) const { rule(column); }
};

inline constexpr int kMarkedRows = 4;

// A warp fills one word in each of a few rows, and waits for their loads together.
template <class Rule>
__global__ void __launch_bounds__(kTileWidth* kTileHeight) marking_kernel(const Rule rule, const Mask mask) {
  static_assert(kTileWidth == Mask::kWordBits);
  await_previous_kernel();
  const int x = blockIdx.x * kTileWidth + threadIdx.x;
  const int step = kMarkedRows * gridDim.y * kTileHeight;
  for (int top = kMarkedRows * (blockIdx.y * kTileHeight + threadIdx.y); top < mask.height; top += step) {
    bool marks[kMarkedRows];
    ACO_UNROLL
    for (int row = 0; row < kMarkedRows; ++row)
      marks[row] = rule(smaller(x, mask.width - 1), smaller(top + row, mask.height - 1));
    ACO_UNROLL
    for (int row = 0; row < kMarkedRows; ++row) {
      const u32 word = __ballot_sync(~0U, x < mask.width && marks[row]);
      if (threadIdx.x == 0 && top + row < mask.height) mask.words(blockIdx.x, top + row) = word;
    }
  }
}

inline constexpr int kPixelsOfThread = 8;
inline constexpr int kSparseTileWidth = kPixelsOfThread * kTileWidth;

// Contours cover a few pixels in a hundred. A block lists those of its tile and runs the rule on the list, so
// that its warps are full.
template <class Rule>
__global__ void __launch_bounds__(kTileWidth* kTileHeight)
    sparse_kernel(const Rule rule, const Mask mask, int first_row) {
  __shared__ int count;
  __shared__ u16 list[kSparseTileWidth * kTileHeight];
  const int thread = threadIdx.y * kTileWidth + threadIdx.x;
  if (thread == 0) count = 0;
  __syncthreads();
  await_previous_kernel();
  const int left = blockIdx.x * kSparseTileWidth;
  const int top = first_row + blockIdx.y * kTileHeight;
  const int x = left + kPixelsOfThread * threadIdx.x;
  const int y = top + threadIdx.y;
  u32 marks = mask.contains(x, y) ? mask.words(x >> 5, y) >> (x & 31) & 0xFF : 0;
  for (int slot = marks == 0 ? 0 : atomicAdd(&count, __popc(marks)); marks != 0; marks &= marks - 1)
    list[slot++] = kPixelsOfThread * thread + __ffs(marks) - 1;
  __syncthreads();
  for (int slot = thread; slot < count; slot += kTileWidth * kTileHeight)
    rule(left + list[slot] % kSparseTileWidth, top + list[slot] / kSparseTileWidth);
}

// The same for a slow rule that a team of neighbouring threads runs together, on a smaller tile.
template <class Rule>
__global__ void __launch_bounds__(kTileWidth* kTileHeight)
    team_kernel(const Rule rule, const Mask mask, int first_row) {
  __shared__ int count;
  __shared__ u8 list[kTileWidth * kTileHeight];
  const int thread = threadIdx.y * kTileWidth + threadIdx.x;
  if (thread == 0) count = 0;
  __syncthreads();
  await_previous_kernel();
  const int left = blockIdx.x * kTileWidth;
  const int top = first_row + blockIdx.y * kTileHeight;
  const int x = left + threadIdx.x;
  const int y = top + threadIdx.y;
  if (mask.contains(x, y) && mask(x, y)) list[atomicAdd(&count, 1)] = thread;
  __syncthreads();
  for (int slot = thread / Rule::kTeam; slot < count; slot += kTileWidth * kTileHeight / Rule::kTeam)
    rule(left + list[slot] % kTileWidth, top + list[slot] / kTileWidth);
}

// One seed with a subsequence for each ant: seeds that differ by the ant's index give biased numbers.
static __global__ void setup_kernel(curandState* states, unsigned long long seed, int ants) {
  const int ant = blockIdx.x * blockDim.x + threadIdx.x;
  if (ant < ants) curand_init(seed, ant, 0, &states[ant]);
}

struct RepeatGenerators {
  const curandState* seeded;
  AntPattern pattern;
  Buffer<curandState> states;

  ACO_RULE void operator()(int ant) const { states[ant] = seeded[pattern.generator_of(ant)]; }
};

struct CurandLane {
  static constexpr int kLanes = 1;
  curandState state;

  __device__ u32 next(int /*lane*/) { return curand(&state); }
};

// An ant's state lives in global memory between launches and in registers during one. The first launch
// of a detection reads the seeded states, which are never written and so serve every image.
template <class Rule>
__global__ void __launch_bounds__(kAntsInBlock)
    step_kernel(const Rule rule, const curandState* seeded, Buffer<curandState> states) {
  await_previous_kernel();
  const int ant = blockIdx.x * blockDim.x + threadIdx.x;
  if (ant >= states.size) return;
  CurandLane random{seeded != nullptr ? seeded[ant] : states[ant]};
  rule(ant, random);
  states[ant] = random.state;
}

// The same for a rule that splits an ant's work into parts: x is the part, and y the ant.
template <class Rule>
__global__ void __launch_bounds__(Rule::kParts* kAntsInBlock)
    split_step_kernel(const Rule rule, const curandState* seeded, Buffer<curandState> states) {
  static_assert(32 % Rule::kParts == 0, "an ant's threads must share a warp");
  await_previous_kernel();
  const int ant = blockIdx.x * blockDim.y + threadIdx.y;
  if (ant >= states.size) return;
  CurandLane random{seeded != nullptr ? seeded[ant] : states[ant]};
  __syncwarp();
  rule.run_part(ant, threadIdx.x, random);
  if (threadIdx.x == 0) states[ant] = random.state;
}

}  // namespace aco_edges::cuda
