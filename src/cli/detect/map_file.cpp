#include "cli/detect/map_file.hpp"

#include <algorithm>
#include <cmath>

#include "cli/command.hpp"
#include "cli/parameter_file.hpp"
#include "cli/text.hpp"
#include "core/maps.hpp"
#include "detector/parameter_table.hpp"

namespace aco_edges::cli {
namespace {

constexpr std::string_view kSoftwarePrefix = "aco-edges ";

}  // namespace

std::vector<std::string> format_names() {
  std::vector<std::string> names = io::output_extensions();
  for (const io::ContourFormatName& entry : io::kContourFormats) names.emplace_back(entry.extension);
  return names;
}

std::optional<FileFormat> format_of(const std::filesystem::path& path) {
  const std::string extension = io::extension_of(path).erase(0, 1);
  for (const io::ContourFormatName& entry : io::kContourFormats) {
    if (entry.extension == extension) return entry.format;
  }
  return io::image_format_named(extension);
}

MapWriter::MapWriter(const MapStyle& style, FileFormat format, const Parameters& parameters)
    : style_(style),
      shown_(map_named(style.map)),
      format_(format),
      has_widths_(finds_lines(parameters)),
      // Nothing of the device or the time goes in, so equal runs give equal files.
      software_(std::string(kSoftwarePrefix) + version()),
      parameter_file_(to_toml(parameters)) {
  check_style();
}

void MapWriter::check_style() const {
  const bool is_vector = std::holds_alternative<io::ContourFormat>(format_);
  const bool is_table = is_vector && format_ != FileFormat(io::ContourFormat::svg);
  if (is_vector && !shown_.is_plain_edges())
    throw UsageError("--map: SVG, GeoJSON and CSV hold the edges, not the " + style_.map);
  if (style_.simplify >= 0 && !is_vector)
    throw UsageError("--simplify: is for contours; write SVG, GeoJSON or CSV");
  if (style_.invert && (is_table || writes_floats() || shown_.is_overlay))
    throw UsageError(
        "--invert: is for pictures in black, grey and white; not for an overlay, floats, GeoJSON or CSV");
  if (style_.line_width == 0) return;
  if (is_table || shown_.map != MapKind::edges)
    throw UsageError("--line-width: is for the edges or the overlay, in an image or SVG");
  if (!is_vector && style_.line_width != std::floor(style_.line_width))
    throw UsageError("--line-width: expected a whole number; only SVG takes others");
}

// A parameter file, with the other flags that shaped the map as comments. A page or channel of 0 is left out.
std::string MapWriter::describe(int first_page, int last_page, int channel) const {
  std::string text = "# map: " + style_.map + "\n";
  if (first_page > 0)
    text += "# page: " + std::to_string(first_page) +
            (last_page > first_page ? "-" + std::to_string(last_page) : "") + "\n";
  if (channel > 0) text += "# channel: " + std::to_string(channel) + "\n";
  if (style_.simplify >= 0) text += "# simplify: " + exact_text(style_.simplify) + "\n";
  if (style_.line_width > 0) text += "# line-width: " + exact_text(style_.line_width) + "\n";
  return text + (style_.invert ? "# invert: true\n" : "") + parameter_file_;
}

std::string MapWriter::loss_of(const io::Calibration& calibration) const {
  const auto* format = std::get_if<io::OutputFormat>(&format_);
  if (format == nullptr || !io::loses_pixel_size(*format, calibration)) return "";
  return std::string("the output's format cannot hold its pixel size, which is left out") +
         (io::loses_pixel_size(io::OutputFormat::tiff, calibration) ? "" : "; a TIFF keeps it");
}

bool MapWriter::writes_floats() const {
  return format_ == FileFormat(io::OutputFormat::tiff) && shown_.map != MapKind::edges;
}

Outputs MapWriter::outputs() const {
  if (std::holds_alternative<io::OutputFormat>(format_)) return only(shown_.map);
  return {.contours = true, .simplify = std::max(style_.simplify, 0.0)};
}

template <class Use>
auto MapWriter::with_pixels(const io::Image& image, const Detection& detection, const Use& use) const {
  const int line_width = std::max(static_cast<int>(style_.line_width), 1);
  if (writes_floats() || (shown_.is_plain_edges() && line_width == 1 && !style_.invert))
    return use(values_of(shown_.map, detection));
  return use(draw_map(shown_, image, detection, line_width, style_.invert).view());
}

void MapWriter::write(const std::filesystem::path& path, const io::Decoded& input,
                      const Detection& detection) const {
  const std::string description = describe(input.page, input.page, input.channel);
  if (const auto* format = std::get_if<io::ContourFormat>(&format_)) {
    const io::ContourOptions options{.width = detection.width,
                                     .height = detection.height,
                                     .has_widths = has_widths_,
                                     .line_width = style_.line_width > 0 ? style_.line_width : 1,
                                     .on_white = style_.invert,
                                     .software = software_,
                                     .description = description};
    return io::write_file(path, io::encode_contours(detection.contours, *format, options));
  }
  with_pixels(input.image, detection, [&](const ImageView& view) {
    io::write_image(path, view, std::get<io::OutputFormat>(format_),
                    {shown_.is_plain_edges(), software_, description, input.calibration});
  });
}

io::PackedTiffPage MapWriter::pack(const io::Decoded& input, const Detection& detection) const {
  return with_pixels(input.image, detection,
                     [&](const ImageView& view) { return io::pack_tiff_page(view, input.calibration); });
}

void MapWriter::write_stack(const std::filesystem::path& path, std::span<const io::PackedTiffPage> pages,
                            int first_page, int channel) const {
  const int last_page = first_page + static_cast<int>(pages.size()) - 1;
  io::write_file(path, io::encode_tiff(pages, software_, describe(first_page, last_page, channel)));
}

std::optional<bool> is_own_map(const std::filesystem::path& path) {
  const std::optional<FileFormat> format = format_of(path);
  if (const auto* contours = format ? std::get_if<io::ContourFormat>(&*format) : nullptr)
    return io::holds_contours_by(path, *contours, kSoftwarePrefix);
  if (format && *format != FileFormat(io::OutputFormat::png) && *format != FileFormat(io::OutputFormat::tiff))
    return std::nullopt;
  return io::read_software(path).starts_with(kSoftwarePrefix);
}

}  // namespace aco_edges::cli
