// A detection as pixels.
#pragma once

#include <string>
#include <vector>

#include "aco_edges/detector.hpp"
#include "io/image.hpp"

namespace aco_edges::cli {

struct Shown {
  MapKind map = MapKind::edges;
  bool is_overlay = false;  // On the image.
  float white = 0;          // Of a soft map; 0 lets each image choose.

  [[nodiscard]] bool is_plain_edges() const { return map == MapKind::edges && !is_overlay; }
  [[nodiscard]] bool is_regions() const { return map == MapKind::regions; }
};

// What --map takes; the first is its default.
std::vector<std::string> map_names();
Shown map_named(const std::string& name);

// The map's own samples.
ImageView values_of(MapKind kind, const Detection& detection);

// In bytes. Regions are drawn as their borders. `line_width` is for those and for the edges.
io::Image draw_map(Shown shown, const io::Image& image, const Detection& detection, int line_width,
                   bool invert);

}  // namespace aco_edges::cli
