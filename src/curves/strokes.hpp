// From contours between junctions to what a pen would draw.
#pragma once

#include "aco_edges/contours.hpp"
#include "curves/scene.hpp"

namespace aco_edges {

// The contours, joined where direction and width go on, and the dots; in the order for a pen. Strokes keep
// the contours' nodes, and an end that lies elsewhere gets a new one.
std::vector<Contour> strokes_of(std::vector<Contour> contours, const Scene& scene);

// Orders the strokes, and turns open ones round, so that a pen from the top left corner travels little.
void order_for_pen(std::vector<Contour>& strokes);

}  // namespace aco_edges
