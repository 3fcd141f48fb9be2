#include <cmath>

#include "core/region_table.hpp"
#include "io/vector_text.hpp"

namespace aco_edges::io {
namespace {

// All but counts have a decimal point, so that a GIS gives their columns the same type in every file.
std::string cell_text(const VectorText& text, const RegionColumn& column, const Region& region) {
  using enum RegionColumn::Kind;
  const double number = column.of(region);
  if (!std::isfinite(number)) return "";
  if (column.kind == value) {
    const std::string digits = fmt::format("{:.8g}", number);
    return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
  }
  const int decimals = column.kind == place    ? text.place_decimals()
                       : column.kind == length ? text.length_decimals()
                       : column.kind == area   ? text.area_decimals()
                                               : 0;
  return fmt::format("{:.{}f}", number, decimals);
}

std::string regions_csv(std::span<const Region> regions, const VectorOptions& options) {
  VectorText text(options);
  text.add("region");
  for (const RegionColumn& column : kRegionColumns) text.add(",{}", column.name);
  text.add(",unit{}\n", options.has_confidence ? ",confidence" : "");
  text.end_head();
  for (std::size_t index = 0; index < regions.size(); ++index) {
    text.add("{}", text.number(index) + 1);
    for (const RegionColumn& column : kRegionColumns)
      text.add(",{}", cell_text(text, column, regions[index]));
    text.add(",{}", options.world.units.name);
    if (options.has_confidence) text.add(",{:.4f}", regions[index].confidence);
    text.add("\n");
  }
  return std::move(text).end_csv();
}

std::string regions_svg(std::span<const Region> regions, const VectorOptions& options) {
  // A viewer blends each shape's rim with the background, which then shows between neighbours. A narrow line
  // of the shape's own colour hides that. Objects have the background round them anyway.
  constexpr double kSeamWidth = 0.5;
  const bool has_lines = options.line_width > 0;
  const bool hides_seams = !has_lines && !options.has_confidence;
  VectorText text(options);
  text.begin_svg(fmt::format(R"(fill-rule="evenodd" stroke="{}" stroke-width="{}" stroke-linejoin="round")",
                             has_lines ? "black" : "none", has_lines ? options.line_width : kSeamWidth));
  for (std::size_t index = 0; index < regions.size(); ++index) {
    const Rgb& rgb = options.colours[index];
    const std::string colour = fmt::format("#{:02x}{:02x}{:02x}", rgb[0], rgb[1], rgb[2]);
    text.add(R"(<path id="region-{}" fill="{}")", text.number(index) + 1, colour);
    if (hides_seams) text.add(R"( stroke="{}")", colour);
    text.add(R"( d=")");
    text.add_subpath(regions[index].outline, true);
    for (const Region::Ring& hole : regions[index].holes) {
      text.add(" ");
      text.add_subpath(hole, true);
    }
    text.add("\"/>\n");
  }
  return std::move(text).end_svg();
}

// A GIS shows the properties. QuPath shows only those under `measurements`, which must all be numbers.
void add_properties(VectorText& text, std::size_t index, const Region& region, const VectorOptions& options) {
  std::string numbers = fmt::format(R"("region":{})", text.number(index) + 1);
  std::string unknown;
  for (const RegionColumn& column : kRegionColumns) {
    const std::string cell = cell_text(text, column, region);
    (cell.empty() ? unknown : numbers) +=
        fmt::format(R"(,"{}":{})", column.name, cell.empty() ? "null" : cell);
  }
  if (options.has_confidence) numbers += fmt::format(R"(,"confidence":{:.4f})", region.confidence);
  text.add(R"({0}{1},"unit":"{2}","objectType":"detection","measurements":{{{0}}})", numbers, unknown,
           options.world.units.name);
}

std::string regions_geojson(std::span<const Region> regions, const VectorOptions& options) {
  VectorText text(options);
  // RFC 7946 wants an outline to turn from x towards y. So do ours, unless the map mirrors them.
  const Units& units = options.world.units;
  const bool is_mirrored = units.right.x * units.down.y < units.right.y * units.down.x;
  const auto add_ring = [&](const Region::Ring& ring) {
    text.add_list(ring, true, [&](std::size_t i) {
      const Region::Point& point = ring[is_mirrored ? ring.size() - 1 - i : i];
      text.add_position(point.x, point.y);
    });
  };
  text.begin_geojson();
  for (std::size_t index = 0; index < regions.size(); ++index) {
    text.begin_feature(index);
    add_properties(text, index, regions[index], options);
    text.add(R"(}},"geometry":{{"type":"Polygon","coordinates":[)");
    add_ring(regions[index].outline);
    for (const Region::Ring& hole : regions[index].holes) {
      text.add(",");
      add_ring(hole);
    }
    text.add("]}}}}");
  }
  return std::move(text).end_geojson();
}

}  // namespace

std::string encode_regions(std::span<const Region> regions, VectorFormat format,
                           const VectorOptions& options) {
  if (format == VectorFormat::svg) return regions_svg(regions, options);
  return format == VectorFormat::geojson ? regions_geojson(regions, options) : regions_csv(regions, options);
}

}  // namespace aco_edges::io
