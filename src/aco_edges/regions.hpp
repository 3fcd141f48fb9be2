#pragma once

#include <array>
#include <span>
#include <vector>

#include "aco_edges/contours.hpp"
#include "aco_edges/units.hpp"

namespace aco_edges {

/// One connected area of the image: a valid polygon, and its measures. The region at index i has the label
/// i + 1.
struct Region {
  /// In pixels. (0, 0) is the centre of the image's top left pixel; y runs down.
  struct Point {
    float x = 0;
    float y = 0;
    /// Three or more areas meet here, counting the ground and what lies beyond the image; or the image has a
    /// corner. Between two such points, neighbours have the same points in opposite order.
    bool is_junction = false;
  };
  /// At least three points; the first is not repeated.
  using Ring = std::vector<Point>;

  Ring outline;             ///< Clockwise as the image is seen.
  std::vector<Ring> holes;  ///< Anticlockwise.

  double x = 0;  ///< The centroid.
  double y = 0;
  double area = 0;       ///< Without the holes.
  double perimeter = 0;  ///< With the holes'.
  double diameter = 0;   ///< Of a disc of equal area.
  double feret_max = 0;  ///< The longest and the shortest width between two parallel lines.
  double feret_min = 0;

  double mean = 0;                    ///< Of its pixels' stored grey values.
  std::array<double, 3> colour = {};  ///< The means of their stored red, green and blue.
  bool border = false;                ///< Whether it touches the image's edge.
  float confidence = 0;               ///< Under the preset objects, its tour's score from 0 to 1.
};

/// Takes the measures from `x` to `feret_min` again from the rings, in those units. The rings stay in pixels.
void measure(std::span<Region> regions, const Units& units = {});

/// Drops the points that the borders can lose without moving more than `pixels`. Neighbours still share each
/// border, every polygon stays valid, and the measures stay. Throws ParameterError for a negative distance.
void simplify(std::span<Region> regions, double pixels);

/// For each region, the curves of its outline and then of its holes. Neighbours share them piece for piece.
[[nodiscard]] std::vector<std::vector<Curve>> fit_curves(std::span<const Region> regions, double pixels);

}  // namespace aco_edges
