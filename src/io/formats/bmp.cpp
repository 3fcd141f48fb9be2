#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>

#include "io/formats/byte_order.hpp"
#include "io/formats/decoders.hpp"

namespace aco_edges::io {
namespace {

constexpr std::uint32_t kUncompressed = 0;
constexpr std::uint32_t kRunsOfBytes = 1;
constexpr std::uint32_t kRunsOfNibbles = 2;
constexpr std::uint32_t kBitFields = 3;
constexpr std::uint32_t kAlphaBitFields = 6;
constexpr std::array kByteMasks{0xFF0000U, 0xFF00U, 0xFFU, 0U};

struct BmpHeader {
  std::size_t palette_offset = 0;
  std::size_t pixels_offset = 0;
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  bool top_down = false;
  std::uint32_t bits = 0;
  std::uint32_t compression = 0;
  std::array<std::uint32_t, 4> masks{};  // Red, green, blue, alpha.
  std::size_t palette_entry_size = 4;
  Calibration calibration{};

  [[nodiscard]] std::size_t row_size() const { return (std::size_t{width} * bits + 31) / 32 * 4; }
  [[nodiscard]] bool rows_fit_in(ByteSpan bytes) const {
    return pixels_offset + row_size() * height <= bytes.size();
  }

  // From a stored row to the picture's, or back.
  [[nodiscard]] std::size_t other_row(std::size_t y) const { return top_down ? y : height - 1 - y; }
};

BmpHeader parse_bmp_header(ByteSpan bytes) {
  constexpr std::uint32_t kOs2HeaderSize = 12;
  constexpr std::uint32_t kSmallestHeaderWithAlpha = 56;
  const auto at = [&](std::size_t offset, std::size_t length) {
    return number_at(bytes, offset, length, std::endian::little);
  };
  const std::uint32_t header_size = at(14, 4);
  if (header_size < kOs2HeaderSize || bytes.size() < 14 + header_size) throw damaged("BMP");
  if (header_size == kOs2HeaderSize) {
    return {.palette_offset = 14 + kOs2HeaderSize,
            .pixels_offset = at(10, 4),
            .width = at(18, 2),
            .height = at(20, 2),
            .bits = at(24, 2),
            .palette_entry_size = 3};
  }
  if (header_size < 40) throw DecodeError("this kind of BMP cannot be read (a short OS/2 header)");
  const bool has_alpha_mask = header_size >= kSmallestHeaderWithAlpha || at(30, 4) == kAlphaBitFields;
  const std::int64_t height = static_cast<std::int32_t>(at(22, 4));
  return {.palette_offset = 14 + std::size_t{header_size},
          .pixels_offset = at(10, 4),
          .width = at(18, 4),
          .height = static_cast<std::uint32_t>(std::abs(height)),
          .top_down = height < 0,
          .bits = at(28, 2),
          .compression = at(30, 4),
          .masks = {at(54, 4), at(58, 4), at(62, 4), has_alpha_mask ? at(66, 4) : 0},
          .calibration = Calibration::per_metre(at(38, 4), at(42, 4))};
}

std::uint8_t masked_level(std::uint32_t pixel, std::uint64_t mask) {
  return mask == 0 ? 0 : static_cast<std::uint8_t>(((pixel & mask) * 255 + mask / 2) / mask);
}

// As 0xRRGGBB.
std::uint32_t palette_colour(ByteSpan bytes, const BmpHeader& header, std::size_t index) {
  return number_at(bytes, header.palette_offset + header.palette_entry_size * index, 3, std::endian::little);
}

// OpenCV refuses most masks, and takes padding for alpha.
Image read_rows(ByteSpan bytes, const BmpHeader& header) {
  const auto pixel_at = [&](std::size_t x, std::size_t y) {
    const std::size_t at =
        header.pixels_offset + header.other_row(y) * header.row_size() + x * header.bits / 8;
    if (header.bits > 8) return number_at(bytes, at, header.bits / 8, std::endian::little);
    return palette_colour(bytes, header,
                          bytes[at] >> (8 - header.bits - x * header.bits % 8) & ((1U << header.bits) - 1));
  };
  // Screenshots declare an alpha channel and leave it at 0; viewers show them opaque.
  bool uses_alpha = false;
  for (std::size_t y = 0; y < header.height && header.masks[3] != 0 && !uses_alpha; ++y) {
    for (std::size_t x = 0; x < header.width; ++x) uses_alpha |= (pixel_at(x, y) & header.masks[3]) != 0;
  }
  Image image(static_cast<int>(header.width), static_cast<int>(header.height), uses_alpha ? 4 : 3);
  std::uint8_t* out = image.row(0);
  for (std::size_t y = 0; y < header.height; ++y) {
    for (std::size_t x = 0; x < header.width; ++x) {
      const std::uint32_t pixel = pixel_at(x, y);
      for (int channel = 0; channel < image.channels(); ++channel)
        *out++ = masked_level(pixel, header.masks[channel]);
    }
  }
  return image;
}

// OpenCV refuses a run that goes on into a row's padding, as ImageMagick writes them.
Image read_runs(ByteSpan bytes, const BmpHeader& header) {
  enum Escape : std::uint8_t { end_of_row, end_of_image, jump };
  Image image(static_cast<int>(header.width), static_cast<int>(header.height), 3);
  const bool nibbles = header.compression == kRunsOfNibbles;
  std::size_t position = header.pixels_offset;
  const auto next = [&] {
    if (position >= bytes.size()) throw damaged("BMP");
    return bytes[position++];
  };
  const auto paint = [&](std::uint8_t* pixel, std::size_t index) {
    const std::uint32_t colour = palette_colour(bytes, header, index);
    for (int channel = 0; channel < 3; ++channel) pixel[channel] = colour >> (16 - 8 * channel) & 255;
  };
  for (std::size_t pixel = 0; pixel < image.pixel_count(); ++pixel) paint(image.row(0) + 3 * pixel, 0);

  for (std::size_t x = 0, y = 0; y < header.height;) {
    const std::uint8_t repeats = next();
    std::uint8_t value = next();
    if (repeats == 0 && value == end_of_image) break;
    if (repeats == 0 && value <= jump) {
      x = value == jump ? x + next() : 0;
      y += value == jump ? next() : 1;
      continue;
    }
    const int count = repeats > 0 ? repeats : value;
    for (int i = 0; i < count; ++i, ++x) {
      if (repeats == 0 && (!nibbles || i % 2 == 0)) value = next();
      const int index = nibbles ? value >> (i % 2 == 0 ? 4 : 0) & 15 : value;
      if (x < header.width) paint(image.row(static_cast<int>(header.other_row(y))) + 3 * x, index);
    }
    position += (position - header.pixels_offset) % 2;
  }
  return image;
}

// OpenCV refuses 2 bits a pixel, a side over 2^20 and more than 2^30 bytes.
bool suits_opencv(const BmpHeader& header) {
  return header.compression == kUncompressed && header.bits != 2 &&
         std::max(header.width, header.height) <= 1 << 20 &&
         std::size_t{3} * header.width * header.height < 1 << 30;
}

}  // namespace

Decoded decode_bmp(ByteSpan bytes, const ReadOptions& options) {
  BmpHeader header = parse_bmp_header(bytes);
  if (!admit(options, header.width, header.height, 6)) return {};
  if (header.compression == kRunsOfBytes || header.compression == kRunsOfNibbles)
    return {read_runs(bytes, header), header.calibration};
  if (header.compression != kUncompressed && header.compression != kBitFields &&
      header.compression != kAlphaBitFields)
    throw DecodeError("a BMP with compression " + std::to_string(header.compression) + " cannot be read");
  if ((!std::has_single_bit(header.bits) && header.bits != 24) || header.bits > 32 ||
      !header.rows_fit_in(bytes))
    throw damaged("BMP");
  if (suits_opencv(header))
    return {decode_with_opencv(bytes, {.max_pixels = options.max_pixels}).image, header.calibration};
  if (header.compression == kUncompressed)
    header.masks = header.bits == 16 ? std::array{0x7C00U, 0x3E0U, 0x1FU, 0U} : kByteMasks;
  return {read_rows(bytes, header), header.calibration};
}

}  // namespace aco_edges::io
