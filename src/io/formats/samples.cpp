#include "io/formats/samples.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include "io/formats/decode_error.hpp"

namespace aco_edges::io {
namespace {

template <class Sample>
Sample to_sample(double value) {
  if constexpr (std::is_floating_point_v<Sample>) {
    return static_cast<Sample>(value);
  } else {
    return static_cast<Sample>(
        std::clamp<double>(std::round(value), std::numeric_limits<Sample>::min(), kFullScale<Sample>));
  }
}

// Calls `function` with a pointer to each pixel's samples, in their own type.
template <class Function>
void for_each_pixel(Image& image, const Function& function) {
  with_sample_type(image.type(), [&]<class Sample>(Sample) {
    Sample* pixel = image.row<Sample>(0);
    for (std::size_t left = image.pixel_count(); left > 0; --left, pixel += image.channels()) function(pixel);
  });
}

template <class Real>
Image to_reals_with_gaps(const Image& image, PixelType type, const std::vector<bool>& missing) {
  std::uint32_t full_scale = 0;
  with_sample_type(image.type(), [&]<class Sample>(Sample) {
    if constexpr (std::is_integral_v<Sample>) full_scale = std::numeric_limits<Sample>::max();
  });
  Image reals(image.width(), image.height(), image.channels(), type, full_scale);
  const int colours = colour_channels(image);
  with_sample_type(image.type(), [&]<class Sample>(Sample) {
    const auto* in = image.row<Sample>(0);
    auto* out = reals.row<Real>(0);
    for (const bool is_missing : missing) {
      for (int colour = 0; colour < colours; ++colour, ++in)
        *out++ = is_missing ? NAN : static_cast<Real>(*in);
      if (has_alpha(image)) *out++ = static_cast<Real>(*in++ / kFullScale<Sample>);
    }
  });
  return reals;
}

}  // namespace

Decoded turn_upright(Decoded decoded, int orientation) {
  if (orientation <= 1 || orientation > 8 || !decoded.was_accepted()) return decoded;
  const Image& image = decoded.image;
  const bool transposed = orientation >= 5;
  const bool right_to_left = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
  const bool bottom_up = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  const std::ptrdiff_t pixel_size = image.channels() * bytes_per_sample(image.type());
  const std::uint8_t* origin =
      image.row(bottom_up ? image.height() - 1 : 0) + (right_to_left ? image.width() - 1 : 0) * pixel_size;
  std::ptrdiff_t step_right = right_to_left ? -pixel_size : pixel_size;
  std::ptrdiff_t step_down = (bottom_up ? -pixel_size : pixel_size) * image.width();
  if (transposed) std::swap(step_right, step_down);

  Image upright(transposed ? image.height() : image.width(), transposed ? image.width() : image.height(),
                image.channels(), image.type(), image.view().full_scale);
  constexpr int kBand = 64;  // Columns at a time, so that the rows which a transpose reads stay cached.
  for (int left = 0; left < upright.width(); left += kBand) {
    const int columns = std::min(kBand, upright.width() - left);
    for (int y = 0; y < upright.height(); ++y) {
      for (int x = left; x < left + columns; ++x) {
        std::memcpy(upright.row(y) + x * pixel_size, origin + y * step_down + x * step_right, pixel_size);
      }
    }
  }
  decoded.image = std::move(upright);
  Calibration& calibration = decoded.calibration;
  if (transposed) std::swap(calibration.across, calibration.down);
  if (std::exchange(calibration.georeference, {}) != Georeference{})
    decoded.notices.emplace_back("was turned upright, so its place on earth is not kept");
  return decoded;
}

void require_channel(int channel, int count) {
  if (channel > count)
    throw DecodeError("has no channel " + std::to_string(channel) + ", only " + std::to_string(count));
}

Decoded with_channel(Decoded decoded, int channel) {
  if (channel == 0 || !decoded.was_accepted()) return decoded;
  Image& image = decoded.image;
  require_channel(channel, image.channels());
  Image chosen(image.width(), image.height(), 1, image.type());
  std::size_t next = 0;
  for_each_pixel(image,
                 [&]<class Sample>(Sample* pixel) { chosen.row<Sample>(0)[next++] = pixel[channel - 1]; });
  image = std::move(chosen);
  return decoded;
}

Image with_gaps(const Image& image, const std::vector<bool>& missing) {
  const bool floats_are_exact = bytes_per_sample(image.type()) < 4 || image.type() == PixelType::float32;
  return floats_are_exact ? to_reals_with_gaps<float>(image, PixelType::float32, missing)
                          : to_reals_with_gaps<double>(image, PixelType::float64, missing);
}

void stretch_to_full_scale(Image& image, std::uint32_t top, int first_channel) {
  for_each_pixel(image, [&]<class Sample>(Sample* pixel) {
    for (int channel = first_channel; channel < image.channels(); ++channel) {
      pixel[channel] = to_sample<Sample>(pixel[channel] * kFullScale<Sample> / top);
    }
  });
}

void invert_channels(Image& image, int count) {
  for_each_pixel(image, [&]<class Sample>(Sample* pixel) {
    for (int channel = 0; channel < count; ++channel) {
      // Not 1 - value for floats, which would round tiny ones away.
      if constexpr (std::is_floating_point_v<Sample>) {
        pixel[channel] = -pixel[channel];
      } else {
        pixel[channel] = static_cast<Sample>(~pixel[channel]);
      }
    }
  });
}

void unpremultiply(Image& image) {
  const int colours = image.channels() - 1;
  for_each_pixel(image, [&]<class Sample>(Sample* pixel) {
    if (!(pixel[colours] > 0)) return;
    for (int colour = 0; colour < colours; ++colour) {
      pixel[colour] = to_sample<Sample>(pixel[colour] * kFullScale<Sample> / pixel[colours]);
    }
  });
}

Image inverted_cmyk_to_rgb(const Image& cmyk) {
  Image rgb(cmyk.width(), cmyk.height(), cmyk.channels() - 1, cmyk.type());
  std::size_t next = 0;
  for_each_pixel(rgb, [&]<class Sample>(Sample* pixel) {
    const Sample* inks = cmyk.row<Sample>(0) + next++ * cmyk.channels();
    for (int colour = 0; colour < 3; ++colour) {
      pixel[colour] = to_sample<Sample>(inks[colour] * (inks[3] / kFullScale<Sample>));
    }
    if (has_alpha(rgb)) pixel[3] = inks[4];
  });
  return rgb;
}

}  // namespace aco_edges::io
