// Every way of running the preset lines gives the same bits.
#include <gtest/gtest.h>

#include "support/same_bits.hpp"
#include "support/strokes.hpp"

namespace aco_edges::testing {
namespace {

Picture<> cracks(int width, int height, unsigned seed = 1) {
  const Stroke crack{{{3, 9}, {40, 31}, {57, 28}, {90, 70}, {170, 85}}, 2.5, 45};
  const Stroke branch{{{57, 28}, {120, 12}}, 6, 30};
  const Stroke scratch{{{10, 80}, {100, 40}}, 3, -40};
  return Drawing{width, height, {crack, branch, scratch}, 140, 9}.paint(seed);
}

std::vector<float> points_on(const DeviceOptions& device, const std::string& parameters) {
  std::vector<float> values;
  for (const Contour& contour :
       Detector(parameters_from(parameters), device).contours(cracks(301, 203).view())) {
    for (const Contour::Point& point : contour.points)
      values.insert(values.end(), {point.x, point.y, point.strength, point.width});
  }
  EXPECT_GT(values.size(), 400U);
  return values;
}

TEST(LinesBits, EveryVectorSetGivesTheScalarOnes) {
  expect_scalar_bits("lines ink=both", cracks(131, 90));
  expect_scalar_bits("lines alpha=0 tour=7 scale=1.5", cracks(130, 91));
  for (const auto& [width, height] : {std::pair{1, 1}, {2, 37}, {37, 2}, {5, 5}})
    expect_scalar_bits("lines ants=33 steps=50", cracks(width, height));
}

TEST(LinesBits, ThreadsAndBatchesChangeNothing) {
  EXPECT_EQ(points_on({"cpu", 1}, "lines"), points_on({"cpu", 5}, "lines"));
  const Picture<> scenes[] = {cracks(131, 90), cracks(131, 90, 2), cracks(64, 77), cracks(131, 90, 3)};
  expect_own_bits("lines", {"cpu", 3}, scenes, {MapKind::edges, MapKind::pheromone});
}

using LinesGpu = Gpu;

TEST_F(LinesGpu, GivesTheCpusBits) {
  for (const char* parameters : {"lines", "lines ink=both alpha=0", "lines scale=2"}) {
    expect_cpu_bits(parameters, cracks(171, 103).view());
    EXPECT_EQ(points_on({"cuda"}, parameters), points_on({"cpu"}, parameters)) << parameters;
  }
  expect_cpu_bits("lines", cracks(3, 2).view());
  const Picture<> scenes[] = {cracks(131, 90), cracks(131, 90, 2), cracks(131, 90, 3)};
  expect_own_bits("lines", {"cuda"}, scenes, {MapKind::edges, MapKind::strength});
}

}  // namespace
}  // namespace aco_edges::testing
