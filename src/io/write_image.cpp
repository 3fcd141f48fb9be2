#include "io/write_image.hpp"

#include <algorithm>
#include <array>

#include "io/formats/byte_order.hpp"
#include "io/formats/opencv_codecs.hpp"
#include "io/formats/png_chunks.hpp"
#include "io/formats/tiff_tags.hpp"
#include "io/formats/tiff_writer.hpp"

namespace aco_edges::io {
namespace {

struct FormatNames {
  OutputFormat format;
  std::string_view extension;
  std::string_view other_extension{};
};

constexpr std::array kFormatNames{
    FormatNames{OutputFormat::png, "png"},          FormatNames{OutputFormat::tiff, "tif", "tiff"},
    FormatNames{OutputFormat::jpeg, "jpg", "jpeg"}, FormatNames{OutputFormat::bmp, "bmp"},
    FormatNames{OutputFormat::pgm, "pgm"},          FormatNames{OutputFormat::ppm, "ppm", "pnm"},
    FormatNames{OutputFormat::webp, "webp"},
};

// As the format stores it; empty if it cannot.
std::string pixel_size_field(OutputFormat format, const Calibration& calibration) {
  if (format == OutputFormat::jpeg) {
    for (const auto& [unit, centimetres] : {std::pair{'\1', 2.54}, {'\2', 1.0}}) {
      if (const auto [across, down] = calibration.pixels_in(centimetres, UINT16_MAX); across > 0)
        return unit + big_endian(across, 2) + big_endian(down, 2);
    }
  } else if (const auto [across, down] = calibration.pixels_in(100, INT32_MAX); across > 0) {
    if (format == OutputFormat::png) return big_endian(across, 4) + big_endian(down, 4) + '\1';
    const std::string reversed = big_endian(down, 4) + big_endian(across, 4);
    if (format == OutputFormat::bmp) return {reversed.rbegin(), reversed.rend()};
  }
  return "";
}

// OpenCV writes neither texts nor the size of a pixel.
void add_metadata(Bytes& file, OutputFormat format, const EncodeOptions& options) {
  using namespace std::string_literals;
  constexpr std::ptrdiff_t kJfifDensity = 13, kBmpResolution = 38;
  const std::string size = pixel_size_field(format, options.calibration);
  if (format != OutputFormat::png) {
    std::ranges::copy(size, file.begin() + (size.empty()                   ? 0
                                            : format == OutputFormat::jpeg ? kJfifDensity
                                                                           : kBmpResolution));
    return;
  }
  if (!options.description.empty()) add_png_chunk(file, "tEXt", "Description\0"s + options.description);
  if (!options.software.empty()) add_png_chunk(file, "tEXt", "Software\0"s + options.software);
  if (!size.empty()) add_png_chunk(file, "pHYs", size);
}

}  // namespace

std::optional<OutputFormat> image_format_named(std::string_view extension) {
  for (const FormatNames& names : kFormatNames) {
    if (!extension.empty() && (extension == names.extension || extension == names.other_extension))
      return names.format;
  }
  return std::nullopt;
}

std::vector<std::string> output_extensions() {
  std::vector<std::string> extensions;
  extensions.reserve(kFormatNames.size());
  for (const FormatNames& names : kFormatNames) extensions.emplace_back(names.extension);
  return extensions;
}

OutputFormat output_format(const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  if (const std::optional<OutputFormat> format =
          image_format_named(extension.substr(extension.empty() ? 0 : 1)))
    return *format;
  std::error_code missing;
  if (is_stdio(path) || std::filesystem::is_other(path, missing)) return OutputFormat::png;
  std::string known;
  for (const std::string& usual : output_extensions()) known += (known.empty() ? "." : ", .") + usual;
  throw FileError(path, (extension.empty() ? "no extension" : "unknown extension " + extension) +
                            "; use one of " + known);
}

bool loses_pixel_size(OutputFormat format, const Calibration& calibration) {
  if (!calibration.has_size() || calibration.unit == Calibration::Unit::unnamed) return false;
  if (format == OutputFormat::tiff) return !tiff_holds_size(calibration);
  const bool has_field =
      format == OutputFormat::png || format == OutputFormat::jpeg || format == OutputFormat::bmp;
  return has_field && pixel_size_field(format, calibration).empty();
}

Bytes encode_image(const ImageView& image, OutputFormat format, const EncodeOptions& options) {
  if (format == OutputFormat::tiff)
    return encode_tiff(std::array{pack_tiff_page(image, options.calibration)}, options.software,
                       options.description);
  constexpr int kLongestSideInOpencv = 1'000'000;
  const bool is_png = format == OutputFormat::png;
  const std::string extension(std::ranges::find(kFormatNames, format, &FormatNames::format)->extension);
  Bytes bytes = is_png && std::max(image.width, image.height) > kLongestSideInOpencv
                    ? encode_long_png(image)
                    : encode_with_opencv(image, extension, is_png && options.bilevel);
  add_metadata(bytes, format, options);
  return bytes;
}

void write_image(const std::filesystem::path& path, const ImageView& image, const EncodeOptions& options) {
  write_image(path, image, output_format(path), options);
}

void write_image(const std::filesystem::path& path, const ImageView& image, OutputFormat format,
                 const EncodeOptions& options) {
  Bytes bytes;
  try {
    bytes = encode_image(image, format, options);
  } catch (const std::runtime_error& error) {
    throw FileError(path, error.what());
  }
  write_file(path, bytes);
}

}  // namespace aco_edges::io
