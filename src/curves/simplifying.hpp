// Douglas and Peucker's simplifying, of many paths together, so that none comes to cross itself or another.
#pragma once

#include "curves/paths.hpp"

namespace aco_edges {

// Whether there is anything to do. Throws ParameterError unless the tolerance is 0 or more.
bool simplifies(double tolerance);

// For each point, whether it stays. Those that go lie within `tolerance` of the segment that replaces them. A
// path keeps its ends, a closed one two more points, and each stays on its side of every other point.
std::vector<bool> points_to_keep(const Paths& paths, double tolerance);

}  // namespace aco_edges
