// The checks that every way of running a method gives the same bits.
#pragma once

#include <gtest/gtest.h>

#include "support/scenes.hpp"

namespace aco_edges::testing {

// Of a busy_scene().
struct KnownAnswer {
  const char* parameters;
  int width;
  int height;
  int channels;
  MapKind map;
  std::uint64_t fingerprint;
};

void expect_known_answers(const std::string& device, std::span<const KnownAnswer> answers);

// Each map, from each vector instruction set that this CPU has.
void expect_scalar_bits(const std::string& parameters, const Picture<>& scene);

// One detector takes the batch once for each kind of map, and must give what each scene gives alone.
void expect_own_bits(const std::string& parameters, const DeviceOptions& device,
                     std::span<const Picture<>> scenes, std::initializer_list<MapKind> kinds);

class Gpu : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!why_no_gpu().empty()) GTEST_SKIP() << why_no_gpu();
  }

  // Each map and the contours, in three runs: plain launches, the capture of a graph, and its replay.
  static void expect_cpu_bits(const std::string& parameters, const ImageView& image,
                              DetectOptions options = {});
};

}  // namespace aco_edges::testing
