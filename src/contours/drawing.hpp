// The contours of a reduced grid, drawn at the image's size.
#pragma once

#include "contours/linking.hpp"
#include "contours/vertices.hpp"

namespace aco_edges {

// Draws lines between the places of joined pixels. Unlike enlarged pixels these stay thin, and a closed
// contour stays closed.
struct DrawContours {
  Mask contours;
  Plane<Place> places;
  Plane<float> strength;
  Mask drawn;
  Plane<u32> strength_bits;  // Floats that are not negative order as their bits do. May be empty.

  [[nodiscard]] ACO_RULE Pixel pixel_of(Pixel at) const {
    return {rounded(places(at.x, at.y).x), rounded(places(at.x, at.y).y)};
  }

  ACO_RULE void operator()(int x, int y) const {
    // The earlier neighbours, then the pixel itself.
    for (u32 bits = (joined_neighbours(contours.block(x, y)) & (kBlockCentre - 1)) | kBlockCentre; bits != 0;
         bits &= bits - 1) {
      const Pixel other = in_block({x, y}, lowest_bit(bits));
      const auto value = bit_cast<u32>(smaller(strength(x, y), strength(other.x, other.y)));
      for_line(pixel_of({x, y}), pixel_of(other), [this, value](int at_x, int at_y) {
        drawn.set(at_x, at_y);
        if (strength_bits.width != 0) atomic_max(strength_bits(at_x, at_y), value);
      });
    }
  }
};

template <Executor E>
Mask draw_contours(E& executor, const Request& request, const Mask& contours, const Plane<Place>& places,
                   const Plane<float>& strength, const Plane<u32>& strength_bits = {}) {
  Mask drawn = executor.mask(request.image.width, request.image.height);
  for_plane(executor, drawn.words, FillPlane<u32>{drawn.words, 0});
  executor.for_each_marked(contours, DrawContours{contours, places, strength, drawn, strength_bits});
  thin(executor, drawn, 2);
  return drawn;
}

}  // namespace aco_edges
