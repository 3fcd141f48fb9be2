// The caller's pixels, as rules see them.
#pragma once

#include "aco_edges/image.hpp"
#include "core/views.hpp"

namespace aco_edges {

// An ImageView with every stride resolved.
struct Source {
  const char* first_image = nullptr;
  std::size_t image_stride = 0;
  std::ptrdiff_t row_stride = 0;
  std::ptrdiff_t pixel_stride = 0;
  std::ptrdiff_t channel_stride = 0;
  int width = 0;
  int height = 0;
  int channels = 1;
  PixelType type = PixelType::uint8;
  bool blue_first = false;
  u32 full_scale = 0;

  [[nodiscard]] ACO_RULE int colours() const { return channels < 3 ? 1 : 3; }
  [[nodiscard]] ACO_RULE bool has_alpha() const { return channels % 2 == 0; }
  [[nodiscard]] ACO_RULE const char* row(int y) const {
    return first_image + image_index() * image_stride + y * row_stride;
  }
  template <class T>
  [[nodiscard]] ACO_RULE T sample(int x, int y, int channel) const {
    return *reinterpret_cast<const T*>(row(y) + x * pixel_stride + channel * channel_stride);
  }
};

// Gathers a view's samples, whatever its strides, into rows without gaps.
struct PackPixels {
  Source source;
  int sample_bytes;
  char* packed;

  ACO_RULE void operator()(int x, int y) const {
    char* out = packed + (i64{y} * source.width + x) * source.channels * sample_bytes;
    for (int channel = 0; channel < source.channels; ++channel) {
      const char* sample = source.row(y) + x * source.pixel_stride + channel * source.channel_stride;
      for (int byte = 0; byte < sample_bytes; ++byte) *out++ = sample[byte];
    }
  }
};

inline Source source_of(const ImageView& view) {
  return {static_cast<const char*>(view.data),
          0,
          view.row_stride,
          view.pixel_stride,
          view.channel_stride,
          view.width,
          view.height,
          view.channels,
          view.type,
          view.order == ChannelOrder::bgr,
          view.full_scale};
}

}  // namespace aco_edges
