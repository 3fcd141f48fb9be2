// The host's part of a detection, after a back end's: contours or objects from vertices, and regions from
// cells.
#pragma once

#include "core/thread_pool.hpp"
#include "method/backend.hpp"

namespace aco_edges {

// What the back end must give for these outputs. `contours` stands for the list of vertices.
Outputs from_back_end(const Outputs& outputs, const Settings& settings);

struct Finished : Detection {
  std::vector<float> confidences;  // Of its labels.
};

// Completes a detection whose job has run.
void finish(Finished& detection, const Job& job, const Outputs& outputs, const Settings& settings,
            ThreadPool& pool);

// Two steps of that, for labels that were changed since. Only the regions that are `wanted` get shapes; all
// do if that is empty.
void describe_labels(Detection& detection, std::span<const float> confidences,
                     const std::vector<bool>& wanted, const Job& job, const Outputs& outputs,
                     const Settings& settings, ThreadPool& pool);
void measure_and_simplify(Detection& detection, double tolerance);

}  // namespace aco_edges
