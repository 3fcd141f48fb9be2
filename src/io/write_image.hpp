#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "aco_edges/image.hpp"
#include "io/calibration.hpp"
#include "io/files.hpp"

namespace aco_edges::io {

enum class OutputFormat { png, tiff, jpeg, bmp, pgm, ppm, webp };

// The usual extension of each format, without its dot.
std::vector<std::string> output_extensions();

// By an extension in lower case, without its dot.
std::optional<OutputFormat> image_format_named(std::string_view extension);

// By the extension; PNG for stdout, a pipe or a device that has none. Throws FileError for one that cannot be
// written.
OutputFormat output_format(const std::filesystem::path& path);

struct EncodeOptions {
  bool bilevel = false;    // Every sample is 0 or 255, so a PNG needs one bit for each.
  std::string software{};  // PNG and TIFF keep these two texts.
  std::string description{};
  Calibration calibration{};  // TIFF keeps all of it; PNG, JPEG and BMP the pixel size.
};

// Whether the format has a field for the size of a pixel, but cannot hold this one there, and so gets none.
bool loses_pixel_size(OutputFormat format, const Calibration& calibration);

// `image` is packed grey or RGB in bytes. PNG, PGM and TIFF also take 16 bits, and TIFF 32 and floats.
Bytes encode_image(const ImageView& image, OutputFormat format, const EncodeOptions& options = {});

// Encodes by the extension and writes whole or not at all. Throws FileError.
void write_image(const std::filesystem::path& path, const ImageView& image,
                 const EncodeOptions& options = {});

void write_image(const std::filesystem::path& path, const ImageView& image, OutputFormat format,
                 const EncodeOptions& options);

}  // namespace aco_edges::io
