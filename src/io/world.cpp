// The tags and keys are those of OGC GeoTIFF 1.1.
#include "io/world.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <span>

#include "aco_edges/errors.hpp"
#include "core/length_units.hpp"

namespace aco_edges::io {
namespace {

enum GeoTag : std::uint32_t { kPixelScale = 33550, kTiePoints = 33922, kTransformation = 34264 };
enum GeoKey {
  kModelType = 1024,
  kRasterType = 1025,
  kGeographicSystem = 2048,
  kAngularUnit = 2054,
  kProjectedSystem = 3072,
  kLinearUnit = 3076
};

std::span<const double> geo_numbers(const Georeference& georeference, GeoTag tag) {
  const auto entry = georeference.numbers.find(tag);
  return entry == georeference.numbers.end() ? std::span<const double>() : entry->second;
}

// After a header, each key has four numbers: its name, where its value lies, a count, and the value. 0 if
// absent.
int geo_key(const Georeference& georeference, GeoKey key) {
  const std::vector<std::uint16_t>& keys = georeference.keys;
  for (std::size_t at = 4; at + 3 < keys.size(); at += 4) {
    if (keys[at] == key && keys[at + 1] == 0) return keys[at + 3];
  }
  return 0;
}

std::optional<Units> map_grid(const Georeference& georeference) {
  const std::span<const double> scale = geo_numbers(georeference, kPixelScale);
  const std::span<const double> tie = geo_numbers(georeference, kTiePoints);
  const std::span<const double> matrix = geo_numbers(georeference, kTransformation);
  Units grid;
  if (scale.size() >= 2 && scale[0] != 0 && scale[1] != 0 && tie.size() >= 6) {
    // GDAL, and so QGIS, shows north up whatever the second scale's sign.
    grid = {{tie[3], tie[4]}, {scale[0], 0}, {0, -std::abs(scale[1])}};
    grid.origin = grid.place(-tie[0], -tie[1]);
  } else if (matrix.size() == 16) {
    grid = {{matrix[3], matrix[7]}, {matrix[0], matrix[4]}, {matrix[1], matrix[5]}};
  } else {
    return std::nullopt;
  }
  constexpr int kPixelIsPoint = 2;
  if (geo_key(georeference, kRasterType) != kPixelIsPoint) grid.origin = grid.place(0.5, 0.5);
  const double area = std::abs(grid.right.x * grid.down.y - grid.right.y * grid.down.x);
  const bool is_sound = area > 1e-30 && area < 1e30 && std::isfinite(grid.origin.x + grid.origin.y);
  return is_sound ? std::optional(grid) : std::nullopt;
}

std::string map_unit_named(int code) {
  constexpr std::array<std::pair<int, const char*>, 5> kUnits{
      {{0, "m"}, {9001, "m"}, {9002, "ft"}, {9003, "us-ft"}, {9036, "km"}}};
  for (const auto& [known, name] : kUnits) {
    if (known == code) return name;
  }
  throw ImageError(
      fmt::format("its map has the unknown unit EPSG:{}; gdalwarp can bring it to metres", code));
}

World world_on_map(const Georeference& georeference, const Units& grid) {
  constexpr int kGeographic = 2;
  constexpr int kUserDefined = 32767;
  const int model = geo_key(georeference, kModelType);
  const int projected = geo_key(georeference, kProjectedSystem);
  const int geographic = geo_key(georeference, kGeographicSystem);
  World world{grid, true};
  world.units.in_degrees = model == kGeographic || (model == 0 && projected == 0 && geographic != 0);
  const int code = world.units.in_degrees ? geographic : projected;
  world.epsg_code = code < kUserDefined ? code : 0;

  const int unit = geo_key(georeference, world.units.in_degrees ? kAngularUnit : kLinearUnit);
  const bool is_degree = world.units.in_degrees && (unit == 9102 || unit == 9122);
  world.units.name = map_unit_named(is_degree ? 0 : unit);
  // Any other system's unit would have to be looked up in EPSG's database.
  const bool is_utm = code / 200 == 163 && code % 100 <= 60;
  const bool is_known = unit != 0 || world.units.in_degrees || is_utm || code == 3857;
  if (!is_known)
    world.doubt = "its map names no unit, so the measures are called metres; check that they are";
  if (world.epsg_code == 0) {
    world.doubt += std::string(is_known ? "" : "; ") +
                   "its map has no EPSG code, so give the vectors its coordinate system in your GIS";
  }
  return world;
}

// The unit that the file names, or else the one in which people speak of such pixels.
LengthUnit unit_for(const Calibration& calibration, double metres) {
  constexpr double kFinestScan = 1e-5;
  const char* usual = metres < 1e-8 ? "nm" : metres < kFinestScan ? "um" : metres < 0.1 ? "mm" : "m";
  for (const LengthUnit& unit : kLengthUnits) {
    if (std::abs(calibration.named_centimetres / (100 * unit.metres) - 1) < 1e-9) return unit;
  }
  return length_unit(usual).value_or(LengthUnit{});
}

// PNG and BMP count whole pixels in a metre, which makes 300 dpi 299.9994.
double dots_per_inch(double pixels, Calibration::Unit unit) {
  if (unit == Calibration::Unit::inch) return pixels;
  const double whole = std::round(pixels * 2.54);
  const bool was_whole = whole > 0 && whole <= 9600 && std::fmod(pixels, 1) != 0 &&
                         std::abs(std::round(whole / 0.0254) - pixels * 100) < 1e-6;
  return was_whole ? whole : pixels * 2.54;
}

}  // namespace

bool has_map_grid(const Georeference& georeference) { return map_grid(georeference).has_value(); }

World world_of(const Calibration& calibration) {
  const Georeference& georeference = calibration.georeference;
  if (const std::optional<Units> grid = map_grid(georeference)) return world_on_map(georeference, *grid);
  if (!georeference.numbers.empty())
    throw ImageError(
        "lies on the map by control points or a camera model, not on a grid; gdalwarp gives it one");

  const double across = dots_per_inch(calibration.across, calibration.unit);
  const double down = dots_per_inch(calibration.down, calibration.unit);
  // Several libraries write 1 dpi for no size.
  if (!calibration.has_size() || calibration.unit == Calibration::Unit::unnamed ||
      !std::isfinite(across + down) || (across == 1 && calibration.named_centimetres == 0)) {
    throw ImageError("has no pixel size and no map position for --units world; --pixel-size gives a size");
  }
  const LengthUnit unit = unit_for(calibration, 0.0254 / across);
  World world{{.right = {0.0254 / unit.metres / across, 0},
               .down = {0, 0.0254 / unit.metres / down},
               .name = std::string(unit.name)}};
  if (std::abs(across - 72) < 0.05 || std::abs(across - 96) < 0.05) {
    world.doubt = fmt::format(
        "has {:.0f} dpi, which programs write when they know no size; --pixel-size gives the true one",
        across);
  }
  return world;
}

void set_pixel_size(Calibration& calibration, const Units& units) {
  const double centimetres = length_unit(units.name).value_or(LengthUnit{}).metres * 100;
  calibration.across = 1 / (units.right.x * centimetres);
  calibration.down = 1 / (units.down.y * centimetres);
  calibration.unit = Calibration::Unit::centimetre;
  calibration.named_centimetres = centimetres;
}

}  // namespace aco_edges::io
