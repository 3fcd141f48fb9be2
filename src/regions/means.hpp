#pragma once

#include <vector>

#include "aco_edges/regions.hpp"
#include "core/source.hpp"

namespace aco_edges {

// Sets each region's mean grey and colour, from the stored values of its finite pixels.
void take_means(const Plane<u32>& labels, const Source& image, std::vector<Region>& regions);

}  // namespace aco_edges
