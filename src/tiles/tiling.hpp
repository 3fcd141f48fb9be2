// How a large image falls into tiles.
#pragma once

#include "core/area.hpp"

namespace aco_edges {

// Each pixel belongs to the core of one tile, which is detected within a wider window. Tiles count in reading
// order.
struct Tiling {
  Area image;
  int side = 0;
  int margin = 0;

  [[nodiscard]] int columns() const { return (image.width - 1) / side + 1; }
  [[nodiscard]] int count() const { return columns() * ((image.height - 1) / side + 1); }
  [[nodiscard]] int tile_at(int x, int y) const { return y / side * columns() + x / side; }
  [[nodiscard]] bool ends_row(int tile) const { return (tile + 1) % columns() == 0; }
  [[nodiscard]] Area core(int tile) const { return widened(tile, 0); }
  [[nodiscard]] Area window(int tile) const { return widened(tile, margin); }

 private:
  [[nodiscard]] Area widened(int tile, int by) const {
    return overlap(
        image, {tile % columns() * side - by, tile / columns() * side - by, side + 2 * by, side + 2 * by});
  }
};

}  // namespace aco_edges
