#include "io/vector_text.hpp"

#include <algorithm>
#include <cmath>

#include "core/length_units.hpp"
#include "io/files.hpp"

namespace aco_edges::io {
namespace {

constexpr std::string_view kSvgMaker = "<metadata>";
constexpr std::string_view kGeoJsonMaker = R"("software":")";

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

double length_of(const Units::Vector& vector) { return std::hypot(vector.x, vector.y); }

// That show a ten-thousandth of `size`.
int decimals_for(double size) {
  return static_cast<int>(std::clamp(4 - std::floor(std::log10(size) + 1e-9), 1.0, 30.0));
}

}  // namespace

VectorText::VectorText(const VectorOptions& options) : options_(options) {
  const Units& units = options.world.units;
  const Units::Vector middle{options.width / 2.0, options.height / 2.0};
  pixel_ = {length_of(units.step(middle, {middle.x + 1, middle.y})),
            length_of(units.step(middle, {middle.x, middle.y + 1}))};
  place_decimals_ = decimals_for(std::min(length_of(units.right), length_of(units.down)));
  length_decimals_ = decimals_for(std::min(pixel_.x, pixel_.y));
  area_decimals_ = decimals_for(pixel_.x * pixel_.y);
}

double VectorText::rounded(double value, int decimals) {
  double scale = 1;
  while (decimals-- > 0) scale *= 10;
  return std::round(value * scale) / scale + 0.0;  // Adding 0 turns -0 into 0.
}

void VectorText::begin_svg(std::string_view group_attributes) {
  const int width = options_.width, height = options_.height;
  std::string size = fmt::format(R"(width="{}" height="{}")", width, height);
  if (const std::optional<LengthUnit> unit = length_unit(options_.world.units.name)) {
    const auto millimetres = [&](double length) {
      const double value = length * unit->metres * 1000;
      std::string text = fmt::format("{:.{}f}", value, decimals_for(value) + 2);
      text.erase(text.find_last_not_of('0') + 1);
      return text.substr(0, text.find_last_not_of('.') + 1) + "mm";
    };
    size = fmt::format(R"(width="{}" height="{}")", millimetres(width * pixel_.x),
                       millimetres(height * pixel_.y));
    if (pixel_.x != pixel_.y) size += R"( preserveAspectRatio="none")";
  }
  add(R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" {} viewBox="0 0 {} {}">
{}{}
{}</metadata>
)",
      size, width, height, kSvgMaker, as_xml(options_.software), as_xml(options_.description));
  if (options_.on_white) add("<rect width=\"{}\" height=\"{}\" fill=\"white\"/>\n", width, height);
  add("<g {}>\n", group_attributes);
  end_head();
}

void VectorText::add_pair(std::string_view before, const Units::Vector& place) {
  const int decimals = options_.curves.empty() ? kPixelDecimals : kPixelDecimals - 1;
  add("{}{},{}", before, rounded(place.x + 0.5, decimals), rounded(place.y + 0.5, decimals));
}

void VectorText::add_curve(const Curve& curve, bool closed) {
  add_pair("M", curve.front()[0]);
  for (const Bezier& piece : curve) {
    if (piece[0].x != piece[1].x || piece[0].y != piece[1].y) {
      for (const int index : {1, 2, 3}) add_pair(index == 1 ? " C" : " ", piece[index]);
    } else if (!closed || &piece != &curve.back()) {
      add_pair(" L", piece[3]);
    }
  }
  if (closed) text_ += " Z";
}

// RFC 7946 dropped the member crs, but GDAL reads it as the specification of 2008 has it.
void VectorText::begin_geojson() {
  add(R"({{"type":"FeatureCollection",{}{}",)", kGeoJsonMaker, as_json(options_.software));
  if (const int code = options_.world.epsg_code; code != 0)
    add(R"("crs":{{"type":"name","properties":{{"name":"urn:ogc:def:crs:EPSG::{}"}}}},)", code);
  add(R"("description":"{}","features":[)", as_json(options_.description));
  end_head();
}

void VectorText::add_position(double x, double y) {
  const double shift = options_.world.is_map ? 0 : 0.5;
  const Units::Vector place = options_.world.units.place(x + shift, y + shift);
  add("[{},{}]", rounded(place.x, place_decimals_), rounded(place.y, place_decimals_));
}

bool holds_vectors_by(const std::filesystem::path& path, VectorFormat format, std::string_view software) {
  constexpr std::size_t kHeadLength = 512;
  try {
    const Bytes bytes = glance_at(path, kHeadLength);
    const std::string_view head = as_text(bytes);
    if (format == VectorFormat::csv)
      return head.starts_with(kContourCsvStart) || head.starts_with(kRegionCsvStart);
    const std::string mark =
        std::string(format == VectorFormat::svg ? kSvgMaker : kGeoJsonMaker).append(software);
    return head.find(mark) != std::string_view::npos;
  } catch (const FileError&) {
    return false;
  }
}

}  // namespace aco_edges::io
