#pragma once

#include <array>
#include <span>
#include <vector>

#include "aco_edges/units.hpp"

namespace aco_edges {

/// One curve, from an end or a junction to the next, or all the way round. Curves that meet at a junction
/// share its point. Under our own presets, a closed one runs clockwise as the image is seen.
struct Contour {
  /// (0, 0) is the centre of the image's top left pixel; y runs down.
  struct Point {
    float x = 0;
    float y = 0;
    float strength = 0;  ///< As in MapKind::strength.
    float width = 0;     ///< In pixels, under the preset lines; 0 otherwise.
  };
  std::vector<Point> points;  ///< At least two. A closed contour does not repeat its first point.
  bool closed = false;
  double length = 0;  ///< Of the polygon through the points before any simplifying, in pixels.
  double area = 0;    ///< That this polygon encloses, in square pixels; 0 unless it is closed.
  /// The nodes at its ends, counted from 0. Contours that meet share one, and a closed one ends where it
  /// began.
  int from = 0;
  int to = 0;
};

/// A cubic Bezier curve in pixels: its start, two handles and its end. A line's handles are its ends.
using Bezier = std::array<Units::Vector, 4>;

/// Each piece starts where the one before ends. A closed curve's last one ends at its start.
using Curve = std::vector<Bezier>;

/// Takes each length and area again from the points, in those units. The points stay in pixels.
void measure(std::span<Contour> contours, const Units& units = {});

/// Drops the points that the contours can lose without moving more than `pixels`, and without one crossing
/// itself or another. The measures stay. Throws ParameterError for a negative distance.
void simplify(std::span<Contour> contours, double pixels);

/// For each contour, few pieces that stay within `pixels` of its points. They join smoothly except at
/// corners, and cross each other only where the contour crosses itself. Throws ParameterError for a negative
/// distance.
[[nodiscard]] std::vector<Curve> fit_curves(std::span<const Contour> contours, double pixels);

}  // namespace aco_edges
