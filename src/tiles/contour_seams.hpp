// Contours across tiles. Each tile keeps what lies in its core. Its neighbour has found the same contour, so
// the two pieces end on the same step across the seam, and are joined there.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "aco_edges/contours.hpp"
#include "tiles/tiling.hpp"

namespace aco_edges {

class ContourSeams {
 public:
  // `scale` is the size of a pixel of the grid.
  ContourSeams(const Tiling& tiling, double scale) : tiling_(tiling), tolerance_(3 * std::max(scale, 1.0)) {}

  // Takes those of a tile's window, for each tile in turn. Returns the contours that are now complete, in the
  // image's pixels and not yet measured.
  std::vector<Contour> add(int tile, std::vector<Contour> contours);

 private:
  // Where a piece was cut: its own last point, and the next one, which lies in another tile.
  struct Cut {
    Contour::Point own;
    Contour::Point beyond;
  };

  struct Piece {
    Contour contour;
    std::array<std::optional<Cut>, 2> cuts;  // At its first point, and at its last.
  };

  [[nodiscard]] int tile_of(const Contour::Point& point) const;
  void clip(int tile, Contour contour, std::vector<Contour>& complete);
  // End e of piece p is 2p + e. Gives each the end that it meets, or -1.
  [[nodiscard]] std::vector<int> match_ends() const;
  void join(int last_tile, std::vector<Contour>& complete);

  Tiling tiling_;
  double tolerance_;
  std::vector<Piece> pieces_;
  int nodes_ = 0;
};

}  // namespace aco_edges
