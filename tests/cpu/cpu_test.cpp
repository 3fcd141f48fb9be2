#include <gtest/gtest.h>

#include <atomic>

#include "core/thread_pool.hpp"
#include "support/same_bits.hpp"

namespace aco_edges::testing {
namespace {

TEST(Simd, EveryPathGivesTheScalarBits) {
  for (const char* parameters :
       {"photo ants=131 steps=70", "fine ants=70 steps=70 scale=1.5", "classic ants=70 steps=20"}) {
    for (const auto& [width, height] : {std::pair{1, 1}, {5, 3}, {17, 40}, {67, 33}, {203, 31}}) {
      expect_scalar_bits(parameters, busy_scene(width, height, width % 4 == 1 ? 1 : 3));
    }
  }
}

TEST(Threads, DoNotChangeTheBits) {
  const Picture<> scene = busy_scene(411, 307);
  for (const char* parameters : {"photo steps=96", "fine steps=48", "photo steps=64 scale=1.7"}) {
    for (const MapKind kind : {MapKind::edges, MapKind::strength}) {
      const std::uint64_t expected = fingerprint(detect(parameters, scene.view(), kind));
      for (const int threads : {2, 7}) {
        Detector detector(parameters_from(parameters), {"cpu", threads});
        EXPECT_EQ(fingerprint(detector.detect(scene.view(), {.map = kind})), expected)
            << parameters << threads;
      }
    }
  }
}

TEST(Threads, ABatchGivesEachImagesOwnBits) {
  std::vector<Picture<>> scenes;
  for (unsigned seed = 0; seed < 11; ++seed)
    scenes.push_back(busy_scene(seed % 3 == 0 ? 50 : 80, 60, 3, seed));
  expect_own_bits("photo steps=64", {"cpu", 3}, scenes, {MapKind::edges});
}

TEST(Threads, APoolRunsEachTaskOnceAndPassesOnAFailure) {
  ThreadPool pool(4);
  for (int tasks = 0; tasks < 200; ++tasks) {
    std::vector<int> runs(tasks);
    pool.run(tasks, [&](int task, int /*thread*/) { ++runs[task]; });
    ASSERT_EQ(runs, std::vector<int>(tasks, 1));
  }
  EXPECT_THROW(
      pool.run(9, [](int task, int /*thread*/) { task == 5 ? throw std::range_error("five") : void(); }),
      std::range_error);
  std::atomic<int> afterwards = 0;
  pool.run(9, [&](int /*task*/, int /*thread*/) { ++afterwards; });
  EXPECT_EQ(afterwards, 9);
}

}  // namespace
}  // namespace aco_edges::testing
