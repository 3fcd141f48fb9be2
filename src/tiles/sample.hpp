// What stands for a large image when its range and exposure are measured: a mosaic of its brightest patch,
// its darkest, and others from all over. A small image stands for itself.
#pragma once

#include <span>
#include <vector>

#include "tiles/tiling.hpp"

namespace aco_edges {

// A candidate for a place in the mosaic. Of those for one place, the first with the highest merit is taken.
struct Patch {
  int place = 0;
  double merit = 0;
  Area area;  // Within its block.
};

class Sample {
 public:
  Sample(int width, int height, double scale);

  // The image is looked through in their cores, whatever the size of its tiles.
  [[nodiscard]] const Tiling& blocks() const { return blocks_; }
  [[nodiscard]] int places() const { return places_; }

  [[nodiscard]] std::vector<Patch> patches_in(int block, const ImageView& pixels) const;

 private:
  Tiling blocks_;
  int places_;
};

// The same pixels without gaps, in `samples`.
ImageView copy_of(const ImageView& view, std::vector<char>& samples);

// The patches side by side, in the order of their places. `samples` gets the view's pixels.
ImageView mosaic_of(std::span<const ImageView> patches, std::vector<char>& samples);

}  // namespace aco_edges
