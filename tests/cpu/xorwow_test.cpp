#include "cpu/xorwow.hpp"

#include <gtest/gtest.h>

#ifdef ACO_EDGES_HAS_CUDA
#define QUALIFIERS static inline
#include <vector_types.h>

#include <curand_kernel.h>
#endif

namespace aco_edges::cpu {
namespace {

TEST(Xorwow, GivesCurandsStreams) {
#ifdef ACO_EDGES_HAS_CUDA
  for (const std::uint64_t seed : {0ULL, 1ULL, 0x123456789ABCDEFULL, ~0ULL}) {
    std::vector<GeneratorBlock> blocks = seed_generators(seed, 5000);
    for (const int ant : {0, 1, 2, 63, 64, 1023, 4999}) {
      curandState state;
      curand_init(seed, ant, 0, &state);
      for (int draw = 0; draw < 100; ++draw) {
        ASSERT_EQ(blocks[ant / GeneratorBlock::kLanes].next(ant % GeneratorBlock::kLanes), curand(&state))
            << "seed " << seed << ", ant " << ant << ", draw " << draw;
      }
    }
  }
#else
  GTEST_SKIP() << "needs the CUDA toolkit's curand_kernel.h";
#endif
}

TEST(Xorwow, SecondDrawsAreUnbiasedAcrossAnts) {
  constexpr int kAnts = 4096;
  int odd = 0;
  for (GeneratorBlock& block : seed_generators(1, kAnts)) {
    for (int lane = 0; lane < GeneratorBlock::kLanes; ++lane) {
      block.next(lane);
      odd += static_cast<int>(block.next(lane) & 1);
    }
  }
  EXPECT_NEAR(odd, kAnts / 2.0, 4 * 32);
}

}  // namespace
}  // namespace aco_edges::cpu
