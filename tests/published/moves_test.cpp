// Watches many ants on a few pixels, and counts their moves against the probabilities in the manual.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "support/scenes.hpp"

namespace aco_edges::testing {
namespace {

constexpr int kWidth = 4;
constexpr int kHeight = 4;
constexpr int kPixels = kWidth * kHeight;
constexpr int kSteps = 5;
using PerPixel = std::array<double, kPixels>;

// The top-left pixel's neighbours all have no weight, and two of 200 tie for the best.
Picture<> heuristic() {
  return {kWidth,
          kHeight,
          1,
          PixelType::uint8,
          {90, 0, 200, 60, 0, 0, 120, 200, 30, 150, 80, 40, 255, 20, 0, 110}};
}

struct Rule {
  const char* parameters;
  double alpha;
  double beta;
  int memory = 0;
  bool jumps = false;
  double q0 = 0;
};

int pixel_of(const Snapshot& now, int ant) { return now.ants[ant].y * kWidth + now.ants[ant].x; }

double total(const PerPixel& values) { return std::accumulate(values.begin(), values.end(), 0.0); }

// Of the ant's next pixel, after these snapshots.
PerPixel stated_probabilities(const Rule& rule, const Picture<>& eta, std::span<const Snapshot> past,
                              int ant) {
  const Snapshot::Position here = past.back().ants[ant];
  PerPixel adjacent{};
  PerPixel all{};
  for (int pixel = 0; pixel < kPixels; ++pixel) {
    if (std::max(std::abs(pixel % kWidth - here.x), std::abs(pixel / kWidth - here.y)) != 1) continue;
    adjacent[pixel] = 1;
    all[pixel] = std::pow(past.back().pheromone[pixel], rule.alpha) * std::pow(eta.samples[pixel], rule.beta);
  }
  PerPixel weights = all;
  for (const Snapshot& then : past.last(rule.memory)) weights[pixel_of(then, ant)] = 0;
  if (total(weights) == 0 && rule.jumps) {
    weights.fill(1.0 / kPixels);
    return weights;
  }
  if (total(weights) == 0) weights = total(all) > 0 ? all : adjacent;
  const double sum = total(weights);
  const double best = std::ranges::max(weights);
  const auto ties = static_cast<double>(std::ranges::count(weights, best));
  for (double& weight : weights)
    weight = (1 - rule.q0) * weight / sum + (weight == best ? rule.q0 / ties : 0);
  return weights;
}

// The largest error of a count of moves between two pixels, in standard deviations.
double worst_deviation(const Rule& rule) {
  const Picture<> eta = heuristic();
  std::vector<Snapshot> seen;
  Detector detector(parameters_from(rule.parameters).set("ants", 20000).set("steps", kSteps), {"cpu", 1});
  (void)detector.detect(eta.view(), {.heuristic_map = eta.view(),
                                     .observer = [&](const Snapshot& now) { seen.push_back(now); }});
  EXPECT_EQ(std::ssize(seen), kSteps);
  std::array<PerPixel, kPixels> surplus{};
  std::array<PerPixel, kPixels> variance{};
  const auto past = std::span(seen).first(kSteps - 1);
  for (int ant = 0; ant < std::ssize(seen.back().ants); ++ant) {
    const int from = pixel_of(past.back(), ant);
    const PerPixel stated = stated_probabilities(rule, eta, past, ant);
    if (stated[pixel_of(seen.back(), ant)] == 0) return INFINITY;
    surplus[from][pixel_of(seen.back(), ant)] += 1;
    for (int to = 0; to < kPixels; ++to) {
      surplus[from][to] -= stated[to];
      variance[from][to] += stated[to] * (1 - stated[to]);
    }
  }
  double worst = 0;
  for (int from = 0; from < kPixels; ++from) {
    for (int to = 0; to < kPixels; ++to) {
      // The 1 allows for rare moves, whose counts are far from normal.
      worst = std::max(worst, std::abs(surplus[from][to]) / std::sqrt(variance[from][to] + 1));
    }
  }
  return worst;
}

constexpr double kChance = 4;

TEST(Moves, FollowTheRoulette) {
  EXPECT_LT(worst_deviation({"tian", 1, 0.1}), kChance);
  EXPECT_LT(worst_deviation({"tian-demo memory=0", 0.1, 1}), kChance);
  EXPECT_LT(worst_deviation({"classic memory=0 stuck=forget", 0.25, 3}), kChance);
  EXPECT_LT(worst_deviation({"classic memory=0 beta=0", 0.25, 0}), kChance);
}

TEST(Moves, TakeTheBestWithProbabilityQ0) {
  EXPECT_LT(worst_deviation({"baterina memory=2", 1, 1, 2, false, 0.4}), kChance);
  EXPECT_LT(worst_deviation({"baterina memory=0 q0=1", 1, 1, 0, false, 1}), kChance);
}

TEST(Moves, AvoidTheMemoryUntilStuck) {
  EXPECT_LT(worst_deviation({"liu-fang memory=4", 2, 2, 4, true}), kChance);
  EXPECT_LT(worst_deviation({"classic memory=3", 0.25, 3, 3, true}), kChance);
  EXPECT_LT(worst_deviation({"classic memory=4 stuck=forget", 0.25, 3, 4}), kChance);
}

TEST(Moves, TheCountsTellASlightlyWrongRule) {
  EXPECT_GT(worst_deviation({"tian", 0.8, 0.1}), kChance);
  EXPECT_GT(worst_deviation({"tian-demo memory=0", 0.1, 1.3}), kChance);
  EXPECT_GT(worst_deviation({"baterina memory=2", 1, 1, 2, false, 0.5}), kChance);
  EXPECT_GT(worst_deviation({"classic memory=3", 0.25, 3, 2, true}), kChance);
}

}  // namespace
}  // namespace aco_edges::testing
