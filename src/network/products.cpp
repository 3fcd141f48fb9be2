#include "network/products.hpp"

#include <algorithm>

#include "network/layer.hpp"

#ifdef __x86_64__
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

namespace aco_edges::network {
namespace {

// Four of a pixel's inputs meet four weights of each of 16 channels.
[[maybe_unused]] constexpr int kStepBytes = 4 * kChannelMultiple;

// Adds the dot product of each of a few pixels' inputs with each of a few filters.
template <int kPixels, int kChannels>
ACO_RULE void add_dot_products(const i16* inputs, const i16* filters, int depth, int* sums) {
#ifdef __wasm_simd128__
  v128_t parts[kPixels * kChannels] = {};
  for (int k = 0; k < depth; k += 8) {
    ACO_UNROLL
    for (int sum = 0; sum < kPixels * kChannels; ++sum) {
      parts[sum] += wasm_i32x4_dot_i16x8(wasm_v128_load(inputs + sum / kChannels * depth + k),
                                         wasm_v128_load(filters + sum % kChannels * depth + k));
    }
  }
  ACO_UNROLL
  for (int sum = 0; sum < kPixels * kChannels; ++sum) sums[sum] += __builtin_reduce_add(parts[sum]);
#else
  // Compilers know this loop, and give it SSE2's or NEON's multiply-add.
  for (int k = 0; k < depth; ++k) {
    ACO_UNROLL
    for (int sum = 0; sum < kPixels * kChannels; ++sum)
      sums[sum] += inputs[sum / kChannels * depth + k] * filters[sum % kChannels * depth + k];
  }
#endif
}

}  // namespace

void multiply_portably(const Products& job, const std::int8_t* weights, i16* widened) {
  constexpr int kPixels = 4;
  constexpr int kChannels = 2;
  const int depth = job.rows * job.span;
  i16* const filters = widened + job.pixels * depth;
  for (int pixel = 0; pixel < job.pixels; ++pixel) {
    for (int row = 0; row < job.rows; ++row) {
      std::copy_n(job.input + row * job.row_step + pixel * job.pixel_step, job.span,
                  widened + pixel * depth + row * job.span);
    }
  }
  for (int first = 0; first < job.channels; first += kChannels) {
    std::copy_n(weights + first * depth, kChannels * depth, filters);
    for (int left = 0; left < job.pixels; left += kPixels) {
      int sums[kPixels * kChannels] = {};
      add_dot_products<kPixels, kChannels>(widened + left * depth, filters, depth, sums);
      ACO_UNROLL
      for (int sum = 0; sum < kPixels * kChannels; ++sum)
        job.sums[(left + sum / kChannels) * job.channels + first + sum % kChannels] = sums[sum];
    }
  }
}

#ifdef __x86_64__
namespace {

ACO_RULE int four_bytes(const u8* bytes) {
  int word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

// 4 pixels by 16 channels. The format's limits keep the paired multiply-add from saturating.
[[gnu::target("avx2")]] void avx2_tile(const Products& job, const u8* input, const std::int8_t* weights,
                                       int* out) {
  const __m256i ones = _mm256_set1_epi16(1);
  const std::ptrdiff_t pixel_step = job.pixel_step;
  __v8si sums[8] = {};
  for (int row = 0; row < job.rows; ++row, input += job.row_step) {
    for (const u8 *next = input, *end = input + job.span; next != end; next += 4, weights += kStepBytes) {
      ACO_UNROLL
      for (int sum = 0; sum < 8; ++sum) {
        const __m256i inputs = _mm256_set1_epi32(four_bytes(next + sum / 2 * pixel_step));
        const __m256i filters = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(weights) + sum % 2);
        sums[sum] += reinterpret_cast<__v8si>(_mm256_madd_epi16(_mm256_maddubs_epi16(inputs, filters), ones));
      }
    }
  }
  ACO_UNROLL
  for (int sum = 0; sum < 8; ++sum) {
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(out + sum / 2 * job.channels) + sum % 2,
                        reinterpret_cast<__m256i>(sums[sum]));
  }
}

// 8 pixels by 16 or 32 channels.
template <int kVectors>
[[gnu::target("avx512f,avx512vnni")]] void vnni_tile(const Products& job, const u8* input,
                                                     const std::int8_t* weights, int* out) {
  const std::ptrdiff_t pixel_step = job.pixel_step;
  const std::ptrdiff_t vector_step = job.rows * job.span * kChannelMultiple;
  __m512i sums[kPixelMultiple * kVectors] = {};
  for (int row = 0; row < job.rows; ++row, input += job.row_step) {
    for (const u8 *next = input, *end = input + job.span; next != end; next += 4, weights += kStepBytes) {
      ACO_UNROLL
      for (int sum = 0; sum < kPixelMultiple * kVectors; ++sum) {
        const __m512i inputs = _mm512_set1_epi32(four_bytes(next + sum / kVectors * pixel_step));
        const __m512i filters = _mm512_loadu_si512(weights + sum % kVectors * vector_step);
        // With the intrinsic, GCC 12 copies each sum to another register and back.
        asm("vpdpbusd %2, %1, %0" : "+v"(sums[sum]) : "v"(inputs), "v"(filters));
      }
    }
  }
  ACO_UNROLL
  for (int sum = 0; sum < kPixelMultiple * kVectors; ++sum)
    _mm512_storeu_si512(out + sum / kVectors * job.channels + sum % kVectors * kChannelMultiple, sums[sum]);
}

// The pixels are the inner loop, so that the tile's weights stay in the cache.
template <class Tile>
void along_run(const Products& job, const std::int8_t* weights, int first_channel, int tile_pixels,
               Tile tile) {
  for (int left = 0; left < job.pixels; left += tile_pixels) {
    tile(job, job.input + left * job.pixel_step, weights + first_channel * job.rows * job.span,
         job.sums + left * job.channels + first_channel);
  }
}

}  // namespace

void multiply_with_avx2(const Products& job, const std::int8_t* weights) {
  for (int first = 0; first < job.channels; first += kChannelMultiple)
    along_run(job, weights, first, 4, avx2_tile);
}

void multiply_with_vnni(const Products& job, const std::int8_t* weights) {
  for (int first = 0; first < job.channels; first += 2 * kChannelMultiple) {
    along_run(job, weights, first, kPixelMultiple,
              first + kChannelMultiple == job.channels ? vnni_tile<1> : vnni_tile<2>);
  }
}
#endif

#ifdef __aarch64__
namespace {

// Adds the products of 16 inputs of each pixel with 16 channels' weights.
template <int kPixels>
[[gnu::target("arch=armv8.2-a+dotprod"), gnu::always_inline]] inline void add_neon_dots(
    const int8x16_t (&inputs)[kPixels], const std::int8_t* weights, int32x4_t (&sums)[kPixels][4]) {
  ACO_UNROLL
  for (int part = 0; part < 4; ++part, weights += 16) {
    ACO_UNROLL
    for (int pixel = 0; pixel < kPixels; ++pixel) {
      int32x4_t& sum = sums[pixel][part];
      sum = vdotq_laneq_s32(sum, vld1q_s8(weights), inputs[pixel], 0);
      sum = vdotq_laneq_s32(sum, vld1q_s8(weights + kStepBytes), inputs[pixel], 1);
      sum = vdotq_laneq_s32(sum, vld1q_s8(weights + 2 * kStepBytes), inputs[pixel], 2);
      sum = vdotq_laneq_s32(sum, vld1q_s8(weights + 3 * kStepBytes), inputs[pixel], 3);
    }
  }
}

}  // namespace

// The instruction takes signed bytes. So each input is lowered by 128, and what that takes away is added at
// the end. A tile is 4 pixels by 16 channels.
[[gnu::target("arch=armv8.2-a+dotprod")]] void multiply_with_neon_dot(const Products& job,
                                                                      const std::int8_t* weights) {
  constexpr int kPixels = 4;
  const int depth = job.rows * job.span;
  const int8x16_t lowered_zero[1] = {vdupq_n_s8(-128)};
  for (int first = 0; first < job.channels; first += kChannelMultiple, weights += kChannelMultiple * depth) {
    int32x4_t of_zeros[1][4] = {};
    for (int k = 0; k < depth; k += 16) add_neon_dots(lowered_zero, weights + k * kChannelMultiple, of_zeros);
    for (int left = 0; left < job.pixels; left += kPixels) {
      int32x4_t sums[kPixels][4] = {};
      const std::int8_t* next = weights;
      for (int row = 0; row < job.rows; ++row) {
        const u8* input = job.input + row * job.row_step + left * job.pixel_step;
        for (int k = 0; k < job.span; k += 16, next += 4 * kStepBytes) {
          int8x16_t inputs[kPixels];
          ACO_UNROLL
          for (int pixel = 0; pixel < kPixels; ++pixel)
            inputs[pixel] =
                vreinterpretq_s8_u8(vld1q_u8(input + pixel * job.pixel_step + k)) ^ lowered_zero[0];
          add_neon_dots(inputs, next, sums);
        }
      }
      ACO_UNROLL
      for (int sum = 0; sum < 4 * kPixels; ++sum) {
        vst1q_s32(job.sums + (left + sum / 4) * job.channels + first + sum % 4 * 4,
                  sums[sum / 4][sum % 4] - of_zeros[0][sum % 4]);
      }
    }
  }
}
#endif

}  // namespace aco_edges::network
