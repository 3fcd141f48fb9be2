#include "io/formats/png_chunks.hpp"

#include <zlib.h>

#include <string>

#include "io/formats/byte_order.hpp"
#include "io/formats/decode_error.hpp"

namespace aco_edges::io {
namespace {

constexpr std::size_t kPngSignatureSize = 8;
constexpr std::size_t kChunkWrapping = 12;  // Length and type before a chunk's body, checksum after it.
constexpr std::size_t kPngHeaderSize = 13;
constexpr std::size_t kFrameControlSize = 26;
constexpr std::string_view kSoftwareKeyword{"Software\0", 9};

std::string png_chunk(const char* type, std::string_view body) {
  const std::string checked = type + std::string(body);
  return big_endian(body.size(), 4) + checked +
         big_endian(crc32_z(0, to_bytes(checked).data(), checked.size()), 4);
}

Bytes png_of(std::string_view header, const std::string& chunks) {
  const std::string png = "\x89PNG\r\n\x1A\n" + png_chunk("IHDR", header) + chunks + png_chunk("IEND", "");
  return {png.begin(), png.end()};
}

void add_to_frames(std::vector<PngFrame>& frames, std::string_view type, ByteSpan body) {
  if (type == "fcTL" && body.size() == kFrameControlSize) frames.push_back({body, {}});
  if (type == "IDAT" && frames.empty()) frames.emplace_back();
  if (type == "IDAT") frames.back().data.push_back(body);
  if (type == "fdAT" && !frames.empty() && body.size() >= 4) frames.back().data.push_back(body.subspan(4));
}

}  // namespace

PngChunks parse_png_chunks(ByteSpan png) {
  PngChunks found;
  bool is_animated = false;
  for (std::size_t at = kPngSignatureSize;;) {
    const std::size_t length = number_at(png, at, 4, std::endian::big);
    if (at + kChunkWrapping + length > png.size()) throw damaged("PNG", "it ends early");
    const std::string_view type = as_text(png.subspan(at + 4, 4));
    const ByteSpan body = png.subspan(at + 8, length);
    if (at == kPngSignatureSize) {
      if (type != "IHDR" || length != kPngHeaderSize) throw damaged("PNG", "no header");
      found.width = number_at(body, 0, 4, std::endian::big);
      found.height = number_at(body, 4, 4, std::endian::big);
      found.bit_depth = body[8];
      found.header = body;
    }
    if (type == "PLTE") found.palette = body;
    if (type == "tRNS") found.transparency = body;
    if (type == "pHYs" && length == 9 && body[8] == 1) {
      found.calibration = Calibration::per_metre(number_at(body, 0, 4, std::endian::big),
                                                 number_at(body, 4, 4, std::endian::big));
    }
    is_animated |= type == "acTL";
    if (is_animated) add_to_frames(found.frames, type, body);
    if (type == "eXIf") found.exif = body;
    if (type == "tEXt" && as_text(body).starts_with(kSoftwareKeyword)) {
      found.software = as_text(body).substr(kSoftwareKeyword.size());
    }
    at += kChunkWrapping + length;
    found.length = at;
    if (type == "IEND") return found;
  }
}

Bytes frame_as_png(const PngChunks& chunks, const PngFrame& frame) {
  std::string header(as_text(chunks.header)), rest;
  if (!frame.control.empty()) header.replace(0, 8, as_text(frame.control.subspan(4, 8)));
  if (!chunks.palette.empty()) rest += png_chunk("PLTE", as_text(chunks.palette));
  if (!chunks.transparency.empty()) rest += png_chunk("tRNS", as_text(chunks.transparency));
  for (const ByteSpan data : frame.data) rest += png_chunk("IDAT", as_text(data));
  return png_of(header, rest);
}

void add_png_chunk(Bytes& png, const char* type, std::string_view body) {
  const std::string chunk = png_chunk(type, body);
  png.insert(png.begin() + kPngSignatureSize + kChunkWrapping + kPngHeaderSize, chunk.begin(), chunk.end());
}

Bytes encode_long_png(const ImageView& image) {
  constexpr std::size_t kChunkBytes = 1 << 20;
  const int size = bytes_per_sample(image.type);
  const std::size_t swap = size == 2 && std::endian::native == std::endian::little ? 1 : 0;
  const std::size_t row_size = std::size_t{1} * image.width * image.channels * size;
  Bytes rows((row_size + 1) * image.height);  // Each begins with its filter: none.
  for (std::size_t i = 0; i < row_size * image.height; ++i)
    rows[i + i / row_size + 1] = static_cast<const std::uint8_t*>(image.data)[i ^ swap];
  uLongf length = compressBound(rows.size());
  Bytes packed(length);
  if (compress2(packed.data(), &length, rows.data(), rows.size(), Z_BEST_SPEED) != Z_OK)
    throw std::bad_alloc();
  std::string chunks;
  for (std::size_t at = 0; at < length; at += kChunkBytes)
    chunks += png_chunk("IDAT", as_text(packed).substr(0, length).substr(at, kChunkBytes));
  return png_of(big_endian(image.width, 4) + big_endian(image.height, 4) + big_endian(8ULL * size, 1) +
                    big_endian(image.channels == 1 ? 0 : 2, 1) + big_endian(0, 3),
                chunks);
}

}  // namespace aco_edges::io
