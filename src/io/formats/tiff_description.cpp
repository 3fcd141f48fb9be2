#include "io/formats/tiff_description.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <set>
#include <utility>

#include "core/length_units.hpp"

namespace aco_edges::io {
namespace {

constexpr std::array kImagejAxes{"frames", "slices", "channels"};

// From after `key` to the next `end`; empty without the key.
std::string_view value_after(std::string_view text, const std::string& key, char end) {
  const std::size_t at = text.find(key);
  if (at == std::string_view::npos) return {};
  text.remove_prefix(at + key.size());
  return text.substr(0, text.find(end));
}

std::uint64_t leading_count(std::string_view text) {
  std::uint32_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

void read_imagej(std::string_view text, StackDescription& stack) {
  const auto value = [&](const std::string& key) { return value_after(text, "\n" + key + "=", '\n'); };
  stack.imagej_planes = leading_count(value("images"));
  Series& series = stack.series.emplace_back();
  for (std::size_t axis = 0; axis < 3; ++axis)
    series.sizes[axis] = std::max<std::uint64_t>(leading_count(value(kImagejAxes[axis])), 1);
  if (value("slices").empty() && value("frames").empty())
    series.sizes[1] = std::max<std::uint64_t>(stack.imagej_planes / series.sizes[2], 1);
  series.sizes[0] = UINT32_MAX;  // A recording may have gone on for longer than planned.
  series.runs = {{}};
  series.centimetres_per_unit = series.named_centimetres = centimetres_in(value("unit"));
  series.centimetres_per_unit_down = centimetres_in(value(value("yunit").empty() ? "unit" : "yunit"));
  for (const char* key : {"unit", "zunit", "tunit", "spacing", "finterval", "fps"}) {
    if (!value(key).empty()) series.scales += fmt::format("{}={}\n", key, value(key));
  }
}

void read_tifffile(std::string_view shape, StackDescription& stack) {
  stack.samples = 1;
  for (std::size_t at = 0; (at = shape.find_first_not_of(", ", at)) != std::string_view::npos;
       at = shape.find(',', at))
    stack.samples *= leading_count(shape.substr(at));
}

// To the next plane along the axes. False after the last.
bool advance(StackPosition& position, const Series& series, std::uint64_t samples_per_pixel) {
  for (const std::size_t axis : series.order) {
    if (++position[axis] * (axis == 2 && series.counts_samples ? samples_per_pixel : 1) < series.sizes[axis])
      return true;
    position[axis] = 0;
  }
  return false;
}

}  // namespace

double centimetres_in(std::string_view unit) { return length_unit(unit).value_or(LengthUnit{}).metres * 100; }

StackDescription::StackDescription(std::string_view text, const std::string& file_name) {
  if (text.starts_with("ImageJ=")) {
    read_imagej(text, *this);
  } else if (text.starts_with('{') && text.find("\"truncated\": true") != std::string_view::npos) {
    read_tifffile(value_after(text, "\"shape\": [", ']'), *this);
  } else if (text.find("Pixels ") != std::string_view::npos || text.find("<OME") != std::string_view::npos) {
    read_ome(text, file_name, *this);
  }
}

std::vector<StackPlane> StackDescription::arrange(std::span<const std::uint16_t> samples_per_pixel) const {
  const std::size_t count = samples_per_pixel.size();
  std::vector<StackPlane> planes;
  std::vector<bool> taken(count);
  std::size_t next = 0;
  for (std::size_t number = 0; number < series.size(); ++number) {
    const Series& one = series[number];
    const std::ptrdiff_t begin = std::ssize(planes);
    for (const Series::Run& run : one.runs) {
      next = run.directory.value_or(next);
      if (run.directory && next < count && samples_per_pixel[next] == 0) continue;  // A pyramid's level.
      StackPosition position = run.first;
      for (std::uint64_t left = run.length; left > 0 && next < count && !taken[next]; ++next) {
        taken[next] = true;
        if (samples_per_pixel[next] == 0) continue;
        if (!one.is_preview) planes.push_back({next, static_cast<int>(number + 1), position});
        left = advance(position, one, samples_per_pixel[next]) ? left - 1 : 0;
      }
    }
    std::ranges::stable_sort(planes.begin() + begin, planes.end(), {}, [&](const StackPlane& plane) {
      return std::array{plane.position[one.order[2]], plane.position[one.order[1]],
                        plane.position[one.order[0]]};
    });
  }
  for (std::size_t directory = 0; directory < count; ++directory) {
    if (!taken[directory] && samples_per_pixel[directory] > 0) planes.push_back({directory});
  }
  return planes;
}

void StackDescription::complete(const StackPlane& plane, Calibration& calibration) const {
  if (plane.series == 0) return;
  const Series& one = series[plane.series - 1];
  calibration.stack = {plane.series, plane.position, one.scales, one.centimetres_per_unit};
  if (one.pixel_width > 0 && one.pixel_height > 0) {
    calibration.across = 1 / one.pixel_width;
    calibration.down = 1 / one.pixel_height;
  } else if (one.centimetres_per_unit > 0 && one.centimetres_per_unit_down > 0 &&
             calibration.unit == Calibration::Unit::unnamed) {
    calibration.across /= one.centimetres_per_unit;
    calibration.down /= one.centimetres_per_unit_down;
  } else {
    return;
  }
  calibration.unit = Calibration::Unit::centimetre;
  calibration.named_centimetres = one.named_centimetres;
}

std::string imagej_header(std::span<const StackPlace> pages) {
  std::array<std::set<std::uint64_t>, 3> axes;
  for (std::size_t i = 0; i < pages.size(); ++i) {
    if (pages[i].series == 0 || pages[i].series != pages[0].series) return "";
    if (i > 0 && pages[i].position <= pages[i - 1].position) return "";
    for (std::size_t axis = 0; axis < 3; ++axis) axes[axis].insert(pages[i].position[axis]);
  }
  if (pages.size() < 2 || axes[0].size() * axes[1].size() * axes[2].size() != pages.size()) return "";
  std::string header = fmt::format("ImageJ=1.11a\nimages={}\nhyperstack=true\n", pages.size());
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (axes[axis].size() > 1) header += fmt::format("{}={}\n", kImagejAxes[axis], axes[axis].size());
  }
  return header + pages[0].scales;
}

}  // namespace aco_edges::io
