// The borders of a label image, each once, as in marching squares: a border has a point on the line between
// each two pixel centres that it parts. However the points slide along their lines, no two borders cross.
//
//     a   a   a
//     +---J---+       + a point; it may slide up or down
//     b   +   c       + may slide left or right
//     b   +   c       J a junction, somewhere between four pixel centres
#pragma once

#include <vector>

#include "aco_edges/regions.hpp"
#include "core/views.hpp"

namespace aco_edges {

struct Borders {
  static constexpr int kOutside = -1;  // The label beyond the image.
  static constexpr int kNoJunction = -1;

  struct Point {
    float x;
    float y;
    bool slides_sideways;
  };

  struct Arc {
    int left;  // The labels on either hand, as the image is seen.
    int right;
    int from;  // Junctions; a loop has none.
    int to;
    std::size_t begin;  // Of its points. One along the image's edge has none.
    std::size_t end;
  };

  int width = 0;
  int height = 0;
  std::vector<Point> points;
  std::vector<Region::Point> junctions;  // At the corner of their four pixels.
  std::vector<Arc> arcs;
};

// All points lie halfway between their pixels.
Borders trace_borders(const Plane<u32>& labels);

// Gives each region its rings. Junctions move to where their borders point.
void assemble_rings(const Borders& borders, std::vector<Region>& regions);

}  // namespace aco_edges
