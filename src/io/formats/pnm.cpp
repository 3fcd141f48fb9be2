// PBM, PGM and PPM (P1 to P6), PAM (P7) and PFM (Pf, PF).
#include <algorithm>
#include <bit>
#include <charconv>
#include <cstring>

#include "io/formats/byte_order.hpp"
#include "io/formats/decoders.hpp"
#include "io/formats/samples.hpp"

namespace aco_edges::io {
namespace {

class Tokens {
 public:
  explicit Tokens(ByteSpan bytes) : rest_(as_text(bytes)) {}

  std::string_view next(std::size_t longest = std::string_view::npos) {
    while (!rest_.empty() && is_separator(rest_.front())) {
      if (rest_.front() == '#') {
        skip_comment();
      } else {
        rest_.remove_prefix(1);
      }
    }
    if (rest_.empty()) throw damaged("PNM", "it ends early");
    const std::string_view ahead = rest_.substr(0, longest);
    const std::string_view token(ahead.begin(), std::ranges::find_if(ahead, is_separator));
    rest_.remove_prefix(token.size());
    return token;
  }

  std::uint32_t number(std::size_t longest = std::string_view::npos) {
    const std::string_view token = next(longest);
    std::uint32_t value = 0;
    const auto [end, error] = std::from_chars(token.data(), token.data() + token.size(), value);
    if (error != std::errc() || end != token.data() + token.size())
      throw damaged("PNM", "a number was expected");
    return value;
  }

  // One space ends the header, or the end of a comment that touches its last number; or CRLF, where the
  // file's length shows that the LF is not a pixel.
  ByteSpan raster(std::size_t size) {
    if (rest_.starts_with('#')) skip_comment();
    skip_spare_comments(size);
    const std::size_t gap = rest_.starts_with("\r\n") && rest_.size() >= size + 2 ? 2 : 1;
    if (rest_.size() < gap + size) throw damaged("PNM", "it ends early");
    const ByteSpan bytes = to_bytes(rest_.substr(gap, size));
    rest_.remove_prefix(gap + size);
    return bytes;
  }

  [[nodiscard]] std::string_view rest() const { return rest_; }

 private:
  void skip_comment() { rest_.remove_prefix(std::min(rest_.find_first_of("\r\n"), rest_.size())); }

  // After that one space a '#' is a pixel, by the rules. Where skipping comments leaves exactly the raster,
  // the writer meant otherwise.
  void skip_spare_comments(std::size_t size) {
    for (Tokens ahead = *this;;) {
      const std::size_t start = ahead.rest_.find_first_not_of(" \t\r\n");
      if (start == std::string_view::npos || ahead.rest_[start] != '#') return;
      ahead.rest_.remove_prefix(start);
      ahead.skip_comment();
      if (ahead.rest_.size() == size + 1 ||
          (ahead.rest_.size() == size + 2 && ahead.rest_.starts_with("\r\n"))) {
        rest_ = ahead.rest_;
        return;
      }
    }
  }

  static bool is_separator(char letter) {
    return letter == ' ' || letter == '#' || (letter >= '\t' && letter <= '\r');
  }

  std::string_view rest_;
};

struct PnmHeader {
  char kind = 0;  // The character after the P.
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::uint32_t channels = 1;
  std::uint32_t top = 1;
  std::endian order = std::endian::big;

  [[nodiscard]] bool is(std::string_view kinds) const { return kinds.find(kind) != std::string_view::npos; }
  // At most, of a plain number.
  [[nodiscard]] std::size_t digits() const { return is("1") ? 1 : std::string_view::npos; }
  [[nodiscard]] PixelType type() const {
    if (is("fF")) return PixelType::float32;
    return top > 255 ? PixelType::uint16 : PixelType::uint8;
  }
  [[nodiscard]] std::size_t row_size() const {
    return is("4") ? (width + std::size_t{7}) / 8 : std::size_t{width} * channels * bytes_per_sample(type());
  }
};

PnmHeader parse_pnm_header(Tokens& tokens) {
  PnmHeader header{.kind = tokens.next().back()};
  if (header.is("7")) {
    for (std::string_view key = tokens.next(); key != "ENDHDR"; key = tokens.next()) {
      if (key == "WIDTH") header.width = tokens.number();
      if (key == "HEIGHT") header.height = tokens.number();
      if (key == "DEPTH") header.channels = tokens.number();
      if (key == "MAXVAL") header.top = tokens.number();
      if (key.starts_with("CMYK")) throw DecodeError("a CMYK PAM file cannot be read");
    }
  } else {
    header.width = tokens.number();
    header.height = tokens.number();
    if (header.is("36F")) header.channels = 3;
    if (header.is("2356")) header.top = tokens.number();
    if (header.is("fF") && tokens.next().starts_with('-')) header.order = std::endian::little;
  }
  if (header.top < 1 || header.top > 65535 || header.channels < 1 || header.channels > 4) {
    throw damaged("PNM", "impossible depth");
  }
  return header;
}

// Stores `level(i)` as each sample i.
template <class Sample, class Level>
void fill_levels(Image& image, std::uint32_t top, const Level& level) {
  const std::span samples(image.row<Sample>(0), image.pixel_count() * image.channels());
  std::uint32_t highest = 0;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const std::uint32_t value = level(i);
    highest = std::max(highest, value);
    samples[i] = static_cast<Sample>(value);
  }
  if (highest > top) throw damaged("PNM", "a value is above the stated maximum");
  if (top != std::numeric_limits<Sample>::max()) stretch_to_full_scale(image, top);
}

template <class Sample>
void read_levels(Tokens& tokens, const PnmHeader& header, Image& image) {
  if (header.is("123")) {
    fill_levels<Sample>(image, header.top, [&](std::size_t) { return tokens.number(header.digits()); });
  } else if (header.is("4")) {
    const std::size_t row_size = header.row_size();
    const ByteSpan raster = tokens.raster(row_size * header.height);
    fill_levels<Sample>(image, 1, [&](std::size_t i) {
      const std::size_t x = i % header.width;
      return raster[i / header.width * row_size + x / 8] >> (7 - x % 8) & 1U;
    });
  } else if (header.top == 255) {
    std::memcpy(image.row(0), tokens.raster(image.size_in_bytes()).data(), image.size_in_bytes());
  } else {
    const ByteSpan raster = tokens.raster(image.size_in_bytes());
    fill_levels<Sample>(image, header.top, [&](std::size_t i) {
      return number_at(raster, i * sizeof(Sample), sizeof(Sample), std::endian::big);
    });
  }
  if (header.is("14")) invert_channels(image, 1);  // In a bitmap, 1 is black.
}

void read_floats(Tokens& tokens, const PnmHeader& header, Image& image) {
  const ByteSpan raster = tokens.raster(image.size_in_bytes());
  std::size_t offset = 0;
  for (int y = image.height() - 1; y >= 0; --y) {
    for (float& sample : std::span(image.row<float>(y), std::size_t{header.width} * header.channels)) {
      sample = std::bit_cast<float>(number_at(raster, offset, sizeof(float), header.order));
      offset += sizeof(float);
    }
  }
}

}  // namespace

Decoded decode_pnm(ByteSpan bytes, const ReadOptions& options) {
  Tokens tokens(bytes);
  const PnmHeader header = parse_pnm_header(tokens);
  const PixelType type = header.type();
  const auto channels = static_cast<int>(header.channels);
  if (!admit(options, header.width, header.height, channels * bytes_per_sample(type))) return {};

  Decoded decoded{Image(static_cast<int>(header.width), static_cast<int>(header.height), channels, type)};
  if (type == PixelType::uint8) read_levels<std::uint8_t>(tokens, header, decoded.image);
  if (type == PixelType::uint16) read_levels<std::uint16_t>(tokens, header, decoded.image);
  if (type == PixelType::float32) read_floats(tokens, header, decoded.image);
  return decoded;
}

std::size_t stated_pnm_length(ByteSpan bytes) {
  Tokens tokens(bytes);
  const PnmHeader header = parse_pnm_header(tokens);
  if (header.is("123") || header.height == 0 || header.row_size() > SIZE_MAX / 2 / header.height) return 0;
  // One space ends the header.
  return bytes.size() - tokens.rest().size() + 1 + header.row_size() * header.height;
}

std::size_t pnm_length(ByteSpan bytes) {
  Tokens tokens(bytes);
  const PnmHeader header = parse_pnm_header(tokens);
  if (header.height == 0 || header.row_size() / 2 > bytes.size() / header.height) return bytes.size();
  if (header.is("123")) {
    for (std::size_t left = std::size_t{header.width} * header.height * header.channels; left > 0; --left)
      tokens.next(header.digits());
  } else {
    tokens.raster(header.row_size() * header.height);
  }
  return bytes.size() - tokens.rest().size();
}

}  // namespace aco_edges::io
