// The regions that the detector finds.
#include "regions/partition.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "aco_edges/errors.hpp"
#include "support/drawings.hpp"
#include "support/same_bits.hpp"

namespace aco_edges::testing {
namespace {

Detection partition_of(const std::string& parameters, const ImageView& image, double simplify = 0,
                       const DetectOptions& options = {}) {
  return Detector(parameters_from(parameters), {"cpu", 2})
      .detect_all(image, {.simplify = simplify, .labels = true, .regions = true}, options);
}

std::vector<int> pixel_counts(const Detection& found) {
  std::vector<int> counts(found.region_count + 1);
  for (const u32 label : found.labels) ++counts.at(label);
  return counts;
}

TEST(Partition, PolygonsCoverAnyImageOnceAndMatchTheirLabels) {
  unsigned seed = 0;
  for (const char* parameters : {"photo", "fine min-area=1", "lines ink=both", "deep", "fine scale=2.5"}) {
    for (const auto& [width, height] : {std::pair{1, 1}, {2, 40}, {40, 1}, {75, 52}}) {
      SCOPED_TRACE(::testing::Message() << parameters << ", " << width << "x" << height);
      const Picture<> scene = busy_scene(width, height, 3, ++seed);
      const Detection found = partition_of(parameters, scene.view());
      test::expect_partition(found.regions, width, height);
      test::expect_partition(partition_of(parameters, scene.view(), 3).regions, width, height);
      const std::vector<int> counts = pixel_counts(found);
      ASSERT_EQ(found.regions.size() + 1, counts.size());
      EXPECT_EQ(counts[0], 0);
      for (std::size_t index = 0; index < found.regions.size(); ++index)
        EXPECT_NEAR(found.regions[index].area, counts[index + 1], found.regions[index].perimeter / 2);
    }
  }
}

TEST(Partition, EachThresholdOnlyJoinsTheRegionsOfALowerOne) {
  const Picture<> scene = busy_scene(160, 120);
  const Detection finest = partition_of("fine threshold=0.01", scene.view());
  Detection fine = finest;
  for (const char* threshold : {"0.1", "0.3", "0.5", "0.7", "1"}) {
    Detection coarse = partition_of(std::string("fine threshold=") + threshold, scene.view());
    std::map<u32, u32> parents;
    for (std::size_t pixel = 0; pixel < fine.labels.size(); ++pixel) {
      const u32 parent = parents.emplace(fine.labels[pixel], coarse.labels[pixel]).first->second;
      ASSERT_EQ(parent, coarse.labels[pixel]) << threshold;
    }
    fine = std::move(coarse);
  }
  EXPECT_LT(4 * fine.region_count, finest.region_count);
}

TEST(Partition, NoGapLeaksAndNoSpurParts) {
  const Picture<> ring = drawn(100, 100, [](double x, double y) {
    const bool is_ring = std::abs(std::hypot(x - 50, y - 50) - 30) < 1 && (x < 50 || std::abs(y - 50) > 5);
    const bool is_spur = std::abs(y - 50) < 1 && x > 20 && x < 38;
    return is_ring || is_spur ? 220 : 20;
  });
  for (const Detection& found : {partition_of("lines ink=bright", ring.view()),
                                 partition_of("photo", ring.view(), 0, {.heuristic_map = ring.view()})}) {
    ASSERT_EQ(found.region_count, 2);
    EXPECT_NEAR(found.regions[1].diameter, 60, 0.6);
    EXPECT_EQ(found.regions[0].holes.size(), 1);
  }
}

TEST(Partition, TheImagePlacesTheBorders) {
  const Picture<> scene = disc(160, 80.3, 78.6, 91.4, 2);
  for (const char* parameters : {"fine", "photo", "deep", "photo scale=2"}) {
    const Detection found = partition_of(parameters, scene.view());
    ASSERT_EQ(found.region_count, 2) << parameters;
    const Region& round = found.regions[1];
    EXPECT_NEAR(round.diameter, 91.4, 0.1) << parameters;
    EXPECT_NEAR(round.perimeter, 91.4 * std::numbers::pi, 1.5) << parameters;
    EXPECT_NEAR(round.x, 80.3, 0.05) << parameters;
    EXPECT_FALSE(round.border);
  }
}

TEST(Partition, SmallRegionsJoinANeighbour) {
  const Picture<> scene = busy_scene(160, 120);
  const auto smallest = [&](const std::string& parameters) {
    const std::vector<int> counts = pixel_counts(partition_of(parameters, scene.view()));
    EXPECT_EQ(counts[0], 0);
    return *std::min_element(counts.begin() + 1, counts.end());
  };
  EXPECT_LT(smallest("fine"), 200);
  EXPECT_GE(smallest("fine min-area=200"), 200);
}

TEST(Partition, PixelsWithoutDataBelongToNoRegion) {
  auto scene = converted<float>(busy_scene(60, 50, 1), PixelType::float32, [](int byte) { return byte; });
  for (int y = 10; y < 20; ++y) std::fill_n(&scene.at(25, y), 12, NAN);
  const Detection found = partition_of("fine", scene.view());
  for (std::size_t pixel = 0; pixel < scene.samples.size(); ++pixel)
    ASSERT_EQ(found.labels[pixel] == 0, std::isnan(scene.samples[pixel]));
  for (const Region& region : found.regions) EXPECT_TRUE(std::isfinite(region.mean));
}

// Such an image is worked on lying down.
TEST(Partition, ANarrowImageKeepsItsRowsAndColumns) {
  const Picture<> bands = drawn(6, 4100, [](double /*x*/, double y) { return y < 1000.5 ? 50 : 200; });
  const Detection found = partition_of("fine steps=32", bands.view());
  EXPECT_EQ(pixel_counts(found), (std::vector{0, 6 * 1001, 6 * 3099}));
  EXPECT_NEAR(found.regions.at(0).y, 500, 0.1);
}

TEST(Partition, IsTheSameAtAnyThreadCountAndInABatch) {
  const Picture<> scenes[] = {busy_scene(260, 200), busy_scene(70, 50, 1, 2), busy_scene(260, 200, 3, 3)};
  expect_own_bits("fine steps=48", {"cpu", 3}, scenes, {MapKind::regions});
  Detector threaded(parameters_from("fine steps=48"), {"cpu", 5});
  Detector alone(parameters_from("fine steps=48"), {"cpu", 1});
  EXPECT_EQ(fingerprint(threaded.regions(scenes[0].view())), fingerprint(alone.regions(scenes[0].view())));
}

TEST(Partition, APublishedPresetHasNone) {
  EXPECT_THROW((void)partition_of("classic", busy_scene(20, 20).view()), ParameterError);
}

}  // namespace
}  // namespace aco_edges::testing
