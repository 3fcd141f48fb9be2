// The classic way to regions: a threshold, the distance to its border, and that distance's watershed.
#pragma once

#include "cli/eval/method.hpp"

namespace aco_edges::cli {

// Otsu's threshold parts the image in two. With `has_ground`, the smaller part holds the objects. Otherwise
// it holds the borders, and the regions grow over it.
Maps threshold_and_watershed(const io::Image& image, bool has_ground);

}  // namespace aco_edges::cli
