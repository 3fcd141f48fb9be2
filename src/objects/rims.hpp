// Labelled objects as maps of edges, and as contours.
#pragma once

#include <span>
#include <vector>

#include "aco_edges/contours.hpp"
#include "aco_edges/regions.hpp"
#include "core/maps.hpp"
#include "core/thread_pool.hpp"
#include "core/views.hpp"

namespace aco_edges::objects {

// Counts the objects' outermost pixels, and marks them in the edges and the strength, which are blank or
// null. Two objects that touch share one line.
i64 draw_rims(const Plane<u32>& labels, std::span<const float> confidences, const Maps& maps,
              ThreadPool& pool);

// A closed contour for each object, with its confidence as the strength.
std::vector<Contour> rims_of(std::span<const Region> objects);

}  // namespace aco_edges::objects
