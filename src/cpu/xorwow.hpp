// cuRAND's XORWOW generators without the toolkit: generator k is that of curand_init(seed, k, 0).
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/portable.hpp"

namespace aco_edges::cpu {

// The generators of kCount ants, laid out so that one vector instruction advances several.
template <int kCount>
struct XorwowLanes {
  static constexpr int kLanes = kCount;
  std::uint32_t words[5][kCount];
  std::uint32_t counter[kCount];

  ACO_RULE std::uint32_t next(int lane) {
    const std::uint32_t oldest = words[0][lane] ^ (words[0][lane] >> 2);
    const std::uint32_t newest = words[4][lane];
    ACO_UNROLL
    for (int word = 0; word < 4; ++word) words[word][lane] = words[word + 1][lane];
    words[4][lane] = (newest ^ (newest << 4)) ^ (oldest ^ (oldest << 1));
    counter[lane] += 362437;
    return words[4][lane] + counter[lane];
  }

  void copy_lane(int lane, const XorwowLanes& from, int from_lane) {
    for (int word = 0; word < 5; ++word) words[word][lane] = from.words[word][from_lane];
    counter[lane] = from.counter[from_lane];
  }
};

using GeneratorBlock = XorwowLanes<64>;

// Enough blocks for `ants` generators, each at its beginning.
std::vector<GeneratorBlock> seed_generators(std::uint64_t seed, int ants);

}  // namespace aco_edges::cpu
