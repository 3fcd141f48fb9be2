// Strokes of ink on paper, whose centre lines and widths are known.
#pragma once

#include <vector>

#include "support/scenes.hpp"

namespace aco_edges::testing {

struct Dot {
  double x;
  double y;
};

struct Stroke {
  std::vector<Dot> path;
  double width;
  double darkness = 170;  // Negative for bright ink.

  [[nodiscard]] double distance_to(Dot dot) const;
  [[nodiscard]] double length() const;
};

Stroke ring(Dot centre, double radius, double width);

struct Drawing {
  int width;
  int height;
  std::vector<Stroke> strokes;
  double paper = 220;
  double noise = 0;  // The deviation.

  // Each pixel shows its share of ink.
  [[nodiscard]] Picture<> paint(unsigned seed = 1) const;
  [[nodiscard]] double distance_to(Dot dot) const;
  // The share of the paths that lies within `reach` of a marked pixel, and the other way round.
  [[nodiscard]] double recall(const Result& found, double reach = 1.5) const;
  [[nodiscard]] double precision(const Result& found, double reach = 1.5) const;
};

// Of marked pixels that touch, and of unmarked ones that share a side.
int count_pieces(const Result& found);
int count_regions(const Result& found);

}  // namespace aco_edges::testing
