// From the cells of regions/cell.hpp to labels.
#pragma once

#include <vector>

#include "core/thread_pool.hpp"
#include "core/views.hpp"
#include "regions/settings.hpp"

namespace aco_edges {

// Replaces the cells by labels that count from 1 in reading order. Each region's pixels are joined by their
// sides. Returns a confidence for each region: 1 less the least weight in it, or 0 unless they are objects.
std::vector<float> label_regions(const Plane<u32>& cells, const RegionSettings& settings, ThreadPool& pool);

}  // namespace aco_edges
