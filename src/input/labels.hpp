// Whether an image of one integer channel holds labels, whose neighbours differ however close their numbers
// are.
#pragma once

#include "input/pixels.hpp"

namespace aco_edges {

// A step is clean where both of its values hold for two pixels, and ragged otherwise.
struct LabelSurvey {
  static constexpr u32 kSmallStep = 2;
  static constexpr u32 kFewClasses = 40;
  u32 ruled_out;
  u32 has_first_label;  // 0 or 1.
  u32 highest;
  u32 small_steps;
  u32 large_steps;
  u32 ragged_steps;

  // A mask is no label image, nor is a ramp, whose steps are all small, nor a drawing in a few far greys.
  [[nodiscard]] ACO_RULE bool holds_labels() const {
    const bool is_flat = ruled_out == 0 && ragged_steps < small_steps + large_steps;
    const bool is_numbered = highest <= kFewClasses || (small_steps > 0 && large_steps >= small_steps / 3);
    return is_flat && has_first_label != 0 && highest > 1 && is_numbered;
  }
};

// An item is a piece of a row. The first pixels of a photo end it.
template <class T>
struct SurveyLabels {
  static constexpr int kPiece = 256;
  static constexpr i64 kGap = i64{1} << 40;  // No data.
  Source source;

  [[nodiscard]] ACO_RULE i64 at(int x, int y) const {
    const T sample = source.sample<T>(clamped(x, 0, source.width - 1), clamped(y, 0, source.height - 1), 0);
    if constexpr (std::is_floating_point_v<T>) {
      if (!(fabs(static_cast<double>(sample)) < static_cast<double>(kGap))) return kGap;
    }
    return static_cast<i64>(sample);
  }

  [[nodiscard]] ACO_RULE bool goes_on(i64 label, int x, int y) const {
    const i64 beyond = at(x, y);
    return beyond == label || beyond == kGap;
  }

  // Between (x, y) and the pixel before it. Returns whether it is ragged.
  ACO_RULE bool count_step(int x, int y, int dx, int dy, LabelSurvey& seen) const {
    const i64 here = at(x, y);
    const i64 before = at(x - dx, y - dy);
    if (here == before || here == kGap || before == kGap) return false;
    const bool is_clean = goes_on(before, x - 2 * dx, y - 2 * dy) && goes_on(here, x + dx, y + dy);
    const bool is_small =
        here - before <= LabelSurvey::kSmallStep && before - here <= LabelSurvey::kSmallStep;
    seen.small_steps += static_cast<u32>(is_clean && is_small);
    seen.large_steps += static_cast<u32>(is_clean && !is_small);
    seen.ragged_steps += static_cast<u32>(!is_clean);
    return !is_clean;
  }

  ACO_RULE void operator()(int piece, int y, LabelSurvey& survey) const {
    constexpr int kLongestRagged = 12;
    if (atomic_read(survey.ruled_out) != 0) return;
    LabelSurvey seen{};
    int ragged_run = 0;
    for (int x = piece * kPiece; x < smaller((piece + 1) * kPiece, source.width); ++x) {
      ragged_run = count_step(x, y, 1, 0, seen) ? ragged_run + 1 : 0;
      if (ragged_run > kLongestRagged) return atomic_write(survey.ruled_out, 1U);
      count_step(x, y, 0, 1, seen);
      const i64 label = at(x, y);
      seen.has_first_label |= static_cast<u32>(label == 0 || label == 1);
      seen.highest = larger(seen.highest, label < 0 || label == kGap ? 0U : static_cast<u32>(label));
    }
    if (seen.has_first_label > atomic_read(survey.has_first_label)) atomic_write(survey.has_first_label, 1U);
    if (seen.highest > atomic_read(survey.highest)) atomic_max(survey.highest, seen.highest);
    if (seen.small_steps != 0) atomic_add(survey.small_steps, seen.small_steps);
    if (seen.large_steps != 0) atomic_add(survey.large_steps, seen.large_steps);
    if (seen.ragged_steps != 0) atomic_add(survey.ragged_steps, seen.ragged_steps);
  }
};

}  // namespace aco_edges
