// The preset `objects`, from pixels to labels.
#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "aco_edges/errors.hpp"
#include "detector/advice.hpp"
#include "support/drawings.hpp"
#include "support/same_bits.hpp"

namespace aco_edges::testing {
namespace {

struct Disc {
  double x;
  double y;
  double diameter;
};

// A pair, a chain of three, one that the border cuts, and a tiny one.
constexpr std::array kDiscs{Disc{24, 22, 24}, Disc{45.5, 26, 24}, Disc{22, 70, 20}, Disc{40, 68, 20},
                            Disc{56, 77, 20}, Disc{93, 40, 26},   Disc{80, 80, 7}};

// On a ground that brightens to the right.
Picture<> field_of(std::span<const Disc> discs, int side = 96, double contrast = 110) {
  const auto grey = [&](double x, double y) {
    const bool is_inside = std::ranges::any_of(
        discs, [&](const Disc& one) { return std::hypot(x - one.x, y - one.y) < one.diameter / 2; });
    return (contrast > 0 ? 30 : 160) + 60 * x / side + (is_inside ? contrast : 0);
  };
  return drawn(side, side, grey, 3);
}

Detection objects_in(const ImageView& image, const std::string& options = "") {
  Outputs outputs = kAllOutputs;
  outputs.labels = outputs.regions = true;
  return Detector(parameters_from("objects " + options), {"cpu"}).detect_all(image, outputs);
}

std::int64_t count_in(const ImageView& image, const std::string& options) {
  return detect("objects " + options, image, MapKind::regions).region_count;
}

TEST(Objects, BrightOrDarkTouchingOrCutEachGetsALabel) {
  for (const auto& [contrast, options] : {std::pair{110, ""}, {-110, ""}, {110, "no-ants=true"}}) {
    const Detection found = objects_in(field_of(kDiscs, 96, contrast).view(), options);
    ASSERT_EQ(found.region_count, std::ssize(kDiscs)) << contrast << options;
    std::set<u32> labels;
    for (const Disc& one : kDiscs) {
      const u32 label = found.labels.at(static_cast<std::size_t>(one.y * 96 + one.x));
      labels.insert(label);
      const Region& region = found.regions.at(label - 1);
      EXPECT_EQ(region.border, one.x > 90);
      EXPECT_NEAR(region.diameter, region.border ? 20.6 : one.diameter, 1);
      EXPECT_GT(region.confidence, 0.5F);
    }
    EXPECT_EQ(labels.size(), kDiscs.size());
    EXPECT_EQ(found.labels.front(), 0U);
  }
}

TEST(Objects, TheImagePlacesTheirOutlines) {
  for (const auto& [diameter, options] : {std::pair{10.4, ""}, {61.7, ""}, {61.7, "scale=2"}}) {
    const Detection found = objects_in(disc(80, 39.3, 40.6, diameter, 2).view(), options);
    ASSERT_EQ(found.regions.size(), 1U);
    EXPECT_NEAR(found.regions[0].diameter, diameter, 0.1) << options;
    EXPECT_NEAR(std::hypot(found.regions[0].x - 39.3, found.regions[0].y - 40.6), 0, 0.1) << options;
  }
}

TEST(Objects, ATourMayTakeSeveralRounds) {
  EXPECT_EQ(count_in(disc(128, 63, 64, 110, 2).view(), "tour=16"), 1);
}

TEST(Objects, NoneComesWithoutAnAntThatClosesIt) {
  const Picture<> scene = field_of(kDiscs);
  EXPECT_EQ(count_in(scene.view(), "steps=4"), 0);
  EXPECT_EQ(count_in(scene.view(), "ants=1 steps=256"), 1);
  EXPECT_EQ(count_in(scene.view(), "threshold=1"), 0);
  EXPECT_EQ(count_in(scene.view(), "min-area=60"), std::ssize(kDiscs) - 1);
}

// A start is drawn where no good tour lies, so a few ants get round to more objects.
TEST(Objects, ThePheromoneSendsAntsToThoseNotYetFound) {
  std::vector<Disc> discs;
  for (int row = 0; row < 5; ++row) {
    for (int column = 0; column < 5; ++column) discs.push_back({12 + 18.0 * column, 12 + 18.0 * row, 12});
  }
  const Picture<> scene = field_of(discs);
  std::int64_t gain = 0;
  for (int seed = 1; seed <= 6; ++seed) {
    const std::string options = "ants=1 steps=800 tour=32 seed=" + std::to_string(seed);
    gain += count_in(scene.view(), options) - count_in(scene.view(), options + " alpha=0");
  }
  EXPECT_GE(gain, 6 * 3);
}

TEST(Objects, AnEmptyFieldGivesNothingAndNoAdvice) {
  for (const double noise : {0, 3, 15}) {
    const Picture<> scene = drawn(
        96, 64, [](double x, double /*y*/) { return 100 + x / 5; }, noise);
    const Detection found = objects_in(scene.view());
    EXPECT_EQ(found.region_count, 0) << noise;
    EXPECT_FALSE(is_nearly_blank(Parameters("objects"), found));
  }
}

TEST(Objects, EdgesAndClosedContoursAreTheirRims) {
  const Detection found = objects_in(field_of(kDiscs).view());
  ASSERT_EQ(found.contours.size(), found.regions.size());
  for (std::size_t index = 0; index < found.contours.size(); ++index) {
    EXPECT_TRUE(found.contours[index].closed);
    EXPECT_NEAR(found.contours[index].area, found.regions[index].area, 1e-3);
  }
  EXPECT_EQ(std::ranges::count(found.edges, 255), found.edge_pixels);
  for (std::size_t pixel = 0; pixel < found.edges.size(); ++pixel)
    ASSERT_EQ(found.strength[pixel],
              found.edges[pixel] == 0 ? 0 : found.regions.at(found.labels[pixel] - 1).confidence);
  Result edges;
  static_cast<Summary&>(edges) = static_cast<const Summary&>(found);
  edges.edges = found.edges;
  EXPECT_GE(regions_of(edges), std::ssize(kDiscs) + 1);
}

TEST(Objects, AnObserverSeesLoopsCloseAndChangesNoBit) {
  const Picture<> scene = field_of(kDiscs);
  std::vector<std::int64_t> drawn_pixels;
  const Observer observer = [&](const Snapshot& snapshot) {
    drawn_pixels.push_back(std::ranges::count_if(snapshot.pheromone, [](float value) { return value > 0; }));
  };
  Detector detector(parameters_from("objects ants=8"), {"cpu"});
  EXPECT_EQ(fingerprint(detector.detect(scene.view(), {.observer = observer})),
            fingerprint(detector.detect(scene.view())));
  ASSERT_GE(drawn_pixels.size(), 40U);
  EXPECT_LT(drawn_pixels[1], drawn_pixels[3]);
  EXPECT_LT(4 * drawn_pixels[1], drawn_pixels.back());
}

TEST(Objects, ATallNarrowImageHasThemWhereTheyAre) {
  const auto grey = [](double x, double y) { return std::hypot(x - 9, y - 3000) < 6 ? 200 : 40; };
  const Detection found = objects_in(drawn(20, 4096, grey).view(), "ants=32 steps=64");
  ASSERT_EQ(found.regions.size(), 1U);
  EXPECT_NEAR(std::hypot(found.regions[0].x - 9, found.regions[0].y - 3000), 0, 0.1);
}

TEST(Objects, WhatDoesNotApplyIsRefused) {
  const Picture<> scene = busy_scene(20, 20);
  const auto error_of = [&](const std::string& parameters, const DetectOptions& options = {}) -> std::string {
    try {
      std::ignore = Detector(parameters_from(parameters), {"cpu"}).detect(scene.view(), options);
    } catch (const ParameterError& error) {
      return error.what();
    }
    return "";
  };
  EXPECT_EQ(error_of("objects gap=2"), "gap: not used by preset objects unless heuristic is not objects");
  EXPECT_TRUE(error_of("objects", {.heuristic_map = scene.view()}).starts_with("heuristic-map: "));
  EXPECT_TRUE(error_of("objects ants=65536 steps=32768").starts_with("steps: times 65536 ants"));
  const std::string weights = " weights=" ACO_EDGES_SOURCE_DIR "/src/network/";
  EXPECT_TRUE(
      error_of("objects" + weights + "deep.weights").ends_with("for the preset deep, not for objects"));
  EXPECT_TRUE(
      error_of("deep" + weights + "objects.weights").ends_with("for the preset objects, not for deep"));
  EXPECT_EQ(error_of("objects" + weights + "objects.weights"), "");
}

TEST(Objects, HaveTheSameBitsInAnyVectorCodeThreadsAndBatch) {
  const std::array scenes{busy_scene(70, 50), busy_scene(1, 1), busy_scene(70, 50, 3, 2),
                          busy_scene(3, 40, 1)};
  expect_scalar_bits("objects ants=50", scenes[0]);
  expect_own_bits("objects ants=50", {"cpu", 3}, scenes, {MapKind::regions, MapKind::pheromone});
  expect_own_bits("objects", {"cpu", 5}, std::array{busy_scene(200, 150)}, {MapKind::strength});
}

class ObjectsOnGpu : public Gpu {};

TEST_F(ObjectsOnGpu, GiveTheCpusBits) {
  for (const auto& [width, height] : {std::pair{1, 1}, {33, 7}, {481, 321}, {20, 4100}})
    expect_cpu_bits("objects", busy_scene(width, height).view());
  for (const char* parameters :
       {"objects no-ants=true", "objects ants=1 alpha=0", "objects threshold=0 ants=5000"})
    expect_cpu_bits(parameters, field_of(kDiscs).view());
  std::vector<Picture<>> scenes;
  for (unsigned seed = 0; seed < 40; ++seed) scenes.push_back(busy_scene(120, 90, 3, seed));
  expect_own_bits("objects", {"cuda"}, scenes, {MapKind::regions, MapKind::pheromone});
}

}  // namespace
}  // namespace aco_edges::testing
