#include "support/known_answers.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "support/same_bits.hpp"

namespace aco_edges::testing {
namespace {

TEST(KnownAnswers, CoverEveryPreset) {
  for (const std::string& preset : preset_names())
    EXPECT_GT(std::ranges::count(kKnownAnswers, preset, &KnownAnswer::parameters), 0) << preset;
}

TEST(KnownAnswers, OnTheCpu) {
  for (const KnownAnswer& answer : kKnownAnswers) expect_known_answer("cpu", answer);
}

TEST(KnownAnswers, OnTheGpu) {
  if (!why_no_gpu().empty()) GTEST_SKIP() << why_no_gpu();
  for (const KnownAnswer& answer : kKnownAnswers) expect_known_answer("cuda", answer);
}

}  // namespace
}  // namespace aco_edges::testing
