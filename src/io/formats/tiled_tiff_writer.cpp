#include "io/formats/tiled_tiff_writer.hpp"

#include <cstring>

#include "core/area.hpp"
#include "io/formats/tiff_file.hpp"
#include "io/formats/tiff_tags.hpp"
#include "io/formats/tiff_writer.hpp"

namespace aco_edges::io {

TiledTiffWriter::TiledTiffWriter(const OutputFile& file, const ImageView& layout, int tile_side,
                                 const EncodeOptions& options)
    : output_(file), file_(std::make_unique<TiffFile>(file.descriptor())), side_(tile_side) {
  TIFF* tiff = file_->get();
  check(tiff != nullptr);
  set_tiff_layout(*file_, layout);
  TIFFSetField(tiff, TIFFTAG_TILEWIDTH, side_);
  TIFFSetField(tiff, TIFFTAG_TILELENGTH, side_);
  TIFFSetField(tiff, TIFFTAG_SOFTWARE, options.software.c_str());
  TIFFSetField(tiff, TIFFTAG_IMAGEDESCRIPTION, options.description.c_str());
  write_calibration(*file_, options.calibration);
}

TiledTiffWriter::~TiledTiffWriter() = default;

void TiledTiffWriter::check(bool is_written) const {
  if (!is_written) throw FileError(output_.path(), "cannot write", errno);
}

void TiledTiffWriter::write(const Area& area, const ImageView& pixels, ThreadPool& pool) {
  const int columns = (area.width - 1) / side_ + 1;
  std::vector<Bytes> packed(std::size_t{1} * columns * ((area.height - 1) / side_ + 1));
  const auto place_of = [&](int tile) {
    return Area{tile % columns * side_, tile / columns * side_, side_, side_};
  };
  pool.run(static_cast<int>(packed.size()), [&](int tile, int /*thread*/) {
    const ImageView part = cropped(pixels, place_of(tile));
    const std::ptrdiff_t row_bytes = side_ * part.pixel_stride;
    Bytes samples(side_ * row_bytes);
    for (int y = 0; y < part.height; ++y) {
      std::memcpy(&samples[y * row_bytes], static_cast<const char*>(part.data) + y * part.row_stride,
                  part.width * part.pixel_stride);
    }
    packed[tile] = deflated(samples);
  });
  for (int tile = 0; tile < std::ssize(packed); ++tile) {
    const Area place = place_of(tile);
    const std::uint32_t number =
        TIFFComputeTile(file_->get(), area.left + place.left, area.top + place.top, 0, 0);
    check(TIFFWriteRawTile(file_->get(), number, packed[tile].data(), std::ssize(packed[tile])) >= 0);
  }
}

void TiledTiffWriter::finish() {
  check(TIFFWriteDirectory(file_->get()) == 1);
  file_.reset();
}

}  // namespace aco_edges::io
