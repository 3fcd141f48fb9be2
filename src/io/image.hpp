#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <memory>
#include <type_traits>

#include "aco_edges/image.hpp"
#include "core/sample_types.hpp"

namespace aco_edges::io {

// Packed pixels: grey, grey + alpha, RGB or RGB + alpha, with straight alpha.
class Image {
 public:
  Image() = default;
  // The samples are left unset.
  Image(int width, int height, int channels, PixelType type = PixelType::uint8, std::uint32_t full_scale = 0)
      : view_{.width = width, .height = height, .channels = channels, .type = type, .full_scale = full_scale},
        samples_(new std::byte[size_in_bytes()]) {
    view_.data = samples_.get();
  }

  // A copy. Only the view's rows may have gaps between them.
  explicit Image(const ImageView& view)
      : Image(view.width, view.height, view.channels, view.type, view.full_scale) {
    const auto stride = view.row_stride != 0 ? view.row_stride : static_cast<std::ptrdiff_t>(row_bytes());
    for (int y = 0; y < height(); ++y)
      std::memcpy(row(y), static_cast<const char*>(view.data) + y * stride, row_bytes());
  }

  [[nodiscard]] Image copy() const { return Image(view_); }

  [[nodiscard]] const ImageView& view() const { return view_; }
  [[nodiscard]] int width() const { return view_.width; }
  [[nodiscard]] int height() const { return view_.height; }
  [[nodiscard]] int channels() const { return view_.channels; }
  [[nodiscard]] PixelType type() const { return view_.type; }
  [[nodiscard]] std::size_t pixel_count() const { return static_cast<std::size_t>(width()) * height(); }
  [[nodiscard]] std::size_t size_in_bytes() const { return row_bytes() * height(); }

  template <class Sample = std::uint8_t>
  [[nodiscard]] Sample* row(int y) {
    return reinterpret_cast<Sample*>(samples_.get() + y * row_bytes());
  }
  template <class Sample = std::uint8_t>
  [[nodiscard]] const Sample* row(int y) const {
    return reinterpret_cast<const Sample*>(samples_.get() + y * row_bytes());
  }

 private:
  [[nodiscard]] std::size_t row_bytes() const {
    return static_cast<std::size_t>(width()) * channels() * bytes_per_sample(type());
  }

  ImageView view_;
  std::unique_ptr<std::byte[]> samples_;
};

inline int colour_channels(const Image& image) { return image.channels() < 3 ? 1 : 3; }
inline bool has_alpha(const Image& image) { return image.channels() % 2 == 0; }

// Opaque, or white.
template <class Sample>
constexpr double kFullScale = std::is_floating_point_v<Sample> ? 1.0 : std::numeric_limits<Sample>::max();

}  // namespace aco_edges::io
