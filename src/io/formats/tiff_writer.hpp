// Through libtiff, because OpenCV writes no text tags and no georeference.
#pragma once

#include <span>
#include <vector>

#include "io/write_image.hpp"

namespace aco_edges::io {

class TiffFile;

// The tags of the size, the samples, and their compression by deflated().
void set_tiff_layout(const TiffFile& file, const ImageView& image);
Bytes deflated(ByteSpan bytes);

// A page that is compressed and waits for the others of its stack.
struct PackedTiffPage {
  ImageView layout;  // Without data.
  int rows_per_strip = 1;
  std::vector<Bytes> strips;
  Calibration calibration;
};

// Packed grey or RGB, in unsigned integers or floats.
PackedTiffPage pack_tiff_page(const ImageView& image, const Calibration& calibration);

// Readers want one depth in a stack, so if a page of labels has 32 bits, those of 16 are widened.
void match_label_depths(std::span<PackedTiffPage> pages);

// The texts go on the first page. The pages of a microscope's stack get ImageJ's header before the
// description. Throws std::runtime_error.
Bytes encode_tiff(std::span<const PackedTiffPage> pages, const std::string& software,
                  const std::string& description);

}  // namespace aco_edges::io
