// From the ways in which files store pixels to the one way of Image.
#pragma once

#include <cstdint>
#include <vector>

#include "io/read_image.hpp"

namespace aco_edges::io {

// `orientation` is 1 to 8, as in EXIF and TIFF.
Decoded turn_upright(Decoded decoded, int orientation);

// That channel alone, counted from 1, or all for 0.
Decoded with_channel(Decoded decoded, int channel);

// Throws DecodeError if `channel`, counted from 1, is not among `count`.
void require_channel(int channel, int count);

// Floats of the same values, with NaN as the colour of the pixels that are `missing`. Alpha is scaled to 1.
// Its view says which integers it stands for.
Image with_gaps(const Image& image, const std::vector<bool>& missing);

// Unsigned samples that reach only `top` are stretched to their type's range, from `first_channel` on.
void stretch_to_full_scale(Image& image, std::uint32_t top, int first_channel = 0);

// The first `count` channels.
void invert_channels(Image& image, int count);

void unpremultiply(Image& image);

// From inverted CMYK, in which full scale is no ink, with or without alpha.
Image inverted_cmyk_to_rgb(const Image& cmyk);

}  // namespace aco_edges::io
