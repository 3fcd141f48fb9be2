// A segmentation against all the annotators of one image.
#pragma once

#include <cstdint>
#include <span>

#include "aco_edges/scores.hpp"
#include "eval/comparison.hpp"
#include "eval/labels.hpp"

namespace aco_edges::eval {

// Sums over annotators and images. The F1s and the covering are pooled; PRI and VI are means over the images.
struct RegionCounts {
  std::int64_t images = 0;
  std::int64_t annotators = 0;
  std::int64_t found = 0;  // Once for each annotator.
  std::int64_t reference = 0;
  std::int64_t matched = 0;
  std::int64_t matched_70 = 0;
  double pixels = 0;
  double covered = 0;
  double rand_index = 0;
  double variation = 0;

  RegionCounts& operator+=(const RegionCounts& more);
  [[nodiscard]] RegionScores scores() const;
  // The one score to raise: the F1, or the covering where annotators may differ on what makes one region.
  [[nodiscard]] double merit() const { return annotators > images ? scores().covering : scores().f1; }
};

// Throws ImageError without a reference, or if the sizes differ.
[[nodiscard]] RegionCounts count_regions(const Labels& found, std::span<const Labels> references);

// The rims of the regions, by whether they were matched. The sizes are equal.
[[nodiscard]] Outcome region_outcome(const Labels& found, std::span<const Labels> references);

}  // namespace aco_edges::eval
