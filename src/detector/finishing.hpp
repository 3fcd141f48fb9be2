// The host's part of a detection, after a back end's: contours or objects from vertices, and regions from
// cells.
#pragma once

#include "core/thread_pool.hpp"
#include "method/backend.hpp"

namespace aco_edges {

// What the back end must give for these outputs. `contours` stands for the list of vertices.
Outputs from_back_end(const Outputs& outputs, const Settings& settings);

// Completes a detection whose job has run.
void finish(Detection& detection, const Job& job, const Outputs& outputs, const Settings& settings,
            ThreadPool& pool);

}  // namespace aco_edges
