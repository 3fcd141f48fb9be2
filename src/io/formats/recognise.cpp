#include "io/formats/recognise.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "io/files.hpp"
#include "io/formats/byte_order.hpp"
#include "io/formats/opencv_codecs.hpp"
#include "io/video/containers.hpp"

namespace aco_edges::io {
namespace {

using namespace std::string_view_literals;

constexpr std::array kReadableExtensions{".png"sv, ".apng"sv, ".jpg"sv, ".jpeg"sv, ".jpe"sv, ".jfif"sv,
                                         ".tif"sv, ".tiff"sv, ".bmp"sv, ".pbm"sv,  ".pgm"sv, ".ppm"sv,
                                         ".pnm"sv, ".pam"sv,  ".pfm"sv, ".webp"sv, ".gif"sv};
constexpr std::array kRawExtensions{".arw"sv, ".cr2"sv, ".cr3"sv, ".dng"sv, ".nef"sv, ".nrw"sv,
                                    ".orf"sv, ".pef"sv, ".raf"sv, ".rw2"sv, ".srw"sv};
constexpr std::array kOtherExtensions{
    ".heic"sv, ".heif"sv, ".avif"sv, ".jxl"sv, ".jp2"sv, ".j2k"sv, ".exr"sv,
};

// It begins like a TIFF, whose first page is only a preview.
constexpr std::string_view kCanonRaw = "II*\0\x10\0\0\0CR"sv;

bool is_among(const std::string& extension, std::span<const std::string_view> extensions) {
  return std::ranges::find(extensions, extension) != extensions.end();
}

}  // namespace

std::optional<InputFormat> find_format(ByteSpan bytes) {
  if (has_at(bytes, 0, "\x89PNG\r\n\x1A\n")) return InputFormat::png;
  if (has_at(bytes, 0, "\xFF\xD8\xFF")) return InputFormat::jpeg;
  for (const std::string_view magic : {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}) {
    if (has_at(bytes, 0, magic)) return InputFormat::tiff;
  }
  if (has_at(bytes, 0, "RIFF") && has_at(bytes, 8, "WEBP")) return InputFormat::webp;
  if (has_at(bytes, 0, "GIF87a") || has_at(bytes, 0, "GIF89a")) return InputFormat::gif;
  // Text may begin with the next two, so more is asked of them: a header's size, and a space.
  if (has_at(bytes, 0, "BM") && number_at(bytes, 14, 4, std::endian::little) <= 124) return InputFormat::bmp;
  if (bytes.size() > 2 && bytes[0] == 'P' && std::isspace(bytes[2]) != 0 &&
      "1234567fF"sv.find(static_cast<char>(bytes[1])) != std::string_view::npos) {
    return InputFormat::pnm;
  }
  return std::nullopt;
}

InputFormat readable_format(ByteSpan bytes, const std::filesystem::path& name) {
  if (bytes.empty()) throw DecodeError("the file is empty");
  const std::optional<InputFormat> format = find_format(bytes);
  if (format && format != InputFormat::tiff) return *format;
  if (has_at(bytes, 0, kCanonRaw) || is_among(extension_of(name), kRawExtensions)) throw camera_raw_refusal();
  if (format) return *format;
  if (begins_as_video(bytes))
    throw DecodeError("is a video, which the command detect reads from a named file, one at a time");
  if (opencv_knows(bytes)) return InputFormat::other;
  throw DecodeError(
      "is not an image of a known format; convert it first, for example with: convert FILE out.png");
}

DecodeError camera_raw_refusal() {
  return DecodeError{"camera raw files cannot be read; convert it first, for example with: dcraw -T -6 FILE"};
}

bool has_image_extension(const std::filesystem::path& name) {
  const std::string extension = extension_of(name);
  return is_among(extension, kReadableExtensions) || is_among(extension, kRawExtensions) ||
         is_among(extension, kOtherExtensions);
}

}  // namespace aco_edges::io
