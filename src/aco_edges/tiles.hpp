#pragma once

#include <functional>
#include <memory>

#include "aco_edges/detector.hpp"

namespace aco_edges {

/// An image that is read piece by piece.
struct LargeImage {
  /// In host memory. The view must last as long as `owner` does.
  struct Piece {
    ImageView view;
    std::shared_ptr<const void> owner = nullptr;
  };

  int width = 0;
  int height = 0;
  /// Called from several threads at once. All pieces have the same type and channels.
  std::function<Piece(const Area&)> read;
};

/// The maps are those of `area`. The shapes are in the whole image's pixels, and each comes with one tile.
/// Labels and regions count on from tile to tile.
struct Tile : Detection {
  Area area;
  int count = 0;  ///< Of all tiles.
  std::int64_t cut_regions =
      0;             ///< Of its regions, those that are a tile's part of one too large to stay whole.
  double black = 0;  ///< The sample values that the whole image's range gave.
  double white = 0;
};

/// Detects in tiles of about `side` pixels, and delivers them in reading order on the calling thread. The
/// image is read twice. A `scale` of auto is 1; others must be whole, 0.5 or 0.25. Throws ParameterError for
/// a published preset, and whatever the two functions throw.
Summary detect_tiles(const LargeImage& image, int side, const Parameters& parameters, const Outputs& outputs,
                     const std::function<void(Tile&)>& deliver, const DeviceOptions& device = {});

}  // namespace aco_edges
