// Paths as lines and cubic Bezier curves.
#pragma once

#include "curves/paths.hpp"

namespace aco_edges {

// A curve for each path. It keeps so far from the path's other stretches, and with `apart` from other paths,
// that it cannot cross their curves.
std::vector<Curve> fit_paths(const Paths& paths, double tolerance, bool apart);

}  // namespace aco_edges
