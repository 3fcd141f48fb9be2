#include "published/sequential.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "published/presets.hpp"
#include "support/scenes.hpp"

namespace aco_edges::testing {
namespace {

sequential::Grid grid_of(const Picture<>& grey) {
  sequential::Grid grid{grey.width, grey.height, {}};
  for (const std::uint8_t sample : grey.samples) grid.values.push_back(sample / 255.0);
  return grid;
}

Result as_result(const eval::EdgeMap& map) {
  Result result;
  result.width = map.width();
  result.height = map.height();
  result.edges.resize(map.width() * map.height());
  for (const auto& [x, y] : map.points()) result.edges[y * map.width() + x] = 255;
  return result;
}

// Relative to each value, or to `least` where that is more.
double worst_error(const Result& found, const std::vector<double>& expected, double least) {
  double worst = 0;
  for (std::size_t pixel = 0; pixel < expected.size(); ++pixel) {
    const double error =
        std::abs(found.values.at(pixel) - expected[pixel]) / std::max(expected[pixel], least);
    worst = std::isnan(error) ? INFINITY : std::max(worst, error);
  }
  return worst;
}

TEST(Sequential, HasTheSameHeuristic) {
  const auto expect_same = [](const std::string& preset, const std::string& function,
                              const Picture<>& scene) {
    const auto eta = sequential::run(preset, grid_of(scene), {.steps = 1, .function = function}).eta;
    const std::string parameters =
        preset + (function == "linear" ? "" : " function=" + function) + " steps=1";
    EXPECT_LT(worst_error(detect(parameters, scene.view(), MapKind::heuristic), eta, std::ranges::max(eta)),
              1e-5)
        << parameters;
  };
  for (const Picture<>& scene : {busy_scene(41, 30, 1), busy_scene(5, 47, 1)}) {
    for (const char* preset : kPublishedPresets) expect_same(preset, "linear", scene);
    for (const char* function : {"quadratic", "sine", "wave"}) {
      expect_same("tian", function, scene);
      expect_same("tian-demo", function, scene);
    }
  }
  // Past 128x128 pixels, the sum of Tian's heuristic grows with the image.
  expect_same("tian", "linear", busy_scene(150, 130, 1));
}

// The runs are short, since rounding decides about one move in ten thousand and the paths then part.
void expect_same_run(const std::string& preset, const Picture<>& scene, const sequential::Changes& changes) {
  std::string parameters = preset + " ants=" + std::to_string(changes.ants.value_or(0)) +
                           " steps=" + std::to_string(changes.steps.value_or(0));
  if (changes.alpha) parameters += " alpha=" + std::to_string(*changes.alpha);
  const sequential::Outcome expected = sequential::run(preset, grid_of(scene), changes);
  EXPECT_LT(worst_error(detect(parameters, scene.view(), MapKind::pheromone), expected.tau, 1e-20), 1e-3)
      << parameters;
  const Result edges = detect(parameters, scene.view());
  EXPECT_GT(edges.edge_pixels, 0) << parameters;
  EXPECT_EQ(edges.edges, as_result(expected.edges).edges) << parameters;
}

TEST(Sequential, LeavesTheSamePheromoneAndEdgesWithOneAnt) {
  for (const char* preset : kPublishedPresets) expect_same_run(preset, busy_scene(23, 18, 1), {1, 173});
}

// With alpha 0 no ant sees another's trail, so the paths are the same and only the updates are compared.
TEST(Sequential, SimultaneousVisitsLeaveWhatVisitsInTurnDo) {
  for (const char* preset : kPublishedPresets) expect_same_run(preset, busy_scene(14, 11, 1), {24, 45, 0});
}

TEST(Sequential, DiffersNoMoreThanAnotherSeedDoes) {
  const Picture<> scene = busy_scene(72, 56, 1, 3);
  for (const std::string preset : kPublishedPresets) {
    const std::string parameters = preset + " ants=64 steps=240";
    const Result together = detect(parameters, scene.view());
    const Result in_turn = as_result(sequential::run(preset, grid_of(scene), {64, 240}).edges);
    const double across_seeds = agreement_of(together, detect(parameters + " seed=2", scene.view()));
    EXPECT_GT(across_seeds, 0.5) << preset;
    EXPECT_GT(agreement_of(together, in_turn), across_seeds - 0.03) << preset;
  }
}

}  // namespace
}  // namespace aco_edges::testing
