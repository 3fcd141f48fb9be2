// From linked vertices to ordered contours. This runs on the host, whichever device found the vertices.
#pragma once

#include <span>
#include <vector>

#include "aco_edges/contours.hpp"
#include "core/output.hpp"

namespace aco_edges {

// With their nodes, but not yet measured.
std::vector<Contour> trace(std::span<const Vertex> vertices);

}  // namespace aco_edges
