#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "heuristic/gradients.hpp"
#include "heuristic/ridges.hpp"

namespace aco_edges {
namespace {

constexpr double kPi = std::numbers::pi;

TEST(Normal, IsTheGradientsAngleInEveryDirection) {
  for (int step = 0; step < 720; ++step) {
    const double angle = step * kPi / 360;
    const Tensor tensor =
        tensor_of({static_cast<float>(std::cos(angle)), static_cast<float>(std::sin(angle))});
    EXPECT_NEAR(std::remainder(normal_of(tensor.cosine, tensor.sine) - angle * 256 / kPi, 256), 0, 0.75)
        << step;
  }
}

TEST(Normal, GivesBackItsDirection) {
  for (int normal = 0; normal < 256; ++normal) {
    EXPECT_NEAR(direction_of(normal).x, std::cos(normal * kPi / 256), 0.001) << normal;
    EXPECT_NEAR(direction_of(normal).y, std::sin(normal * kPi / 256), 0.001) << normal;
  }
}

}  // namespace
}  // namespace aco_edges
