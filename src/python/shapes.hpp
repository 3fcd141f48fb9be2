// Contours and regions, in a few large arrays: thousands of small ones would take longer than the detection.
#pragma once

#include <nanobind/nanobind.h>

#include <optional>
#include <span>

#include "aco_edges/contours.hpp"
#include "aco_edges/regions.hpp"

namespace aco_edges::python {

// Rows of x, y, strength and width, and each contour's count of rows, closed, length, area, nodes and curve
// within `curves`. Pixels stay in floats, and other units come in doubles.
nanobind::tuple pack(std::span<const Contour> contours, const std::optional<Units>& units,
                     std::optional<double> curves);

// Rows of x and y, each ring's count of rows, and the table's columns by name. An outline comes before its
// holes.
nanobind::tuple pack(std::span<const Region> regions, const Units& units);

// For each region, a list of its rings' curves, each with a row of eight numbers for a piece.
nanobind::list pack_curves(std::span<const Region> regions, const Units& units, double tolerance);

void define_units(nanobind::module_& module);

}  // namespace aco_edges::python
