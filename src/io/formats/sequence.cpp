#include "io/formats/sequence.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "io/formats/byte_order.hpp"
#include "io/formats/png_chunks.hpp"
#include "io/formats/recognise.hpp"
#include "io/formats/samples.hpp"

namespace aco_edges::io {
namespace {

class StillImage : public Pages {
 public:
  using Decoder = Decoded (*)(ByteSpan, const ReadOptions&);
  StillImage(ByteSpan bytes, Decoder decode) : bytes_(bytes), decode_(decode) {}
  [[nodiscard]] int count(int /*channel*/) const override { return 1; }
  Decoded read(int /*index*/, const ReadOptions& options) override {
    return with_channel(decode_(bytes_, options), options.channel);
  }

 private:
  ByteSpan bytes_;
  Decoder decode_;
};

class DecodedImage : public Pages {
 public:
  explicit DecodedImage(Image image) : image_(std::move(image)) {}

  [[nodiscard]] int count(int /*channel*/) const override { return 1; }
  Decoded read(int /*index*/, const ReadOptions& options) override {
    return with_channel({image_.copy()}, options.channel);
  }

 private:
  Image image_;
};

struct Part {
  InputFormat format;
  ByteSpan bytes;
};

std::unique_ptr<Pages> open_part(const Part& part, const std::filesystem::path& name) {
  const auto& [format, bytes] = part;
  if (format == InputFormat::tiff) return open_tiff(bytes, name);
  if (format == InputFormat::gif) return open_gif(bytes);
  if (format == InputFormat::webp) return open_webp(bytes);
  if (format == InputFormat::jpeg) return std::make_unique<StillImage>(bytes, decode_jpeg);
  if (format == InputFormat::bmp) return std::make_unique<StillImage>(bytes, decode_bmp);
  if (format == InputFormat::pnm) return std::make_unique<StillImage>(bytes, decode_pnm);
  if (format == InputFormat::other) return std::make_unique<StillImage>(bytes, decode_with_opencv);
  if (std::unique_ptr<Pages> frames = open_animated_png(bytes)) return frames;
  return std::make_unique<StillImage>(bytes, decode_png);
}

// 0 if it breaks off.
std::size_t stated_length(const Part& part) {
  const auto& [format, bytes] = part;
  try {
    if (format == InputFormat::png) return parse_png_chunks(bytes).length;
    if (format == InputFormat::jpeg) return jpeg_length(bytes);
    if (format == InputFormat::pnm) return pnm_length(bytes);
    if (format == InputFormat::tiff || format == InputFormat::gif) return open_part(part, {})->length();
  } catch (const DecodeError&) {
    return 0;  // Reported when this part is read.
  }
  if (format == InputFormat::bmp) return number_at(bytes, 2, 4, std::endian::little);
  if (format == InputFormat::webp) return std::size_t{8} + number_at(bytes, 4, 4, std::endian::little);
  return bytes.size();
}

// The frames of a stream begin alike, and with more than a signature, which pixels may happen to hold.
std::size_t find_twin(const Part& part, std::size_t from, std::size_t to) {
  const std::string_view text = as_text(part.bytes);
  const bool is_tiff = part.format == InputFormat::tiff;
  const bool is_short = is_tiff || part.format == InputFormat::webp;
  const std::string_view head = text.substr(0, is_short ? 4 : (part.format == InputFormat::pnm ? 8 : 12));
  const std::string_view searched = text.substr(0, std::min(to, text.size()) + head.size() - 1);
  for (std::size_t at = from; (at = searched.find(head, at)) != std::string_view::npos; ++at) {
    const ByteSpan twin = part.bytes.subspan(at);
    if (find_format(twin) == part.format && (!is_tiff || stated_length({part.format, twin}) > 0)) return at;
  }
  return std::string_view::npos;
}

struct Boundary {
  std::size_t next;        // The next image, or the end of the bytes.
  std::size_t strays = 0;  // Bytes before that which are neither image nor padding.
};

Boundary find_boundary(const Part& part) {
  using namespace std::string_view_literals;
  const std::string_view text = as_text(part.bytes);
  const std::size_t length = stated_length(part);
  const bool is_whole = length > 0 && length <= text.size();
  const auto after = [&](std::string_view padding) {
    return is_whole ? std::min(text.find_first_not_of(padding, length), text.size()) : text.size();
  };
  const auto is_boundary = [&](std::size_t at) {
    return at == text.size() || find_format(part.bytes.subspan(at));
  };
  if (const std::size_t next = after(" \t\r\n"); is_whole && is_boundary(next)) return {next};
  // One that was cut off claims the beginning of the next. PNG and JPEG find their end mark, and may hold
  // previews.
  if (!is_whole || (part.format != InputFormat::png && part.format != InputFormat::jpeg)) {
    if (const std::size_t twin = find_twin(part, 1, is_whole ? length : text.size()); twin < text.size())
      return {twin};
  }
  const std::size_t end = after(" \t\r\n\0"sv);
  if (is_boundary(end)) return {end};
  const std::size_t next = std::min(find_twin(part, end, text.size()), text.size());
  return {next, next - end};
}

class Sequence : public Pages {
 public:
  Sequence(std::vector<Part> parts, std::size_t strays) : parts_(std::move(parts)), strays_(strays) {}
  [[nodiscard]] int count(int channel) const override { return static_cast<int>(pages_of(channel).size()); }
  [[nodiscard]] const char* noun() const override { return "images"; }

  Decoded read(int index, const ReadOptions& options) override {
    const Page& page = pages_of(options.channel)[index];
    const std::shared_ptr<Pages> file = page.file ? page.file : open_part(*page.part, {});
    if (page.index + 1 == file->count(options.channel)) file->require_all();
    Decoded decoded = file->read(page.index, options);
    if (strays_ > 0)
      decoded.notices.push_back("left out " + std::to_string(strays_) + " bytes that are no image");
    return decoded;
  }

 private:
  struct Page {
    const Part* part;
    int index;
    std::shared_ptr<Pages> file;  // Kept open only if it has several pages.
  };

  const std::vector<Page>& pages_of(int channel) const {
    const std::lock_guard lock(mutex_);
    std::vector<Page>& pages = pages_of_channels_[channel];
    if (!pages.empty()) return pages;
    for (const Part& part : parts_) {
      try {
        const std::shared_ptr<Pages> file = open_part(part, {});
        const int count = file->count(channel);
        for (int index = 0; index < count; ++index)
          pages.push_back({&part, index, count > 1 ? file : nullptr});
      } catch (const DecodeError&) {
        pages.push_back({&part, 0, nullptr});  // Reported when it is read.
      }
    }
    return pages;
  }

  std::vector<Part> parts_;
  std::size_t strays_;
  mutable std::mutex mutex_;
  mutable std::map<int, std::vector<Page>> pages_of_channels_;
};

}  // namespace

std::unique_ptr<Pages> as_pages(Image image) { return std::make_unique<DecodedImage>(std::move(image)); }

std::unique_ptr<Pages> open_single(ByteSpan bytes, const std::filesystem::path& name) {
  return open_part({readable_format(bytes, name), bytes}, name);
}

Split split_stream(ByteSpan bytes, bool has_ended, bool has_begun) {
  constexpr std::size_t kLongestSignature = 18;
  const std::optional<InputFormat> format = find_format(bytes);
  if (!format && !has_begun) return {has_ended ? bytes.size() : 0, true};
  if (!format) {
    std::size_t skipped = 0;
    const std::size_t most = bytes.size() - (has_ended ? 0 : std::min(bytes.size(), kLongestSignature));
    while (skipped < most && !find_format(bytes.subspan(skipped))) ++skipped;
    const auto is_stray = [](std::uint8_t byte) { return byte != 0 && std::isspace(byte) == 0; };
    return {skipped, false, std::ranges::any_of(bytes.first(skipped), is_stray) ? skipped : 0};
  }
  const Part part{*format, bytes};
  if (!has_ended) {
    std::size_t length = 0;
    try {
      length = format == InputFormat::pnm ? stated_pnm_length(bytes) : 0;
    } catch (const DecodeError&) {
      // The header may be on its way.
    }
    if (length > bytes.size()) return {.needed = length};
    // These have no mark that they are whole, so only the next image or the end tells.
    const bool is_open = format == InputFormat::tiff || (format == InputFormat::pnm && length == 0);
    if (!is_open && format != InputFormat::gif && (length = stated_length(part)) == bytes.size())
      return {length, true};
    if (length > bytes.size()) return {.needed = length};
  }
  const Boundary boundary = find_boundary(part);
  if (!has_ended && boundary.next == bytes.size()) return {};
  // A TIFF's pyramid and EXIF lie beyond its pages.
  return {boundary.next, true, format == InputFormat::tiff && !has_begun ? 0 : boundary.strays};
}

std::unique_ptr<Pages> open_pages(ByteSpan bytes, const std::filesystem::path& name) {
  Part part{readable_format(bytes, name), bytes};
  std::error_code missing;
  const bool is_piped = is_stdio(name) || !std::filesystem::is_regular_file(name, missing);
  // A TIFF on disk may be vast, and its pyramids and EXIF lie beyond its pages.
  if (part.format == InputFormat::tiff && !is_piped) return open_part(part, name);
  std::vector<Part> parts;
  std::size_t strays = 0;
  while (true) {
    const Boundary boundary = find_boundary(part);
    parts.push_back({part.format, part.bytes.first(boundary.next)});
    if (part.format != InputFormat::tiff || parts.size() > 1) strays += boundary.strays;
    const ByteSpan rest = part.bytes.subspan(boundary.next);
    const std::optional<InputFormat> format = find_format(rest);
    if (!format) break;
    part = {*format, rest};
  }
  // Programs append all kinds of things to a file, but a stream should hold images alone.
  if (parts.size() == 1 && (strays == 0 || !is_stdio(name))) return open_part(parts.front(), name);
  return std::make_unique<Sequence>(std::move(parts), strays);
}

}  // namespace aco_edges::io
