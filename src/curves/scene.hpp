// The image, as the host reads it to refine contours.
#pragma once

#include "contours/settings.hpp"
#include "curves/geometry.hpp"
#include "input/pixels.hpp"

namespace aco_edges {

struct Scene {
  using Colour = std::array<double, 3>;  // From 0 to 1. A pixel without a value is black.
  const Sampler& pixels;
  Placement placement;
  Ink ink;
  double scale;  // The size of a grid pixel, and about the distance between a contour's points.

  [[nodiscard]] Colour colour(int x, int y) const {
    int levels[3] = {};
    pixels.read(x, y, *pixels.range, levels);
    return {levels[0] / double{kWhite}, levels[1] / double{kWhite}, levels[2] / double{kWhite}};
  }

  [[nodiscard]] Colour colour(const Vector& place) const {
    const Vector corner{std::floor(place.x), std::floor(place.y)};
    const Vector part = place - corner;
    Colour mixed{};
    for (int tap = 0; tap < 4; ++tap) {
      const Colour own = colour(static_cast<int>(corner.x) + tap % 2, static_cast<int>(corner.y) + tap / 2);
      const double share = (tap % 2 == 0 ? 1 - part.x : part.x) * (tap / 2 == 0 ? 1 - part.y : part.y);
      for (int index = 0; index < 3; ++index) mixed[index] += share * own[index];
    }
    return mixed;
  }

  static double grey(const Colour& colour) { return (colour[0] + 2 * colour[1] + colour[2]) / 4; }
  [[nodiscard]] double grey(const Vector& place) const { return grey(colour(place)); }

  [[nodiscard]] bool holds(const Vector& place, double margin = 0) const {
    return place.x >= margin && place.y >= margin && place.x <= pixels.source.width - 1 - margin &&
           place.y <= pixels.source.height - 1 - margin;
  }
};

}  // namespace aco_edges
