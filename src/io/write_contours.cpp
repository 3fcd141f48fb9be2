#include "io/write_contours.hpp"

#include <fmt/format.h>

#include <cmath>
#include <iterator>

#include "io/files.hpp"

namespace aco_edges::io {
namespace {

constexpr std::string_view kCsvStart = "contour,x,y,strength,closed,";
constexpr std::string_view kSvgMaker = "<metadata>";
constexpr std::string_view kGeoJsonMaker = R"("software":")";

template <class... Values>
void append(std::string& text, fmt::format_string<Values...> format, Values&&... values) {
  fmt::format_to(std::back_inserter(text), format, std::forward<Values>(values)...);
}

// Far finer than any contour is placed, and short in print.
double rounded(double value) { return std::round(value * 1e4) / 1e4 + 0.0; }  // Adding 0 turns -0 into 0.

double from_corner(float coordinate) { return rounded(coordinate + 0.5); }

// Each character that `is_special` becomes its number, in that format.
template <class IsSpecial>
std::string escaped(std::string_view text, fmt::format_string<int> format, const IsSpecial& is_special) {
  std::string safe;
  for (const char letter : text)
    safe += is_special(letter) ? fmt::format(format, int{letter}) : std::string(1, letter);
  return safe;
}

std::string as_xml(std::string_view text) {
  return escaped(text, "&#{};", [](char letter) { return letter == '<' || letter == '>' || letter == '&'; });
}

std::string as_json(std::string_view text) {
  return escaped(text, "\\u{:04x}", [](char letter) {
    return letter == '"' || letter == '\\' || static_cast<unsigned char>(letter) < ' ';
  });
}

std::string to_csv(std::span<const Contour> contours, const ContourOptions& options) {
  std::string text = fmt::format("{}{}length,area\n", kCsvStart, options.has_widths ? "width," : "");
  for (std::size_t number = 0; number < contours.size(); ++number) {
    const Contour& contour = contours[number];
    const std::string measures = fmt::format("{},{}\n", rounded(contour.length), rounded(contour.area));
    for (const Contour::Point& point : contour.points) {
      append(text, "{},{},{},{},{:d},", number, point.x, point.y, point.strength, contour.closed);
      if (options.has_widths) append(text, "{},", point.width);
      text += measures;
    }
  }
  return text;
}

std::string to_svg(std::span<const Contour> contours, const ContourOptions& options) {
  std::string text = fmt::format(
      R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}"{2}>
{3}{4}
{5}</metadata>
<g fill="none" stroke="black" stroke-width="{6}" stroke-linecap="round" stroke-linejoin="round">
)",
      options.width, options.height, options.on_white ? R"( style="background-color:white")" : "", kSvgMaker,
      as_xml(options.software), as_xml(options.description), options.line_width);
  for (const Contour& contour : contours) {
    text += R"(<path fill="none" d=")";
    for (std::size_t i = 0; i < contour.points.size(); ++i)
      append(text, "{}{},{}",
             i == 0   ? "M"
             : i == 1 ? " L"
                      : " ",
             from_corner(contour.points[i].x), from_corner(contour.points[i].y));
    text += contour.closed ? " Z\"/>\n" : "\"/>\n";
  }
  return text + "</g>\n</svg>\n";
}

// A LineString is closed by repeating its first.
template <class Append>
void append_along(std::string& text, const Contour& contour, const Append& append_point) {
  const std::size_t count = contour.points.size();
  text += '[';
  for (std::size_t i = 0; i < count + (contour.closed ? 1 : 0); ++i) {
    if (i > 0) text += ',';
    append_point(contour.points[i % count]);
  }
  text += ']';
}

std::string to_geojson(std::span<const Contour> contours, const ContourOptions& options) {
  using Point = Contour::Point;
  std::string text = fmt::format(R"({{"type":"FeatureCollection",{}{}","description":"{}","features":[)",
                                 kGeoJsonMaker, as_json(options.software), as_json(options.description));
  // Measures always have a decimal point, so that a GIS gives their columns the same type in every file.
  for (std::size_t number = 0; number < contours.size(); ++number) {
    const Contour& contour = contours[number];
    text += number == 0 ? "\n" : ",\n";
    append(text, R"({{"type":"Feature","properties":{{"contour":{},"closed":{},"length":{:.4f})", number,
           contour.closed, contour.length);
    if (contour.closed) append(text, R"(,"area":{:.4f})", contour.area);
    text += R"(,"strength":)";
    append_along(text, contour, [&](const Point& point) { append(text, "{:.4f}", point.strength); });
    if (options.has_widths) {
      text += R"(,"width":)";
      append_along(text, contour, [&](const Point& point) { append(text, "{:.3f}", point.width); });
    }
    text += R"(},"geometry":{"type":"LineString","coordinates":)";
    append_along(text, contour, [&](const Point& point) {
      append(text, "[{},{}]", from_corner(point.x), from_corner(point.y));
    });
    text += "}}";
  }
  return text + "\n]}\n";
}

}  // namespace

std::string encode_contours(std::span<const Contour> contours, ContourFormat format,
                            const ContourOptions& options) {
  if (format == ContourFormat::svg) return to_svg(contours, options);
  return format == ContourFormat::geojson ? to_geojson(contours, options) : to_csv(contours, options);
}

bool holds_contours_by(const std::filesystem::path& path, ContourFormat format, std::string_view software) {
  constexpr std::size_t kHeadLength = 512;
  try {
    const Bytes head = glance_at(path, kHeadLength);
    if (format == ContourFormat::csv) return as_text(head).starts_with(kCsvStart);
    const std::string mark =
        std::string(format == ContourFormat::svg ? kSvgMaker : kGeoJsonMaker).append(software);
    return as_text(head).find(mark) != std::string_view::npos;
  } catch (const FileError&) {
    return false;
  }
}

}  // namespace aco_edges::io
