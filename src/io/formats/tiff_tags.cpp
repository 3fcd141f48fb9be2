#include "io/formats/tiff_tags.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <span>
#include <utility>

namespace aco_edges::io {
namespace {

// The pixel scale, the tie points, the transformation, the keys' numbers, and a satellite's camera model.
constexpr std::array<std::uint32_t, 5> kGeoNumberTags{33550, 33922, 34264, 34736, 50844};
constexpr std::uint32_t kGeoKeysTag = 34735;
constexpr std::uint32_t kGeoTextTag = 34737;
constexpr std::uint32_t kNoDataTag = 42113;

constexpr std::array<std::pair<Calibration::Unit, int>, 3> kResolutionUnits{
    {{Calibration::Unit::unnamed, RESUNIT_NONE},
     {Calibration::Unit::inch, RESUNIT_INCH},
     {Calibration::Unit::centimetre, RESUNIT_CENTIMETER}}};

// The values are libtiff's, and live as long as the directory is open.
template <class Value>
std::span<const Value> read_list(const TiffFile& file, std::uint32_t tag) {
  std::uint32_t count = 0;
  const Value* values = nullptr;
  if (TIFFGetField(file.get(), tag, &count, &values) != 1 || values == nullptr) return {};
  return {values, count};
}

template <class Value>
void write_list(const TiffFile& file, std::uint32_t tag, const std::vector<Value>& values) {
  if (!values.empty())
    TIFFSetField(file.get(), tag, static_cast<std::uint32_t>(values.size()), values.data());
}

}  // namespace

void register_geo_tags(TIFF* tiff) {
  static const std::vector<TIFFFieldInfo> fields = [] {
    char* name = const_cast<char*>("GeoTIFF");
    const auto list = [&](std::uint32_t tag, TIFFDataType type) {
      return TIFFFieldInfo{tag, TIFF_VARIABLE2, TIFF_VARIABLE2, type, FIELD_CUSTOM, 1, 1, name};
    };
    const auto text = [&](std::uint32_t tag) {
      return TIFFFieldInfo{tag, TIFF_VARIABLE, TIFF_VARIABLE, TIFF_ASCII, FIELD_CUSTOM, 1, 0, name};
    };
    std::vector<TIFFFieldInfo> all{list(kGeoKeysTag, TIFF_SHORT), text(kGeoTextTag), text(kNoDataTag)};
    for (const std::uint32_t tag : kGeoNumberTags) all.push_back(list(tag, TIFF_DOUBLE));
    return all;
  }();
  TIFFMergeFieldInfo(tiff, fields.data(), static_cast<std::uint32_t>(fields.size()));
}

Calibration read_calibration(const TiffFile& file) {
  Calibration calibration{file.field<float>(TIFFTAG_XRESOLUTION), file.field<float>(TIFFTAG_YRESOLUTION)};
  for (const auto& [unit, code] : kResolutionUnits) {
    if (code == file.field<std::uint16_t>(TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH)) calibration.unit = unit;
  }
  Georeference& place = calibration.georeference;
  for (const std::uint32_t tag : kGeoNumberTags) {
    if (const auto numbers = read_list<double>(file, tag); !numbers.empty())
      place.numbers[tag].assign(numbers.begin(), numbers.end());
  }
  const auto keys = read_list<std::uint16_t>(file, kGeoKeysTag);
  place.keys.assign(keys.begin(), keys.end());
  place.text = file.text(kGeoTextTag);
  return calibration;
}

bool tiff_holds_size(const Calibration& calibration) {
  const auto [fewest, most] = std::minmax(calibration.across, calibration.down);
  return fewest >= 1 / (Calibration::kSizeTolerance * UINT32_MAX) && most <= INT32_MAX;
}

void write_calibration(const TiffFile& file, const Calibration& calibration) {
  for (const auto& [unit, code] : kResolutionUnits) {
    if (unit != calibration.unit || !tiff_holds_size(calibration)) continue;
    TIFFSetField(file.get(), TIFFTAG_XRESOLUTION, calibration.across);
    TIFFSetField(file.get(), TIFFTAG_YRESOLUTION, calibration.down);
    TIFFSetField(file.get(), TIFFTAG_RESOLUTIONUNIT, code);
  }
  const Georeference& place = calibration.georeference;
  for (const auto& [tag, numbers] : place.numbers) write_list(file, tag, numbers);
  write_list(file, kGeoKeysTag, place.keys);
  if (!place.text.empty()) TIFFSetField(file.get(), kGeoTextTag, place.text.c_str());
}

std::optional<double> read_no_data_value(const TiffFile& file) {
  std::string text(file.text(kNoDataTag));
  std::ranges::replace(text, ',', '.');  // As written under some locales.
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  return end == text.c_str() ? std::nullopt : std::optional(value);
}

}  // namespace aco_edges::io
