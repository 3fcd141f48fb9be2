#include "io/formats/tiff_samples.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "io/formats/byte_order.hpp"
#include "io/formats/decode_error.hpp"
#include "io/formats/tiff_tags.hpp"

namespace aco_edges::io {
namespace {

template <class Value>
Value load(const std::uint8_t* row, std::size_t index) {
  Value value;
  std::memcpy(&value, row + index * sizeof(Value), sizeof(Value));
  return value;
}

// libtiff puts whole-byte samples in the machine's order. Others are packed, the high bit first.
std::uint32_t load_packed(const std::uint8_t* row, std::size_t index, int bits) {
  if (bits == 24) return number_at({row + 3 * index, 3}, 0, 3, std::endian::native);
  const std::size_t end = (index + 1) * bits;
  std::uint64_t window = 0;
  for (std::size_t byte = index * bits / 8; byte * 8 < end; ++byte) window = window << 8 | row[byte];
  return static_cast<std::uint32_t>(window >> (-end & 7) & ((std::uint64_t{1} << bits) - 1));
}

float from_half(std::uint16_t bits) {
  const int exponent = bits >> 10 & 31, fraction = bits & 1023;
  float size =
      std::ldexp(static_cast<float>(fraction + (exponent > 0 ? 1024 : 0)), std::max(exponent, 1) - 25);
  if (exponent == 31) size = fraction == 0 ? INFINITY : NAN;
  return bits >> 15 != 0 ? -size : size;
}

template <class Sample>
Sample load_sample(const std::uint8_t* row, std::size_t index, const TiffSampleFormat& format) {
  if constexpr (std::is_same_v<Sample, double>) {
    if (format.kind == SAMPLEFORMAT_INT) return static_cast<double>(load<std::int64_t>(row, index));
    if (format.kind == SAMPLEFORMAT_UINT) return static_cast<double>(load<std::uint64_t>(row, index));
  } else if constexpr (std::is_same_v<Sample, float>) {
    if (format.bits == 16) return from_half(load<std::uint16_t>(row, index));
  } else if (format.bits != 8 * sizeof(Sample)) {
    const std::uint32_t stored = load_packed(row, index, format.bits);
    const std::uint32_t sign = std::is_signed_v<Sample> ? 1U << (format.bits - 1) : 0;
    return static_cast<Sample>((stored ^ sign) - sign);
  }
  return load<Sample>(row, index);
}

// Strips or tiles.
class Blocks {
 public:
  Blocks(const TiffFile& file, const Image& image) : tiff_(file.get()), tiled_(TIFFIsTiled(tiff_) != 0) {
    const auto image_height = file.field<std::uint32_t>(TIFFTAG_IMAGELENGTH);
    width_ =
        tiled_ ? file.field<std::uint32_t>(TIFFTAG_TILEWIDTH) : file.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH);
    height_ = tiled_ ? file.field<std::uint32_t>(TIFFTAG_TILELENGTH)
                     : std::min(file.field(TIFFTAG_ROWSPERSTRIP, image_height), image_height);
    row_bytes_ = tiled_ ? TIFFTileRowSize(tiff_) : TIFFScanlineSize(tiff_);
    // Room for hundreds of bands, or a large tile on a small image, but no way round the pixel limit.
    const std::size_t most_bytes = std::max<std::size_t>(1024 * image.pixel_count(), 256 << 20);
    if (width_ == 0 || height_ == 0 || row_bytes_ == 0)
      throw damaged("TIFF", "impossible strip or tile size");
    if (row_bytes_ > most_bytes / height_) {
      if (!tiled_ && std::cmp_less(image.height(), image_height))
        throw DecodeError("its strips are too large to read a part of; save it with tiles, as by tiffcp -t");
      throw damaged("TIFF", "impossible strip or tile size");
    }
    buffer_.reset(new std::uint8_t[row_bytes_ * height_]);
  }

  [[nodiscard]] std::size_t width() const { return width_; }
  [[nodiscard]] std::size_t height() const { return height_; }
  [[nodiscard]] const std::uint8_t* row(std::size_t y) const { return buffer_.get() + y * row_bytes_; }

  // False for a block that the file leaves out.
  bool read(std::size_t left, std::size_t top, int plane, std::size_t rows) {
    const std::uint32_t block =
        tiled_ ? TIFFComputeTile(tiff_, left, top, 0, plane) : TIFFComputeStrip(tiff_, top, plane);
    if (TIFFGetStrileOffset(tiff_, block) == 0 && TIFFGetStrileByteCount(tiff_, block) == 0) return false;
    const auto size = static_cast<tmsize_t>(row_bytes_ * (tiled_ ? height_ : rows));
    const tmsize_t count = tiled_ ? TIFFReadEncodedTile(tiff_, block, buffer_.get(), size)
                                  : TIFFReadEncodedStrip(tiff_, block, buffer_.get(), size);
    if (const std::string error = TiffFile::take_error(); count != size || !error.empty())
      throw damaged("TIFF", error);
    return true;
  }

 private:
  TIFF* tiff_;
  bool tiled_;
  std::size_t width_ = 0;
  std::size_t height_ = 0;
  std::size_t row_bytes_ = 0;
  std::unique_ptr<std::uint8_t[]> buffer_;
};

template <class Sample>
void read_blocks(const TiffFile& file, std::span<const int> sources, Image& image, std::size_t first_x,
                 std::size_t first_y) {
  const TiffSampleFormat format = sample_format(file);
  const bool planar = file.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
  const std::size_t step = planar ? 1 : file.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL, 1);
  const std::size_t end_x = first_x + image.width();
  const std::size_t end_y = first_y + image.height();
  const std::size_t page_height = file.field<std::uint32_t>(TIFFTAG_IMAGELENGTH);
  const std::size_t channels = sources.size();
  const bool is_verbatim = step == channels && format.bits == 8 * sizeof(Sample) &&
                           (sizeof(Sample) < 8 || format.kind == SAMPLEFORMAT_IEEEFP) &&
                           (!planar || channels == 1);
  Blocks blocks(file, image);
  const Sample absent = as_sample<Sample>(read_no_data_value(file).value_or(0)).value_or(0);
  bool present = false;
  for (std::size_t top = first_y - first_y % blocks.height(); top < end_y; top += blocks.height()) {
    for (std::size_t left = first_x - first_x % blocks.width(); left < end_x; left += blocks.width()) {
      const std::size_t start = std::max(left, first_x);
      const std::size_t columns = std::min(left + blocks.width(), end_x) - start;
      for (std::size_t channel = 0; channel < channels; ++channel) {
        if (planar || channel == 0)
          present = blocks.read(left, top, planar ? sources[channel] : 0,
                                std::min(blocks.height(), page_height - top));
        const std::size_t first = (start - left) * step + (planar ? 0 : sources[channel]);
        for (std::size_t y = std::max(top, first_y); y < std::min(top + blocks.height(), end_y); ++y) {
          const std::uint8_t* in = blocks.row(y - top);
          Sample* out =
              image.row<Sample>(static_cast<int>(y - first_y)) + (start - first_x) * channels + channel;
          if (present && is_verbatim) {
            if (channel == 0)
              std::memcpy(out, in + first * sizeof(Sample), columns * channels * sizeof(Sample));
            continue;
          }
          for (std::size_t x = 0; x < columns; ++x)
            out[x * channels] = present ? load_sample<Sample>(in, first + x * step, format) : absent;
        }
      }
    }
  }
}

}  // namespace

TiffSampleFormat sample_format(const TiffFile& file) {
  const int bits = file.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE, 1);
  int kind = file.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
  if (kind == SAMPLEFORMAT_VOID) kind = SAMPLEFORMAT_UINT;
  if (kind > SAMPLEFORMAT_IEEEFP)
    throw DecodeError("a TIFF of complex numbers cannot be read; save their magnitude");
  if (bits == 64) return {bits, kind, PixelType::float64};
  if (kind == SAMPLEFORMAT_IEEEFP && (bits == 16 || bits == 32)) return {bits, kind, PixelType::float32};
  if (kind == SAMPLEFORMAT_IEEEFP || bits < 1 || bits > 32) {
    throw DecodeError("a TIFF with these " + std::to_string(bits) + "-bit samples cannot be read");
  }
  const bool is_signed = kind == SAMPLEFORMAT_INT;
  if (bits <= 8) return {bits, kind, is_signed ? PixelType::int8 : PixelType::uint8};
  if (bits <= 16) return {bits, kind, is_signed ? PixelType::int16 : PixelType::uint16};
  return {bits, kind, is_signed ? PixelType::int32 : PixelType::uint32};
}

void read_samples(const TiffFile& file, std::span<const int> sources, Image& image, std::size_t left,
                  std::size_t top) {
  TiffFile::take_error();  // Complaints about tags are not about the pixels.
  with_sample_type(image.type(),
                   [&]<class Sample>(Sample) { read_blocks<Sample>(file, sources, image, left, top); });
}

}  // namespace aco_edges::io
