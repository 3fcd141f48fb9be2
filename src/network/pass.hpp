// What an executor's convolve() is given: some rows of one layer.
#pragma once

#include "core/views.hpp"
#include "network/layer.hpp"

namespace aco_edges::network {

// The order of the bytes in a row is the executor's own, except in the image, where each pixel has four.
struct Tensor {
  u8* first_image = nullptr;  // Null for a tensor that the layer does not have.
  std::size_t image_bytes = 0;
  std::size_t row_bytes = 0;
  int row_mask = -1;  // A ring keeps the latest 2^n rows.
  int width = 0;
  int height = 0;
  int channels = 0;

  [[nodiscard]] ACO_RULE bool exists() const { return first_image != nullptr; }
  [[nodiscard]] ACO_RULE u8* row(int y) const {
    return first_image + image_index() * image_bytes + (y & row_mask) * row_bytes;
  }
};

// The head's output at the image's size, in 256ths. What the planes mean depends on the network's purpose.
struct Answers {
  static constexpr int kPlanes = 4;
  Plane<i16> planes[kPlanes];  // The last may be empty, and is then not written.
};

struct Pass {
  int layer;  // Counted from 0.
  int kernel;
  int first_row;
  int end_row;
  Tensor input;
  Tensor residual;
  Tensor coarse;
  Tensor output;  // The head's has a size, but does not exist: it writes the answers.
  Answers answers;
};

}  // namespace aco_edges::network
