#include "support/same_bits.hpp"

#include "published/presets.hpp"

namespace aco_edges::testing {
namespace {

// The scalar path also takes the ants in reverse, which shows that their order does not matter.
TEST(Simd, EveryPathGivesTheScalarBits) {
  for (const std::string& method : neighbour_methods()) {
    for (const auto& [width, height] : {std::pair{1, 1}, {5, 3}, {37, 34}}) {
      expect_scalar_bits(method + " ants=67 steps=43", busy_scene(width, height));
    }
  }
}

// Enough ants that a step is shared out, on so few pixels that they meet all the time.
TEST(Threads, DoNotChangeTheBits) {
  const Picture<> scene = busy_scene(70, 70);
  for (const std::string& method : neighbour_methods()) {
    const std::string parameters = method + " ants=6201 steps=9";
    Detector threaded(parameters_from(parameters), {"cpu", 3});
    for (const MapKind kind : {MapKind::edges, MapKind::pheromone}) {
      EXPECT_EQ(fingerprint(threaded.detect(scene.view(), {.map = kind})),
                fingerprint(detect(parameters, scene.view(), kind)))
          << parameters;
    }
  }
}

void expect_own_bits_in_a_batch(const DeviceOptions& device, unsigned images, const std::string& budget) {
  std::vector<Picture<>> scenes;
  for (unsigned seed = 0; seed < images; ++seed)
    scenes.push_back(busy_scene(seed % 5 == 0 ? 31 : 43, 37, 3, seed));
  for (const std::string& method : neighbour_methods())
    expect_own_bits(method + budget, device, scenes, {MapKind::edges, MapKind::pheromone});
}

TEST(Threads, ABatchGivesEachImagesOwnBits) {
  expect_own_bits_in_a_batch({"cpu", 2}, 6, " ants=33 steps=21");
}

TEST_F(Gpu, ABatchGivesEachImagesOwnBits) {
  expect_own_bits_in_a_batch({"cuda"}, 70, " ants=133 steps=81");
  expect_own_bits_in_a_batch({"cuda"}, 4, " ants=5001 steps=13");
}

TEST_F(Gpu, MatchesTheCpuAtAnySize) {
  for (const char* preset : kPublishedPresets) {
    for (const auto& [width, height] : {std::pair{1, 1}, {2, 2}, {96, 1}, {1, 64}, {33, 17}, {321, 481}}) {
      expect_cpu_bits(preset, busy_scene(width, height).view());
    }
    expect_cpu_bits(std::string(preset) + " steps=41", busy_scene(1501, 1003).view());
  }
}

// One cluster holds 2048 ants, and larger colonies take a launch for each half of a step.
TEST_F(Gpu, MatchesTheCpuAtAnyCount) {
  const Picture<> scene = busy_scene(120, 90);
  for (const std::string& method : neighbour_methods()) {
    for (const char* budget : {" ants=1 steps=1", " ants=1001 steps=333", " ants=2048 steps=65",
                               " ants=4097 steps=65", " ants=100000 steps=7", " no-ants=true"}) {
      expect_cpu_bits(method + budget, scene.view());
    }
  }
}

TEST_F(Gpu, MatchesTheCpuOnAGivenHeuristicAndOnAFlatImage) {
  const Picture<> given = busy_scene(60, 50, 1, 2);
  for (const char* preset : kPublishedPresets) {
    expect_cpu_bits(preset, busy_scene(60, 50).view(), {.heuristic_map = given.view()});
    expect_cpu_bits(preset, Picture<>{60, 50}.view());
  }
}

}  // namespace
}  // namespace aco_edges::testing
