// `detect --tile`: images are read and written piece by piece.
#pragma once

#include "cli/detect/plan.hpp"
#include "cli/detect/settings.hpp"

namespace aco_edges::cli {

// Returns the exit status.
int run_in_tiles(const Plan& plan, const DetectSettings& settings, const DeviceOptions& device, int side);

}  // namespace aco_edges::cli
