#include <gtest/gtest.h>

#include <random>

#include "aco_edges/errors.hpp"
#include "support/drawings.hpp"
#include "support/same_bits.hpp"

namespace aco_edges::testing {
namespace {

// One scene under fresh noise.
std::vector<Picture<>> still_frames(int count, int width = 160, int height = 120) {
  std::mt19937 random(5);
  std::vector<Picture<>> frames(count, busy_scene(width, height));
  for (Picture<>& frame : frames) {
    for (std::uint8_t& sample : frame.samples)
      sample = std::clamp<int>(sample + static_cast<int>(random() % 7) - 3, 0, 255);
  }
  return frames;
}

Stream stream_of(const std::string& parameters, const Carry& carry, const std::string& device = "cpu") {
  return {parameters_from(parameters), carry, {device, 2}};
}

double last_flicker(const std::string& parameters, const Carry& carry) {
  Stream stream = stream_of(parameters, carry);
  std::vector<Result> maps;
  for (const Picture<>& frame : still_frames(9)) maps.push_back(stream.detect(frame.view()));
  return changed_share(maps[6], maps[7]) + changed_share(maps[7], maps[8]);
}

TEST(Stream, SteadiesAStillScene) {
  for (const char* parameters : {"photo ants=128", "lines ants=128 threshold=0.02"})
    EXPECT_LT(last_flicker(parameters, {0.8}), 0.6 * last_flicker(parameters, {})) << parameters;
}

TEST(Stream, CarriesThePheromoneByItself) {
  const std::vector<Picture<>> frames = still_frames(2);
  Stream stream = stream_of("photo ants=128", {0, 0.8});
  static_cast<void>(stream.detect(frames[0].view()));
  const Detection second = stream.detect_all(frames[1].view(), {.pheromone = true, .heuristic = true});
  EXPECT_EQ(second.heuristic, detect("photo ants=128", frames[1].view(), MapKind::heuristic).values);
  EXPECT_NE(second.pheromone, detect("photo ants=128", frames[1].view(), MapKind::pheromone).values);
}

TEST(Stream, StartsAfreshAtACutAChangeOfSizeAndARestart) {
  const std::vector<Picture<>> frames = still_frames(2);
  const Picture<> other =
      converted<std::uint8_t>(frames[0], PixelType::uint8, [](int byte) { return (byte + 128) % 256; });
  const Picture<> smaller = busy_scene(150, 120);
  Stream stream = stream_of("photo ants=128", {0.8});
  const auto is_fresh = [&](const Picture<>& frame) {
    return stream.detect(frame.view(), {MapKind::strength}).values ==
           detect("photo ants=128", frame.view(), MapKind::strength).values;
  };
  EXPECT_TRUE(is_fresh(frames[0]));
  EXPECT_FALSE(is_fresh(frames[1]));
  EXPECT_TRUE(is_fresh(other));
  EXPECT_TRUE(is_fresh(smaller));
  EXPECT_TRUE(is_fresh(frames[0]));
  stream.restart();
  EXPECT_TRUE(is_fresh(frames[1]));
}

TEST(Stream, TakesABatchInItsOrder) {
  std::vector<Picture<>> frames = still_frames(5);
  frames[2] = busy_scene(90, 120);
  std::vector<ImageView> views(frames.size());
  std::ranges::transform(frames, views.begin(), &Picture<>::view);
  const std::vector<Result> together = stream_of("fine ants=128", {0.7}).detect_batch(views);
  Stream stream = stream_of("fine ants=128", {0.7});
  for (std::size_t index = 0; index < views.size(); ++index)
    EXPECT_EQ(together[index].edges, stream.detect(views[index]).edges) << index;
}

TEST(Stream, RefusesWhatCannotBeCarried) {
  EXPECT_THROW(stream_of("photo", {1}), ParameterError);
  EXPECT_THROW(stream_of("photo", {0.5, -0.1}), ParameterError);
  EXPECT_THROW(stream_of("classic", {0.5}), ParameterError);
  EXPECT_THROW(stream_of("objects", {0.5}), ParameterError);
}

// At such a threshold the list of vertices overflows, and a frame is run twice.
TEST_F(Gpu, CarriesAsTheCpuDoes) {
  std::vector<Picture<>> frames = still_frames(9, 321, 243);
  frames[5] = busy_scene(400, 300, 3, 7);
  for (const char* parameters :
       {"photo", "lines", "deep scale=2", "fine threshold=0.001 min-length=1", "photo no-ants=true"}) {
    Stream on_cpu = stream_of(parameters, {0.8});
    Stream on_gpu = stream_of(parameters, {0.8}, "cuda");
    for (const Picture<>& frame : frames) {
      const Detection expected = on_cpu.detect_all(frame.view(), kAllOutputs);
      const Detection found = on_gpu.detect_all(frame.view(), kAllOutputs);
      ASSERT_EQ(found.strength, expected.strength) << parameters;
      ASSERT_EQ(fingerprint(found.contours), fingerprint(expected.contours)) << parameters;
    }
  }
}

}  // namespace
}  // namespace aco_edges::testing
