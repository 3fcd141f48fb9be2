// The relay's pheromone against the values that it is meant to find, worked out without ants.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "support/strokes.hpp"

namespace aco_edges::testing {
namespace {

// A clean line along a row has a node in every block, all with the full gain and a perfect fit.
constexpr int kRow = 20;
constexpr int kWidth = 400;

std::vector<float> pheromone_along_line(const std::string& parameters) {
  const Drawing drawing{kWidth, 40, {{{{-9, kRow}, {kWidth + 9, kRow}}, 3}}};
  const Result found = detect("lines tau0=1e-6 " + parameters, drawing.paint().view(), MapKind::pheromone);
  const auto row = found.values.begin() + std::ptrdiff_t{kRow} * kWidth;
  return {row, row + kWidth};
}

double value_of(int nodes) { return 1 - std::pow(0.93, nodes); }

TEST(Relay, ShortToursAddUpToTheWholeLine) {
  const std::vector<float> pheromone = pheromone_along_line("tour=3 steps=4000 beta=0 inertia=0");
  for (int x = 0; x < kWidth; ++x)
    EXPECT_NEAR(pheromone[x], (value_of(x / 2 + 1) + value_of(kWidth / 2 - x / 2)) / 2, 0.002) << x;
}

TEST(Relay, WithoutFeedbackAnAntKnowsOnlyItsOwnTour) {
  for (const int tour : {1, 3, 12}) {
    const std::vector<float> pheromone =
        pheromone_along_line("alpha=0 steps=1200 tour=" + std::to_string(tour));
    EXPECT_NEAR(pheromone[kWidth / 2], value_of(tour), 0.002) << tour;
  }
}

TEST(Relay, WhatIsNotLaidAgainEvaporates) {
  const auto sum = [](const std::string& rho) {
    double all = 0;
    for (const float value : pheromone_along_line("alpha=0 ants=16 tour=4 steps=160 rho=" + rho))
      all += value;
    return all;
  };
  EXPECT_LT(sum("0.9"), 0.8 * sum("0"));
}

}  // namespace
}  // namespace aco_edges::testing
