// What a back end writes into the map of labels, for the host to turn into labels: for each pixel of the
// image, the basin that it lies in and the weight of a border beside it.
#pragma once

#include "core/arithmetic.hpp"

namespace aco_edges::cell {

inline constexpr int kWeightBits = 12;
inline constexpr u32 kFullWeight = (1U << kWeightBits) - 1;
inline constexpr u32 kGround = 0;

// Only neighbours must differ, so a basin's name need not be unique. Two get the same one only if their
// numbers differ by a multiple of a prime near 2^20.
ACO_RULE u32 of(u32 basin, float weight) {
  constexpr u32 kNames = 1048573;
  return (basin % kNames + 1) << kWeightBits | static_cast<u32>(rounded(at_most(weight, 1) * kFullWeight));
}

ACO_RULE u32 basin(u32 cell) { return cell >> kWeightBits; }
ACO_RULE u32 weight(u32 cell) { return cell & kFullWeight; }

}  // namespace aco_edges::cell
