// The tags of GeoTIFF and GDAL, which libtiff does not know by itself, and those of the pixel size.
#pragma once

#include <optional>

#include "io/calibration.hpp"
#include "io/formats/tiff_file.hpp"

namespace aco_edges::io {

// For TIFFSetTagExtender().
void register_geo_tags(TIFF* tiff);

Calibration read_calibration(const TiffFile& file);
// Its resolutions are fractions of 32-bit numbers.
bool tiff_holds_size(const Calibration& calibration);
void write_calibration(const TiffFile& file, const Calibration& calibration);

// The sample value that GDAL takes for no data.
std::optional<double> read_no_data_value(const TiffFile& file);

}  // namespace aco_edges::io
