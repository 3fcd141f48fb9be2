// The parts of a PNG that are wanted without its pixels, that libpng does not read, or that OpenCV does not
// write.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "aco_edges/image.hpp"
#include "io/bytes.hpp"
#include "io/calibration.hpp"

namespace aco_edges::io {

struct PngFrame {
  ByteSpan control;            // Its fcTL chunk; empty for a still image in front of the animation.
  std::vector<ByteSpan> data;  // What IDAT chunks would hold.
};

struct PngChunks {
  std::size_t length = 0;  // Up to and with the end mark.
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  int bit_depth = 0;
  ByteSpan header;
  ByteSpan palette;
  ByteSpan transparency;
  ByteSpan exif;
  Calibration calibration;
  std::string_view software;
  std::vector<PngFrame> frames;  // Of an animation.
};

// Throws DecodeError unless whole chunks lead from the header to the end mark.
PngChunks parse_png_chunks(ByteSpan png);

// One frame as a PNG file of its own.
Bytes frame_as_png(const PngChunks& chunks, const PngFrame& frame);

// Adds a chunk behind the header.
void add_png_chunk(Bytes& png, const char* type, std::string_view body);

// Packed grey or RGB of 8 or 16 bits. For a side over a million, which OpenCV refuses.
Bytes encode_long_png(const ImageView& image);

}  // namespace aco_edges::io
