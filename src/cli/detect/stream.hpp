// `detect` on frames that must be done in their order: those of a pipe or a video, or under --carry.
#pragma once

#include "cli/detect/plan.hpp"
#include "cli/detect/settings.hpp"

namespace aco_edges::cli {

// Returns the exit status.
int run_stream(const Plan& plan, const DetectSettings& settings, DeviceOptions device, const Carry& carry);

}  // namespace aco_edges::cli
