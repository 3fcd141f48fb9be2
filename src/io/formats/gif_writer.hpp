#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "io/bytes.hpp"

struct GifFileType;

namespace aco_edges::io {

// A looping animation. Each frame stores only what differs from the one before.
class GifWriter {
 public:
  using Colour = std::array<std::uint8_t, 3>;

  // Up to 255 colours, since one more stands for "as before".
  GifWriter(int width, int height, std::span<const Colour> palette);
  GifWriter(const GifWriter&) = delete;
  GifWriter& operator=(const GifWriter&) = delete;

  // `frame` holds an index into the palette for each pixel.
  void add(std::vector<std::uint8_t> frame, int centiseconds);

  // What is encoded since the last call.
  Bytes take_bytes() { return std::exchange(bytes_, {}); }
  // The rest.
  Bytes finish();

 private:
  int width_;
  int height_;
  std::uint8_t unchanged_;
  std::vector<std::uint8_t> shown_;
  Bytes bytes_;
  std::unique_ptr<GifFileType, void (*)(GifFileType*)> file_;
};

}  // namespace aco_edges::io
