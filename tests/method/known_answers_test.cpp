// Every back end must reproduce these, so a machine without a GPU still guards the rules that the
// kernels run. A deliberate change to photo or fine changes them: the failure prints the new value.
#include <gtest/gtest.h>

#include "support/same_bits.hpp"

namespace aco_edges::testing {
namespace {

constexpr KnownAnswer kAnswers[] = {
    {"photo", 161, 107, 3, MapKind::edges, 0xAFB821171156CA89U},
    {"photo", 107, 161, 1, MapKind::strength, 0xE2832D8D7D8AF9DEU},
    {"photo", 161, 107, 4, MapKind::heuristic, 0xC803984FC0C34DCEU},
    {"photo ants=1001 steps=77 seed=18446744073709551615", 96, 64, 3, MapKind::pheromone,
     0x241813F9C644E16DU},
    {"photo ants=1 steps=1", 96, 64, 3, MapKind::pheromone, 0xC8C72E3AE2A481DBU},
    {"photo scale=2.3", 301, 203, 3, MapKind::strength, 0xFBFCB56FC5B43B28U},
    {"fine", 161, 107, 3, MapKind::edges, 0xBA24B027D5E3EDC5U},
    {"fine no-ants=true", 107, 161, 2, MapKind::strength, 0x86C811DF77F4072EU},
    {"fine scale=3 range=30:200", 301, 203, 1, MapKind::edges, 0xB9F5ED51A1263197U},
    {"photo", 161, 107, 3, MapKind::regions, 0x1208E2F0E5D2A4A5U},
    {"fine scale=2.3 min-area=30", 301, 203, 1, MapKind::regions, 0x84C25DC82D33ED67U},
};

TEST(KnownAnswers, OnTheCpu) { expect_known_answers("cpu", kAnswers); }

TEST(KnownAnswers, OnTheGpu) {
  if (!why_no_gpu().empty()) GTEST_SKIP() << why_no_gpu();
  expect_known_answers("cuda", kAnswers);
}

}  // namespace
}  // namespace aco_edges::testing
