#include <algorithm>

#include "core/line_width.hpp"
#include "io/vector_text.hpp"

namespace aco_edges::io {
namespace {

std::string contours_csv(std::span<const Contour> contours, const VectorOptions& options) {
  VectorText text(options);
  const Units& units = options.world.units;
  const bool in_pixels = options.world.is_in_pixels();
  text.add("{}{}length,area{}\n", kContourCsvStart, options.has_widths ? "width," : "",
           in_pixels ? "" : ",unit");
  // Pixels are given as the library has them, to the last bit.
  const auto add = [&](float pixels, double in_world, int decimals) {
    in_pixels ? text.add("{},", pixels) : text.add("{},", VectorText::rounded(in_world, decimals));
  };
  for (std::size_t number = 0; number < contours.size(); ++number) {
    const Contour& contour = contours[number];
    const std::string measures = fmt::format(
        "{},{}{}\n", VectorText::rounded(contour.length, text.length_decimals()),
        VectorText::rounded(contour.area, text.area_decimals()), in_pixels ? "" : "," + units.name);
    for (std::size_t i = 0; i < contour.points.size(); ++i) {
      const Contour::Point& point = contour.points[i];
      text.add("{},", number);
      add(point.x, units.place(point.x, point.y).x, text.place_decimals());
      add(point.y, units.place(point.x, point.y).y, text.place_decimals());
      text.add("{},{:d},", point.strength, contour.closed);
      if (options.has_widths) add(point.width, width_in(units, contour, i), text.length_decimals());
      text.add("{}", measures);
    }
  }
  return std::move(text).end_csv();
}

std::string contours_svg(std::span<const Contour> contours, const VectorOptions& options) {
  VectorText text(options);
  text.begin_svg(fmt::format(
      R"(fill="none" stroke="black" stroke-width="{}" stroke-linecap="round" stroke-linejoin="round")",
      options.line_width > 0 ? options.line_width : 1));
  for (const Contour& contour : contours) {
    text.add(R"(<path fill="none" d=")");
    text.add_subpath(contour.points, contour.closed);
    text.add("\"/>\n");
  }
  return std::move(text).end_svg();
}

// Measures always have a decimal point, so that a GIS gives their columns the same type in every file.
std::string contours_geojson(std::span<const Contour> contours, const VectorOptions& options) {
  VectorText text(options);
  const Units& units = options.world.units;
  text.begin_geojson();
  for (std::size_t number = 0; number < contours.size(); ++number) {
    const Contour& contour = contours[number];
    const auto add_list = [&](const auto& add_item) {
      text.add_list(contour.points, contour.closed, add_item);
    };
    text.begin_feature(number);
    text.add(R"("contour":{},"closed":{},"length":{:.{}f})", number, contour.closed, contour.length,
             text.length_decimals());
    if (contour.closed) text.add(R"(,"area":{:.{}f})", contour.area, text.area_decimals());
    if (!options.world.is_in_pixels()) text.add(R"(,"unit":"{}")", units.name);
    text.add(R"(,"strength":)");
    add_list([&](std::size_t i) { text.add("{:.4f}", contour.points[i].strength); });
    if (options.has_widths) {
      text.add(R"(,"width":)");
      add_list([&](std::size_t i) {
        text.add("{:.{}f}", width_in(units, contour, i), std::max(text.length_decimals() - 1, 1));
      });
    }
    text.add(R"(}},"geometry":{{"type":"LineString","coordinates":)");
    add_list([&](std::size_t i) { text.add_position(contour.points[i].x, contour.points[i].y); });
    text.add("}}}}");
  }
  return std::move(text).end_geojson();
}

}  // namespace

std::string encode_contours(std::span<const Contour> contours, VectorFormat format,
                            const VectorOptions& options) {
  if (format == VectorFormat::svg) return contours_svg(contours, options);
  return format == VectorFormat::geojson ? contours_geojson(contours, options)
                                         : contours_csv(contours, options);
}

}  // namespace aco_edges::io
