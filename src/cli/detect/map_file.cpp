#include "cli/detect/map_file.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "aco_edges/errors.hpp"
#include "cli/command.hpp"
#include "cli/detect/region_pictures.hpp"
#include "cli/parameter_file.hpp"
#include "cli/text.hpp"
#include "core/maps.hpp"
#include "core/shifting.hpp"
#include "detector/parameter_table.hpp"
#include "io/windows.hpp"

namespace aco_edges::cli {
namespace {

constexpr std::string_view kSoftwarePrefix = "aco-edges ";

}  // namespace

std::vector<std::string> format_names() {
  std::vector<std::string> names = io::output_extensions();
  for (const io::VectorFormatName& entry : io::kVectorFormats) names.emplace_back(entry.extension);
  return names;
}

std::optional<FileFormat> format_of(const std::filesystem::path& path) {
  const std::string extension = io::extension_of(path).erase(0, 1);
  for (const io::VectorFormatName& entry : io::kVectorFormats) {
    if (entry.extension == extension) return entry.format;
  }
  return io::image_format_named(extension);
}

MapWriter::MapWriter(const MapStyle& style, FileFormat format, const Parameters& parameters)
    : style_(style),
      shown_(map_named(style.map)),
      format_(format),
      has_widths_(finds_lines(parameters)),
      has_confidence_(finds_objects(parameters)),
      // Nothing of the device or the time goes in, so equal runs give equal files.
      software_(std::string(kSoftwarePrefix) + version()),
      parameter_file_(to_toml(parameters)) {
  shown_.is_overlay |= style.overlay;
  shown_.white = static_cast<float>(style.white);
  check_style();
}

void MapWriter::check_style() const {
  style_.units.check();
  const bool is_vector = writes_vectors();
  const bool is_table = is_vector && format_ != FileFormat(io::VectorFormat::svg);
  const bool has_shapes = shown_.map == MapKind::edges || shown_.is_regions();
  if (style_.overlay && (is_vector || !has_shapes))
    throw UsageError("--overlay: draws the edges or the regions on the image; write a PNG or a JPEG");
  if (is_vector && (!has_shapes || shown_.is_overlay))
    throw UsageError("--map: SVG, GeoJSON and CSV hold the edges or the regions, not the " + style_.map);
  if (style_.simplify >= 0 && !is_vector)
    throw UsageError("--simplify: is for contours and polygons; write SVG, GeoJSON or CSV");
  if (style_.curves >= 0 && (!is_vector || is_table)) throw UsageError("--curves: only SVG holds curves");
  if (style_.curves >= 0 && style_.simplify >= 0)
    throw UsageError("--curves: takes the place of --simplify; give one of them");
  if (style_.strokes && (!is_vector || shown_.is_regions()))
    throw UsageError("--strokes: joins contours; write the edges as SVG, GeoJSON or CSV");
  if (style_.invert && (is_table || writes_floats() || shown_.is_overlay))
    throw UsageError(
        "--invert: is for pictures in black, grey and white; not for an overlay, floats, GeoJSON or CSV");
  if (style_.white > 0 && (has_shapes || writes_floats()))
    throw UsageError(
        "--white: is for the strength, the heuristic or the pheromone in greys; a TIFF holds their values");
  if (style_.line_width == 0) return;
  if (is_table || !has_shapes)
    throw UsageError("--line-width: is for the edges, the overlay or regions' borders, in an image or SVG");
  if (!is_vector && !draws_lines())
    throw UsageError("--line-width: a label image has no lines; `--overlay` or `--invert` draws the borders");
  if (!is_vector && style_.line_width != std::floor(style_.line_width))
    throw UsageError("--line-width: expected a whole number; only SVG takes others");
}

void MapWriter::check_for_tiles() const {
  using enum io::OutputFormat;
  if (writes_vectors()) return;
  const bool has_labels =
      format_ == FileFormat(png) || format_ == FileFormat(pgm) || format_ == FileFormat(tiff);
  if (shown_.is_overlay || style_.line_width > 1 || (shown_.is_regions() && (draws_lines() || !has_labels)))
    throw UsageError(
        "--tile: writes plain maps, labels and vectors; `--window X,Y,W,H` can draw a part in any style");
  if ((shown_.map == MapKind::heuristic || shown_.map == MapKind::pheromone) && !writes_floats() &&
      style_.white == 0)
    throw UsageError("--tile: all tiles need the same greys; write a TIFF, or try `--white 1`");
}

// A parameter file, with the other flags that shaped the map as comments. A page of 0 is left out.
std::string MapWriter::describe(int first_page, int last_page) const {
  std::string text = "# map: " + style_.map + "\n";
  if (first_page > 0)
    text += "# page: " + std::to_string(first_page) +
            (last_page > first_page ? "-" + std::to_string(last_page) : "") + "\n";
  if (!style_.channels.empty()) text += fmt::format("# channel: {}\n", fmt::join(style_.channels, ","));
  text += style_.how_made + style_.units.text();
  if (style_.white > 0) text += "# white: " + exact_text(style_.white) + "\n";
  if (style_.simplify >= 0) text += "# simplify: " + exact_text(style_.simplify) + "\n";
  if (style_.curves >= 0) text += "# curves: " + exact_text(style_.curves) + "\n";
  if (style_.strokes) text += "# strokes: true\n";
  if (style_.line_width > 0) text += "# line-width: " + exact_text(style_.line_width) + "\n";
  if (style_.overlay) text += "# overlay: true\n";
  return text + (style_.invert ? "# invert: true\n" : "") + parameter_file_;
}

std::string MapWriter::loss_of(const io::Calibration& calibration) const {
  const auto* format = std::get_if<io::OutputFormat>(&format_);
  if (format == nullptr || !io::loses_pixel_size(*format, calibration)) return "";
  return std::string("the output's format cannot hold its pixel size, which is left out") +
         (io::loses_pixel_size(io::OutputFormat::tiff, calibration) ? "" : "; a TIFF keeps it");
}

bool MapWriter::writes_floats() const {
  return format_ == FileFormat(io::OutputFormat::tiff) && shown_.map != MapKind::edges &&
         !shown_.is_regions();
}

bool MapWriter::draws_lines() const {
  return shown_.is_regions() ? shown_.is_overlay || style_.invert : shown_.map == MapKind::edges;
}

Outputs MapWriter::outputs() const {
  if (std::holds_alternative<io::OutputFormat>(format_)) return only(shown_.map);
  Outputs outputs;
  outputs.contours = !shown_.is_regions() && !style_.strokes;
  outputs.strokes = style_.strokes;
  outputs.regions = shown_.is_regions();
  outputs.labels = shown_.is_regions() && format_ == FileFormat(io::VectorFormat::svg);  // For their colours.
  return outputs;
}

io::World MapWriter::world_of(io::Decoded& input) const {
  io::World world = style_.units.apply(input, writes_vectors() || style_.has_table);
  world.window = input.window.value_or(Area{});
  return world;
}

void MapWriter::finish(Detection& detection, const io::World& world) const {
  if (style_.strokes) detection.contours = std::move(detection.strokes);
  if (world.window.left != 0 || world.window.top != 0) {
    shift(detection.contours, world.window);
    shift(detection.regions, world.window);
  }
  if (!world.is_in_pixels()) {
    measure(detection.contours, world.units);
    measure(detection.regions, world.units);
  }
  simplify(detection.regions, std::max(style_.simplify, 0.0));
  simplify(detection.contours, std::max(style_.simplify, 0.0));
}

// As labels where the format can hold those, and else in their colours.
io::Image MapWriter::draw_regions(const io::Image& image, const Detection& detection) const {
  using enum io::OutputFormat;
  const io::OutputFormat format = std::get<io::OutputFormat>(format_);
  if (format != png && format != pgm && format != tiff) return draw_mean_colours(image, detection);
  if (format != tiff && detection.region_count > kMostShortLabels) {
    throw ImageError(fmt::format("has {} regions, and 16 bits hold {}; write a TIFF", detection.region_count,
                                 kMostShortLabels));
  }
  return label_image(detection);
}

void MapWriter::with_pixels(const io::Image& image, const Detection& detection,
                            const std::function<void(const ImageView&)>& use) const {
  const int line_width = std::max(static_cast<int>(style_.line_width), 1);
  if (shown_.is_regions() && !draws_lines()) return use(draw_regions(image, detection).view());
  if (writes_floats() || (shown_.is_plain_edges() && line_width == 1 && !style_.invert))
    return use(values_of(shown_.map, detection));
  return use(draw_map(shown_, image, detection, line_width, style_.invert).view());
}

std::string MapWriter::encode_part(const io::Decoded& input, const io::World& world, const Shapes& shapes,
                                   const io::VectorPart& part) const {
  const io::VectorFormat format = std::get<io::VectorFormat>(format_);
  std::vector<Curve> curves;
  if (fits_curves() && shown_.is_regions()) {
    for (const std::vector<Curve>& rings : fit_curves(shapes.regions, style_.curves))
      curves.insert(curves.end(), rings.begin(), rings.end());
  } else if (fits_curves()) {
    curves = fit_curves(shapes.contours, style_.curves);
  }
  const io::VectorOptions options{.width = input.whole_page().width,
                                  .height = input.whole_page().height,
                                  .world = world,
                                  .has_widths = has_widths_,
                                  .has_confidence = has_confidence_,
                                  .line_width = style_.line_width,
                                  .on_white = style_.invert,
                                  .colours = shapes.colours,
                                  .curves = curves,
                                  .software = software_,
                                  .description = describe(input.page, input.page),
                                  .part = part};
  return shown_.is_regions() ? io::encode_regions(shapes.regions, format, options)
                             : io::encode_contours(shapes.contours, format, options);
}

std::string MapWriter::encode_vectors(const io::Decoded& input, const io::World& world,
                                      const Detection& detection) const {
  const std::vector<io::Rgb> colours =
      outputs().labels ? mean_colours(input.image, detection) : std::vector<io::Rgb>();
  return encode_part(input, world, {detection.contours, detection.regions, colours}, {});
}

io::EncodeOptions MapWriter::encode_options(const io::Decoded& input) const {
  return {shown_.is_plain_edges(), software_, describe(input.page, input.page),
          io::for_window(input.calibration, input.window.value_or(Area{}))};
}

io::Bytes MapWriter::encode(const io::Decoded& input, const ImageView& pixels) const {
  return io::encode_image(pixels, std::get<io::OutputFormat>(format_), encode_options(input));
}

void MapWriter::write(const std::filesystem::path& path, const io::Decoded& input, const io::World& world,
                      const Detection& detection) const {
  if (writes_vectors()) return io::write_file(path, encode_vectors(input, world, detection));
  with_pixels(input.image, detection, [&](const ImageView& view) {
    io::write_image(path, view, std::get<io::OutputFormat>(format_), encode_options(input));
  });
}

void MapWriter::write(const io::OutputFile& file, const io::Decoded& input, const io::World& world,
                      const Detection& detection) const {
  if (writes_vectors()) return file.write(encode_vectors(input, world, detection));
  with_pixels(input.image, detection,
              [&](const ImageView& view) { file.write(io::as_text(encode(input, view))); });
}

io::PackedTiffPage MapWriter::pack(const io::Decoded& input, const Detection& detection) const {
  io::PackedTiffPage page;
  with_pixels(input.image, detection, [&](const ImageView& view) {
    page = io::pack_tiff_page(view, encode_options(input).calibration);
  });
  return page;
}

void MapWriter::write_stack(const std::filesystem::path& path, std::span<io::PackedTiffPage> pages,
                            int first_page) const {
  io::match_label_depths(pages);
  const int last_page = first_page + static_cast<int>(pages.size()) - 1;
  io::write_file(path, io::encode_tiff(pages, software_, describe(first_page, last_page)));
}

std::optional<bool> is_own_map(const std::filesystem::path& path) {
  const std::optional<FileFormat> format = format_of(path);
  if (const auto* contours = format ? std::get_if<io::VectorFormat>(&*format) : nullptr)
    return io::holds_vectors_by(path, *contours, kSoftwarePrefix);
  if (format && *format != FileFormat(io::OutputFormat::png) && *format != FileFormat(io::OutputFormat::tiff))
    return std::nullopt;
  return io::read_software(path).starts_with(kSoftwarePrefix);
}

}  // namespace aco_edges::cli
