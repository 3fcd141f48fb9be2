// The stored numbers of a TIFF page, whatever their width and layout. What they mean is for tiff_page.cpp.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <span>

#include "io/formats/tiff_file.hpp"
#include "io/image.hpp"

namespace aco_edges::io {

struct TiffSampleFormat {
  int bits = 1;
  int kind = SAMPLEFORMAT_UINT;
  PixelType type = PixelType::uint8;  // The narrowest that holds them; float64 for 64-bit integers.
};

// Throws DecodeError for complex numbers and odd floats.
TiffSampleFormat sample_format(const TiffFile& file);

// A no-data value in the samples' type, if it has one there.
template <class Sample>
std::optional<Sample> as_sample(double value) {
  constexpr double kLargest = std::numeric_limits<Sample>::max();
  if constexpr (std::is_floating_point_v<Sample>) {
    value = std::clamp(value, -kLargest, kLargest);
  } else if (value != std::floor(value) || value < std::numeric_limits<Sample>::min() || value > kLargest) {
    return std::nullopt;
  }
  return static_cast<Sample>(value);
}

// Channel c of `image`, which has the page's sample type and starts at that stored pixel, gets the page's
// sample `sources[c]`. Blocks that a sparse file leaves out hold its no-data value, or else 0.
void read_samples(const TiffFile& file, std::span<const int> sources, Image& image, std::size_t left = 0,
                  std::size_t top = 0);

}  // namespace aco_edges::io
