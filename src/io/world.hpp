// From what a file says of its pixels' size and place to the units of its vectors.
#pragma once

#include <string>

#include "aco_edges/image.hpp"
#include "aco_edges/units.hpp"
#include "io/calibration.hpp"

namespace aco_edges::io {

struct World {
  Units units{};
  bool is_map = false;
  int epsg_code = 0;    // Of the map's coordinate system; 0 if it has none.
  std::string doubt{};  // A notice, or empty.
  Area window{};        // Of the page, if only a part was detected in.

  [[nodiscard]] bool is_in_pixels() const { return units.name == Units().name; }
};

// Whether the file places its pixels on a map in a way that world_of() can follow.
bool has_map_grid(const Georeference& georeference);

// The map position if there is one, and else the pixel size. Throws ImageError if there is neither.
World world_of(const Calibration& calibration);

// Overrides the size of a pixel, and leaves the rest.
void set_pixel_size(Calibration& calibration, const Units& units);

}  // namespace aco_edges::io
