// From the caller's views and results to the jobs that a back end takes.
#pragma once

#include <tuple>

#include "method/backend.hpp"

namespace aco_edges {

// Throws ImageError for views that are malformed or do not match.
Job make_job(const ImageView& image, const std::optional<ImageView>& heuristic_map);

// Jobs with the same layout can share a batch.
inline auto layout_of(const Job& job) {
  const ImageView& input = job.heuristic_map ? *job.heuristic_map : job.image;
  return std::tie(input.width, input.height, input.channels, input.type, input.order, input.full_scale);
}

// The job's maps become those of `detection`, which must outlive it.
void reserve_maps(Job& job, Detection& detection, const Outputs& outputs);

// Of a detection that holds one map.
Result as_result(Detection&& detection);

}  // namespace aco_edges
