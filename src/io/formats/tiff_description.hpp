// What ImageJ, OME and tifffile say of a stack in its first page's description.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "io/calibration.hpp"

namespace aco_edges::io {

using StackPosition = decltype(StackPlace::position);

// Planes of one size, along the axes of time, depth and channel. An OME-TIFF may have several.
struct Series {
  // Planes that follow one another, both in the file and along the axes.
  struct Run {
    std::optional<std::uint64_t> directory{};  // By default, the one after those of the run before.
    std::uint64_t length = UINT64_MAX;
    StackPosition first{};
    std::string file_id{};  // OME spreads a series over several files at will.
    std::string file_name{};
  };

  StackPosition sizes{1, 1, 1};
  bool counts_samples = false;                // To OME a plane in RGB is three channels, and to ImageJ one.
  std::array<std::size_t, 3> order{2, 1, 0};  // The axes, the fastest first.
  std::vector<Run> runs;
  bool is_preview = false;
  double pixel_width = 0;  // In centimetres; they overrule the resolution tags.
  double pixel_height = 0;
  double centimetres_per_unit = 0;  // For resolution tags that name no unit.
  double centimetres_per_unit_down = 0;
  double named_centimetres = 0;  // As in Calibration.
  std::string scales;            // As in StackPlace.
};

struct StackPlane {
  std::size_t directory = 0;
  int series = 0;  // As in StackPlace.
  StackPosition position{};
};

struct StackDescription {
  std::uint64_t imagej_planes = 0;  // These two are for stacks with one directory; 0 if it does not say.
  std::uint64_t samples = 0;        // Of all planes; tifffile gives this in place of their number.
  std::vector<Series> series;
  bool is_damaged = false;

  StackDescription() = default;
  StackDescription(std::string_view text, const std::string& file_name);

  // The pages: series by series in the order of their axes, and then those of no series. `samples_per_pixel`
  // has a number for each directory, which is 0 for one that is no page.
  [[nodiscard]] std::vector<StackPlane> arrange(std::span<const std::uint16_t> samples_per_pixel) const;

  void complete(const StackPlane& plane, Calibration& calibration) const;
};

// 0 for a unit that is not known.
double centimetres_in(std::string_view unit);

// Fills in `series`, or `is_damaged`, if the text is OME's XML.
void read_ome(std::string_view text, const std::string& file_name, StackDescription& stack);

// How a description begins that tells ImageJ of these pages; empty unless they fill the axes of one series,
// in ImageJ's order.
std::string imagej_header(std::span<const StackPlace> pages);

}  // namespace aco_edges::io
