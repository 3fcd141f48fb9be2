// Contours and regions as text. Off a map, the top left pixel's centre is (0, 0) in CSV and among a region's
// properties, and half a pixel from there in the shapes of SVG and GeoJSON.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "aco_edges/contours.hpp"
#include "aco_edges/regions.hpp"
#include "io/world.hpp"

namespace aco_edges::io {

enum class VectorFormat { svg, geojson, csv };

struct VectorFormatName {
  VectorFormat format;
  std::string_view extension;
};

inline constexpr std::array kVectorFormats{
    VectorFormatName{VectorFormat::svg, "svg"},
    VectorFormatName{VectorFormat::geojson, "geojson"},
    VectorFormatName{VectorFormat::csv, "csv"},
};

using Rgb = std::array<std::uint8_t, 3>;

// A long file is encoded in parts.
struct VectorPart {
  std::size_t shapes_before = 0;
  bool opens = true;
  bool closes = true;
};

struct VectorOptions {
  int width = 0;  // Of the image.
  int height = 0;
  World world{};                // The shapes' measures are in its units already.
  bool has_widths = false;      // Of the contours' points.
  bool has_confidence = false;  // Of the regions.
  // These three are for SVG, whose background is otherwise clear.
  double line_width = 0;  // 0 is one pixel for contours, and no line round regions.
  bool on_white = false;
  std::span<const Rgb> colours{};  // One for each region.
  std::span<const Curve>
      curves{};            // If any, SVG has them in place of the points: one for each contour or ring.
  std::string software{};  // SVG and GeoJSON keep these two texts.
  std::string description{};
  VectorPart part{};
};

std::string encode_contours(std::span<const Contour> contours, VectorFormat format,
                            const VectorOptions& options);
std::string encode_regions(std::span<const Region> regions, VectorFormat format,
                           const VectorOptions& options);

// A row for each contour, which is measured in the world's units.
std::string encode_branches(std::span<const Contour> contours, const VectorOptions& options);

// Whether the file begins as one does that was encoded by software whose name starts so.
bool holds_vectors_by(const std::filesystem::path& path, VectorFormat format, std::string_view software);

}  // namespace aco_edges::io
