#include "io/formats/tiff_writer.hpp"

#include <zlib.h>

#include <algorithm>
#include <stdexcept>

#include "io/formats/tiff_description.hpp"
#include "io/formats/tiff_tags.hpp"

namespace aco_edges::io {
namespace {

// ImageJ takes the resolution to be in the unit that its header names.
Calibration in_imagej_unit(Calibration calibration) {
  const double centimetres = calibration.stack.centimetres_per_unit;
  if (calibration.unit != Calibration::Unit::centimetre || centimetres == 0) return calibration;
  calibration.across *= centimetres;
  calibration.down *= centimetres;
  calibration.unit = Calibration::Unit::unnamed;
  return calibration;
}

PackedTiffPage widened_to_32_bits(const PackedTiffPage& page) {
  std::vector<std::uint16_t> narrow(static_cast<std::size_t>(page.layout.width) * page.layout.height);
  std::size_t done = 0;
  for (const Bytes& strip : page.strips) {
    uLongf size = (narrow.size() - done) * sizeof(std::uint16_t);
    if (uncompress(reinterpret_cast<Bytef*>(&narrow[done]), &size, strip.data(), strip.size()) != Z_OK)
      throw std::bad_alloc();
    done += size / sizeof(std::uint16_t);
  }
  const std::vector<std::uint32_t> wide(narrow.begin(), narrow.end());
  return pack_tiff_page({wide.data(), page.layout.width, page.layout.height, 1, PixelType::uint32},
                        page.calibration);
}

}  // namespace

void set_tiff_layout(const TiffFile& file, const ImageView& image) {
  TIFF* tiff = file.get();
  TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, image.width);
  TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, image.height);
  TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, image.channels);
  TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 8 * bytes_per_sample(image.type));
  TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT,
               image.type == PixelType::float32 ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT);
  TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, image.channels == 1 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB);
  TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
}

Bytes deflated(ByteSpan bytes) {
  uLongf size = compressBound(bytes.size());
  const std::unique_ptr<std::uint8_t[]> buffer(new std::uint8_t[size]);
  if (compress2(buffer.get(), &size, bytes.data(), bytes.size(), Z_BEST_SPEED) != Z_OK)
    throw std::bad_alloc();
  return {buffer.get(), buffer.get() + size};
}

void match_label_depths(std::span<PackedTiffPage> pages) {
  if (std::ranges::none_of(pages,
                           [](const PackedTiffPage& page) { return page.layout.type == PixelType::uint32; }))
    return;
  for (PackedTiffPage& page : pages) {
    if (page.layout.type == PixelType::uint16) page = widened_to_32_bits(page);
  }
}

PackedTiffPage pack_tiff_page(const ImageView& image, const Calibration& calibration) {
  constexpr std::size_t kStripBytes = 256 << 10;
  const std::size_t row_bytes =
      static_cast<std::size_t>(image.width) * image.channels * bytes_per_sample(image.type);
  PackedTiffPage page{image,
                      static_cast<int>(std::clamp<std::size_t>(kStripBytes / row_bytes, 1, image.height)),
                      {},
                      calibration};
  page.layout.data = nullptr;
  for (int top = 0; top < image.height; top += page.rows_per_strip) {
    page.strips.push_back(deflated({static_cast<const std::uint8_t*>(image.data) + top * row_bytes,
                                    std::min(page.rows_per_strip, image.height - top) * row_bytes}));
  }
  return page;
}

Bytes encode_tiff(std::span<const PackedTiffPage> pages, const std::string& software,
                  const std::string& description) {
  constexpr std::size_t kMostBytesForClassicTiff = 3'500'000'000;
  constexpr std::size_t kDirectoryBytes = 512;
  std::size_t size = description.size();
  std::vector<StackPlace> places;
  for (const PackedTiffPage& page : pages) {
    for (const Bytes& strip : page.strips) size += strip.size() + kDirectoryBytes;
    places.push_back(page.calibration.stack);
  }
  const std::string header = imagej_header(places), text = header + description;
  Bytes bytes;
  bytes.reserve(size);
  {
    const TiffFile file(bytes, size > kMostBytesForClassicTiff);
    TIFF* tiff = file.get();
    if (!software.empty()) TIFFSetField(tiff, TIFFTAG_SOFTWARE, software.c_str());
    if (!text.empty()) TIFFSetField(tiff, TIFFTAG_IMAGEDESCRIPTION, text.c_str());
    for (const PackedTiffPage& page : pages) {
      set_tiff_layout(file, page.layout);
      TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, page.rows_per_strip);
      write_calibration(file, header.empty() ? page.calibration : in_imagej_unit(page.calibration));
      bool written = true;
      for (std::uint32_t i = 0; written && i < page.strips.size(); ++i) {
        const Bytes& strip = page.strips[i];
        written = TIFFWriteRawStrip(tiff, i, const_cast<std::uint8_t*>(strip.data()),
                                    static_cast<tmsize_t>(strip.size())) >= 0;
      }
      if (!written || TIFFWriteDirectory(tiff) != 1)
        throw std::runtime_error("cannot encode: " + TiffFile::take_error());
    }
  }
  return bytes;
}

}  // namespace aco_edges::io
