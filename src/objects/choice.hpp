// The host's part: of tours that overlap, the best becomes an object.
#pragma once

#include <span>
#include <vector>

#include "core/output.hpp"

namespace aco_edges::objects {

// A closed tour, on the grid.
struct Outline {
  std::span<const Vertex> points;
  float score;
  int tour;
};

// What objects/outlines.hpp listed, the best first.
std::vector<Outline> outlines_in(std::span<const Vertex> vertices);

// Paints the outlines in their order into cells that are all ground, unless too much of one is taken.
void paint_outlines(std::span<const Outline> outlines, int grid_width, int grid_height,
                    const Plane<u32>& cells);

}  // namespace aco_edges::objects
