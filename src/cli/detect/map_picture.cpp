#include "cli/detect/map_picture.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "cli/detect/region_pictures.hpp"
#include "core/maps.hpp"
#include "core/sample_types.hpp"
#include "io/display.hpp"

namespace aco_edges::cli {
namespace {

constexpr const char* kOverlay = "overlay";

// With a round pen. One of even width reaches further right and down than left and up.
io::Image draw_lines(const std::vector<std::uint8_t>& edges, const Detection& detection, int pen) {
  io::Image lines(detection.width, detection.height, 1);
  std::ranges::copy(edges, lines.row(0));
  if (pen == 1) return lines;
  const int reach = (pen - 1) / 2;
  std::vector<int> insets(pen);
  for (int row = 0; row < pen; ++row) {
    const double middle = (pen - 1) / 2.0;
    insets[row] =
        static_cast<int>(std::ceil(middle - std::sqrt(pen * pen / 4.0 - std::pow(row - middle, 2))));
  }
  const std::uint8_t* edge = edges.data();
  for (int y = 0; y < lines.height(); ++y) {
    for (int x = 0; x < lines.width(); ++x) {
      if (*edge++ == 0) continue;
      for (int row = std::max(0, reach - y); row < std::min(pen, lines.height() + reach - y); ++row) {
        std::uint8_t* pixels = lines.row(y - reach + row);
        std::fill(pixels + std::max(0, x - reach + insets[row]),
                  pixels + std::min(lines.width(), x - reach + pen - insets[row]), 255);
      }
    }
  }
  return lines;
}

// The photo is dimmed, so that the edges also stand out on white and on yellow.
io::Image draw_overlay(const io::Image& image, const io::Image& lines) {
  constexpr std::array<std::uint8_t, 3> kYellow{255, 230, 0};
  io::Image overlay = io::to_display_rgb(image);
  std::uint8_t* sample = overlay.row(0);
  for (const std::uint8_t edge : std::span(lines.row(0), lines.pixel_count())) {
    for (const std::uint8_t ink : kYellow) {
      *sample = edge != 0 ? ink : *sample * 3 / 5;
      ++sample;
    }
  }
  return overlay;
}

// A few places gather most of the pheromone, so white is not the peak, and a root lifts the faint trails.
io::Image draw_pheromone(const Detection& detection) {
  constexpr double kShareBelowWhite = 0.9;
  const float ground = std::ranges::min(detection.pheromone);
  std::vector<float> levels;
  std::ranges::copy_if(detection.pheromone, std::back_inserter(levels),
                       [&](float value) { return value > ground; });
  float span = 1;
  if (!levels.empty()) {
    const auto white =
        levels.begin() + static_cast<std::ptrdiff_t>(kShareBelowWhite * static_cast<double>(levels.size()));
    std::ranges::nth_element(levels, white);
    span = *white - ground;
  }
  levels = detection.pheromone;
  for (float& level : levels) level = std::sqrt(std::min((level - ground) / span, 1.0F));
  return io::to_grey_levels(levels, detection.width, detection.height);
}

template <class T>
io::Image draw_graded(Shown shown, const std::vector<T>& values, int width, int height) {
  if constexpr (std::is_same_v<T, float>) {
    // Only strength has a fixed range.
    if (shown.white == 0) shown.white = shown.map == MapKind::strength ? 1 : std::ranges::max(values);
    return io::to_grey_levels(values, width, height, shown.white);
  } else {
    return draw_graded(shown, std::vector<float>(values.begin(), values.end()), width, height);
  }
}

io::Image draw_on_black(Shown shown, const io::Image& image, const Detection& detection, int line_width) {
  if (shown.map == MapKind::edges || shown.is_regions()) {
    io::Image lines =
        draw_lines(shown.is_regions() ? region_borders(detection) : detection.edges, detection, line_width);
    return shown.is_overlay ? draw_overlay(image, lines) : std::move(lines);
  }
  if (shown.map == MapKind::pheromone && shown.white == 0) return draw_pheromone(detection);
  io::Image picture;
  with_map(shown.map, [&](const auto& map) {
    picture = draw_graded(shown, detection.*map.in_detection, detection.width, detection.height);
  });
  return picture;
}

}  // namespace

std::vector<std::string> map_names() {
  std::vector<std::string> names;
  for_each_map([&](const auto& map) { names.emplace_back(map.name); });
  names.emplace_back(kOverlay);
  return names;
}

Shown map_named(const std::string& name) {
  Shown shown{.is_overlay = name == kOverlay};
  for_each_map([&](const auto& map) {
    if (name == map.name) shown.map = map.kind;
  });
  return shown;
}

ImageView values_of(MapKind kind, const Detection& detection) {
  ImageView view;
  with_map(kind, [&]<class T>(const MapInfo<T>& map) {
    view = {(detection.*map.in_detection).data(), detection.width, detection.height, 1, pixel_type_of<T>()};
  });
  return view;
}

io::Image draw_map(Shown shown, const io::Image& image, const Detection& detection, int line_width,
                   bool invert) {
  io::Image map = draw_on_black(shown, image, detection, line_width);
  if (invert) {
    for (std::uint8_t& level : std::span(map.row(0), map.size_in_bytes())) level = 255 - level;
  }
  return map;
}

}  // namespace aco_edges::cli
