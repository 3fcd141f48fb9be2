// A detection on a bounded part of an image, judged by the structure that is known to be there.
#pragma once

#include "aco_edges/detector.hpp"
#include "detector/structure.hpp"

namespace aco_edges {

// In cells; the ends are excluded.
struct Window {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;
};

// The part with the most structure that a colony at this scale sees as about 256 x 256 pixels.
Window busiest_window(const Structure& structure, double scale);

Extent colours_in(const Structure& structure, const Window& window);

struct Trial {
  double recall = 0;       // The share of the window's marked cells that got an edge.
  double precision = 0;    // The share of the edge pixels that lie at a varied cell.
  double edge_pixels = 0;  // To be expected of the whole image.
};

// The window holds a marked cell, and every stride of the image is resolved.
Trial try_parameters(const ImageView& image, const Structure& structure, const Window& window,
                     const Parameters& parameters);

// A square of that side, as far as the image has one.
ImageView crop_round(const ImageView& image, int x, int y, int side);

struct Pieces {
  std::size_t count = 0;
  double length = 0;
};

// Of the image's contours.
Pieces count_pieces(const ImageView& image, const Parameters& parameters);

}  // namespace aco_edges
