#pragma once

#include <cstddef>
#include <cstdint>

namespace aco_edges {

enum class PixelType { uint8, int8, uint16, int16, uint32, int32, float32, float64 };
enum class ChannelOrder { rgb, bgr };
enum class Memory { host, device };

constexpr int bytes_per_sample(PixelType type) {
  if (type == PixelType::uint8 || type == PixelType::int8) return 1;
  if (type == PixelType::uint16 || type == PixelType::int16) return 2;
  return type == PixelType::float64 ? 8 : 4;
}

/// Pixels that the caller owns. Channels are grey, grey + alpha, colour, or colour + alpha; alpha is
/// straight (not premultiplied) and comes last.
struct ImageView {
  const void* data = nullptr;  ///< The first sample of the top-left pixel.
  int width = 0;
  int height = 0;
  int channels = 1;
  PixelType type = PixelType::uint8;
  /// Strides are in bytes, multiples of the sample's size, and may be negative. 0 means packed.
  std::ptrdiff_t row_stride = 0;
  std::ptrdiff_t pixel_stride = 0;
  std::ptrdiff_t channel_stride = 0;
  ChannelOrder order = ChannelOrder::rgb;
  Memory memory = Memory::host;
  /// For floats that hold an integer image, with NaN where it has no data: its type's largest value, such as
  /// 255. The colours are then read as that type's, labels included. Alpha still ends at 1.
  std::uint32_t full_scale = 0;
};

/// A rectangle of pixels.
struct Area {
  int left = 0;
  int top = 0;
  int width = 0;
  int height = 0;

  [[nodiscard]] int right() const { return left + width; }
  [[nodiscard]] int bottom() const { return top + height; }
};

}  // namespace aco_edges
