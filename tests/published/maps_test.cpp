#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "published/presets.hpp"
#include "support/scenes.hpp"

namespace aco_edges::testing {
namespace {

bool is_sound(const Result& map) {
  return std::ssize(map.values) == map.width * map.height &&
         std::ranges::all_of(map.values, [](float value) { return std::isfinite(value) && value >= 0; });
}

Picture<> flat(int width, int height, std::uint8_t grey) {
  Picture<> picture{width, height};
  std::ranges::fill(picture.samples, grey);
  return picture;
}

// Dark to the left of `column`, and bright from it on.
Picture<> step_at(int column) {
  Picture<> picture = flat(40, 30, 40);
  for (int y = 0; y < picture.height; ++y) std::fill_n(&picture.at(column, y), picture.width - column, 200);
  return picture;
}

std::vector<int> edges_in_row(const Result& map, int y) {
  std::vector<int> columns;
  for (int x = 0; x < map.width; ++x) {
    if (map.edges[y * map.width + x] != 0) columns.push_back(x);
  }
  return columns;
}

TEST(Maps, AFlatImageHasNoEdgesAndNoNan) {
  for (const std::string& method : neighbour_methods()) {
    for (const Picture<>& picture : {flat(20, 13, 0), flat(13, 20, 131), flat(1, 1, 255)}) {
      for (const MapKind kind : {MapKind::strength, MapKind::pheromone, MapKind::heuristic}) {
        const Result map = detect(method + " ants=9 steps=50", picture.view(), kind);
        EXPECT_EQ(map.edge_pixels, 0) << method;
        EXPECT_TRUE(is_sound(map)) << method;
      }
    }
  }
}

TEST(Maps, ComeAtAnySizeInBothOrientations) {
  for (const std::string preset : kPublishedPresets) {
    const std::string parameters = preset + (preset == "classic" ? " ants=70" : "") + " steps=45";
    Detector detector(parameters_from(parameters), {"cpu", 1});
    for (const int width : {33, 1, 2, 3, 24}) {
      for (const int height : {33, 1, 2, 3, 24}) {
        const Picture<> scene = busy_scene(width, height);
        // A used detector's memory holds the last image's planes; they must not show.
        const Result tau = detector.detect(scene.view(), {.map = MapKind::pheromone});
        EXPECT_EQ(fingerprint(tau), fingerprint(detect(parameters, scene.view(), MapKind::pheromone)))
            << preset;
        EXPECT_TRUE(is_sound(tau)) << preset << ", " << width << "x" << height;
      }
    }
  }
}

TEST(Maps, StayFiniteAtTheEndsOfTheRanges) {
  const Picture<> scene = busy_scene(20, 16);
  for (const char* parameters :
       {"classic alpha=8 beta=32 rho=0.999 tau0=0.000001 tau-min=0 memory=1024",
        "classic alpha=0 beta=0 rho=0 tau0=100",
        "tian-demo psi=0.999 rho=0.999 alpha=8 lambda=1000 function=quadratic eta-sum=1000000000",
        "tian lambda=0.01 function=wave eta-sum=0.001 tour=16777216",
        "baterina phi=0.999 rho=0.999 tour=1 q0=1",
        "baterina tour=16777216 heuristic=clique eta-sum=1000000000"}) {
    for (const MapKind kind : {MapKind::strength, MapKind::pheromone}) {
      EXPECT_TRUE(is_sound(detect(std::string(parameters) + " ants=5 steps=300", scene.view(), kind)))
          << parameters;
    }
  }
}

TEST(Maps, MarkAStepAndThinItOnRequest) {
  const Picture<> picture = step_at(17);
  for (const std::string preset : kPublishedPresets) {
    for (const std::string ants : {" ants=200 steps=200", " no-ants=true"}) {
      const std::vector<int> thick = edges_in_row(detect(preset + ants + " thin=false", picture.view()), 15);
      ASSERT_GE(thick.size(), 2U) << preset << ants;
      EXPECT_GE(thick.front(), 14) << preset << ants;
      EXPECT_LE(thick.back(), 19) << preset << ants;
      const std::vector<int> thin = edges_in_row(detect(preset + ants + " thin=true", picture.view()), 15);
      ASSERT_EQ(thin.size(), 1U) << preset << ants;
      EXPECT_NEAR(thin.front(), 16.5, 0.5) << preset << ants;
    }
  }
}

TEST(Maps, FollowAGivenHeuristicInPlaceOfTheImage) {
  Picture<> line = flat(40, 30, 0);
  for (int y = 0; y < line.height; ++y) line.at(30, y) = 220;
  for (const std::string preset : kPublishedPresets) {
    Detector detector(parameters_from(preset + " ants=200 steps=100"), {"cpu", 1});
    const Result edges = detector.detect(step_at(10).view(), {.heuristic_map = line.view()});
    EXPECT_EQ(edges_in_row(edges, 15), std::vector{30}) << preset;
  }
}

TEST(Maps, AFixedThresholdCutsTheStrength) {
  const Picture<> scene = busy_scene(60, 40);
  const std::string parameters = "baterina threshold=0.4";
  const Result edges = detect(parameters, scene.view());
  const Result strength = detect(parameters, scene.view(), MapKind::strength);
  EXPECT_GT(edges.edge_pixels, 0);
  EXPECT_TRUE(std::ranges::equal(edges.edges, strength.values, [](std::uint8_t edge, float value) {
    return (edge != 0) == (value >= 0.4F);
  }));
}

TEST(Maps, AnObserverSeesTheRunAndChangesNothing) {
  const Picture<> scene = busy_scene(30, 20);
  for (const std::string& method : neighbour_methods()) {
    const std::string parameters = method + " ants=10 steps=150";
    std::vector<Snapshot> seen;
    const Result watched =
        Detector(parameters_from(parameters), {"cpu", 1})
            .detect(scene.view(), {.map = MapKind::pheromone,
                                   .observer = [&](const Snapshot& now) { seen.push_back(now); }});
    EXPECT_EQ(watched.values, detect(parameters, scene.view(), MapKind::pheromone).values) << method;
    ASSERT_EQ(seen.size(), 64U) << method;
    EXPECT_EQ(seen.back().steps_done, 150) << method;
    EXPECT_EQ(seen.back().pheromone, watched.values) << method;
  }
}

}  // namespace
}  // namespace aco_edges::testing
