#include "io/video/containers.hpp"

#include <algorithm>
#include <bit>

#include "io/formats/byte_order.hpp"

namespace aco_edges::io {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kMatroska = "\x1A\x45\xDF\xA3";

bool is_avi(ByteSpan bytes) { return has_at(bytes, 0, "RIFF") && has_at(bytes, 8, "AVI "); }

// MP4 and QuickTime. HEIC, AVIF and Canon's raw files have the same boxes.
bool has_video_boxes(ByteSpan bytes) {
  const auto any_at = [&](std::size_t at, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](std::string_view word) { return has_at(bytes, at, word); });
  };
  return any_at(4, {"moov", "mdat", "wide"}) ||
         (has_at(bytes, 4, "ftyp") && !any_at(8, {"hei", "hev", "mif", "msf", "avif", "avis", "crx"}));
}

std::uint64_t big_endian_at(ByteSpan bytes, std::uint64_t at, std::uint64_t count) {
  std::uint64_t number = 0;
  for (; count > 0 && at < bytes.size(); --count) number = number << 8 | bytes[at++];
  return number;
}

// Of the box, chunk or element that begins there; 0 if it does not say.
std::uint64_t length_at(ByteSpan bytes, std::uint64_t at) {
  if (has_video_boxes(bytes)) {
    // What programs append is no box.
    const ByteSpan type = bytes.subspan(at + 4, 4);
    if (!std::ranges::all_of(type, [](std::uint8_t letter) { return letter >= 'a' && letter <= 'z'; }))
      return 0;
    const std::uint64_t length = big_endian_at(bytes, at, 4);
    return length == 1 ? big_endian_at(bytes, at + 8, 8) : length;
  }
  if (has_at(bytes, at, "RIFF")) {
    const std::uint64_t length = number_at(bytes, at + 4, 4, std::endian::little);
    return length == UINT32_MAX ? 0 : 8 + length + length % 2;
  }
  if (!has_at(bytes, at, kMatroska) && !has_at(bytes, at, "\x18\x53\x80\x67")) return 0;
  // The first set bit tells the length of the length, and all bits set mean that it is unknown.
  const int count = std::min(std::countl_zero(bytes[at + 4]) + 1, 8);
  const std::uint64_t all = (std::uint64_t{1} << 7 * count) - 1;
  const std::uint64_t length = big_endian_at(bytes, at + 4, count) & all;
  return length == all ? 0 : 4 + count + length;
}

}  // namespace

bool begins_as_video(ByteSpan bytes) {
  const auto has_packets = [&](std::size_t first, std::size_t length) {
    return has_at(bytes, first, "G") && has_at(bytes, first + length, "G") &&
           has_at(bytes, first + 2 * length, "G");
  };
  const auto begins_with = [&](std::string_view magic) { return has_at(bytes, 0, magic); };
  return has_video_boxes(bytes) || is_avi(bytes) ||
         std::ranges::any_of(std::initializer_list<std::string_view>{kMatroska, "\0\0\1\xBA"sv, "FLV\1",
                                                                     "OggS", "YUV4MPEG2", "\x30\x26\xB2\x75"},
                             begins_with) ||
         (has_packets(0, 188) && !begins_with("GIF8")) || (has_packets(4, 192) && has_at(bytes, 4, "G\x40"));
}

bool is_cut_off_video(ByteSpan bytes) {
  for (std::uint64_t at = 0; at + 8 <= bytes.size();) {
    const std::uint64_t length = length_at(bytes, at);
    if (length == 0) return false;
    if (length > bytes.size() - at) return true;
    at += length;
  }
  return false;
}

}  // namespace aco_edges::io
