// A CPU's sums of products for a run of pixels in one row, once for each instruction set.
#pragma once

#include <cstdint>

#include "core/portable.hpp"

namespace aco_edges::network {

// Runs are filled up to a multiple of this.
inline constexpr int kPixelMultiple = 8;

// The input under one output pixel is `rows` pieces of `span` bytes.
struct Products {
  const u8* input;
  std::ptrdiff_t row_step;
  std::ptrdiff_t pixel_step;
  int rows;
  int span;
  int pixels;
  int channels;
  int* sums;  // [pixel][channel]
};

// `weights` are in the file's order. `widened` has room for the inputs of `pixels` + kPixelMultiple sums.
void multiply_portably(const Products& job, const std::int8_t* weights, i16* widened);

// Each exists on its own kind of processor. `weights` are those of pack_for_vectors().
void multiply_with_avx2(const Products& job, const std::int8_t* weights);
void multiply_with_vnni(const Products& job, const std::int8_t* weights);
void multiply_with_neon_dot(const Products& job, const std::int8_t* weights);

}  // namespace aco_edges::network
