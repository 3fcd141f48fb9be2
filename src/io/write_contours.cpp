#include <algorithm>
#include <map>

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
  text.end_head();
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
      text.add("{},", text.number(number));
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
    text.add(R"("contour":{},"closed":{},"length":{:.{}f})", text.number(number), contour.closed,
             contour.length, text.length_decimals());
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

double distance(const Contour::Point& from, const Contour::Point& to, const Units& units) {
  const Units::Vector step = units.step({from.x, from.y}, {to.x, to.y});
  return std::hypot(step.x, step.y);
}

// Along its length.
double mean_width(const Contour& contour, const Units& units) {
  double area = 0, length = 0;
  for (std::size_t index = contour.closed ? 0 : 1; index < contour.points.size(); ++index) {
    const std::size_t before = (index == 0 ? contour.points.size() : index) - 1;
    const double step = distance(contour.points[before], contour.points[index], units);
    area += step * (width_in(units, contour, before) + width_in(units, contour, index)) / 2;
    length += step;
  }
  return length > 0 ? area / length : 0;
}

}  // namespace

std::string encode_branches(std::span<const Contour> contours, const VectorOptions& options) {
  VectorText text(options);
  const Units& units = options.world.units;
  std::map<int, int> degrees;
  for (const Contour& contour : contours) ++degrees[contour.from], ++degrees[contour.to];
  text.add(
      "contour,from,to,length,mean_width,tortuosity,from_degree,to_degree,from_x,from_y,to_x,to_y,unit\n");
  for (std::size_t number = 0; number < contours.size(); ++number) {
    const Contour& contour = contours[number];
    const std::array ends{contour.points.front(),
                          contour.closed ? contour.points.front() : contour.points.back()};
    text.add("{},{},{},{:.{}f},", number, contour.from, contour.to, contour.length, text.length_decimals());
    text.add("{:.{}f},", mean_width(contour, units), text.length_decimals());
    if (const double chord = distance(ends[0], ends[1], units); chord > 0)
      text.add("{:.4f}", contour.length / chord);
    text.add(",{},{}", degrees[contour.from], degrees[contour.to]);
    for (const Contour::Point& end : ends) {
      const Units::Vector place = units.place(end.x, end.y);
      text.add(",{0:.{2}f},{1:.{2}f}", place.x, place.y, text.place_decimals());
    }
    text.add(",{}\n", units.name);
  }
  return std::move(text).end_csv();
}

std::string encode_contours(std::span<const Contour> contours, VectorFormat format,
                            const VectorOptions& options) {
  if (format == VectorFormat::svg) return contours_svg(contours, options);
  return format == VectorFormat::geojson ? contours_geojson(contours, options)
                                         : contours_csv(contours, options);
}

}  // namespace aco_edges::io
