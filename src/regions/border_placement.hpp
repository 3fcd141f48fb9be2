// Slides the borders' points to where the image has them.
#pragma once

#include "contours/settings.hpp"
#include "core/thread_pool.hpp"
#include "input/pixels.hpp"
#include "regions/borders.hpp"

namespace aco_edges {

// `scale` is the size of a pixel of the grid. Under Placement::crest the pixels are those of a given map.
void place_borders(Borders& borders, const Sampler& pixels, const ContourSettings& settings, float scale,
                   ThreadPool& pool);

}  // namespace aco_edges
