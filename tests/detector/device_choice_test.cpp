#include "detector/device_choice.hpp"

#include <gtest/gtest.h>

#include "aco_edges/errors.hpp"
#include "support/scenes.hpp"

namespace aco_edges::testing {
namespace {

std::string refusal(std::optional<int> image, std::optional<int> heuristic_map, std::optional<int> detector) {
  try {
    return "took " + std::to_string(common_gpu(image, heuristic_map, detector));
  } catch (const ImageError& error) {
    return error.what();
  }
}

TEST(DeviceChoice, AJobInDeviceMemoryLiesOnOneGpu) {
  EXPECT_EQ(refusal(1, 1, {}), "took 1");
  EXPECT_EQ(refusal(1, 1, 1), "took 1");
  EXPECT_EQ(refusal(1, 1, 0), "the image is on cuda:1 but the detector is on cuda:0");
  EXPECT_EQ(refusal(0, 1, {}), "the image is on cuda:0 but the heuristic map is on cuda:1");
  EXPECT_EQ(refusal(0, {}, {}), "the heuristic map is not in device memory");
  EXPECT_EQ(refusal({}, {}, {}), "the image is not in device memory");
}

// CTest runs it by name, with old_driver.cpp in the driver's place.
TEST(DISABLED_OldDriver, AutoSaysOnceWhyItTakesTheCpu) {
  const Picture<> scene = busy_scene(120, 90);
  Detector detector({}, {.device = "auto", .threads = 1, .expected_images = 1'000'000});
  const Result result = detector.detect(scene.view());
  EXPECT_EQ(result.device, "cpu");
  EXPECT_TRUE(result.notice.starts_with("no usable GPU: the NVIDIA driver is too old: it knows CUDA 11.4,"))
      << result.notice;
  EXPECT_EQ(detector.detect(scene.view()).notice, "");
  EXPECT_THROW(Detector({}, {"cuda"}), DeviceError);
}

}  // namespace
}  // namespace aco_edges::testing
