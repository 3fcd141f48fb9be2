// The checks that every way of running a method gives the same bits.
#pragma once

#include <gtest/gtest.h>

#include "detector/finishing.hpp"
#include "support/scenes.hpp"

namespace aco_edges::testing {

struct Outcome : Finished {
  Measures measures;
};

// Maps and the count of edges, without a Detector.
Outcome run_on(Backend& backend, const Settings& settings, const ImageView& image, const Outputs& outputs,
               const std::optional<ImageView>& heuristic_map = std::nullopt);

Outcome run_on_cpu(const Settings& settings, const ImageView& image, const Outputs& outputs,
                   const std::optional<ImageView>& heuristic_map = std::nullopt);

struct KnownAnswer;

// On "cpu", the stages' forms for a GPU must give it too.
void expect_known_answer(const std::string& device, const KnownAnswer& answer);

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
