#include <gtest/gtest.h>

#include <limits>

#ifdef ACO_EDGES_HAS_CUDA
#include <cuda_runtime_api.h>
#endif

#include "aco_edges/errors.hpp"
#include "support/same_bits.hpp"

namespace aco_edges::testing {
namespace {

TEST_F(Gpu, MatchesTheCpuAtAnySize) {
  for (const auto& [width, height] :
       {std::pair{1, 1}, {2, 2}, {3, 3}, {96, 1}, {1, 64}, {33, 17}, {321, 481}, {1501, 1003}, {3, 600000}}) {
    for (const char* parameters : {"photo steps=70", "fine steps=40"})
      expect_cpu_bits(parameters, busy_scene(width, height).view());
  }
  // Too wide to be transposed, and with more rows than one launch takes.
  expect_cpu_bits("fine steps=16", busy_scene(33, 530000, 1).view());
}

TEST_F(Gpu, MatchesTheCpuAtAnyCount) {
  for (const char* parameters :
       {"photo ants=1 steps=1", "photo ants=1001 steps=333", "fine ants=100000 steps=17",
        "photo ants=5 steps=9000 tour=1", "photo tour=256 alpha=0", "photo no-ants=true"}) {
    expect_cpu_bits(parameters, busy_scene(120, 90).view());
  }
}

TEST_F(Gpu, MatchesTheCpuOnAnyPixels) {
  const Picture<> bytes = busy_scene(90, 70, 4);
  auto floats =
      converted<float>(busy_scene(90, 70, 1), PixelType::float32, [](int byte) { return byte * 3.7 - 99; });
  std::fill_n(floats.samples.begin(), 1500, std::numeric_limits<float>::quiet_NaN());
  expect_cpu_bits("photo steps=64", bytes.view());
  expect_cpu_bits("fine steps=64", floats.view());
  const Picture<> labels =
      converted<std::uint8_t>(busy_scene(90, 70, 1), PixelType::uint8, [](int byte) { return byte / 43; });
  expect_cpu_bits("photo steps=64", labels.view());
  expect_cpu_bits("photo scale=3.3", busy_scene(700, 500).view());
  expect_cpu_bits(
      "photo steps=64 scale=2.5",
      converted<std::uint16_t>(bytes, PixelType::uint16, [](int byte) { return byte * 200; }).view());
  expect_cpu_bits("photo steps=64",
                  {&bytes.samples.back(), 70, 90, 3, PixelType::uint8, -4, -360, -1, ChannelOrder::bgr});
  expect_cpu_bits("photo steps=64", bytes.view(), {.heuristic_map = floats.view()});
}

TEST_F(Gpu, ABatchGivesEachImagesOwnBits) {
  std::vector<Picture<>> scenes;
  for (unsigned seed = 0; seed < 110; ++seed)
    scenes.push_back(busy_scene(seed % 5 == 0 ? 51 : 83, 61, seed % 7 == 0 ? 1 : 3, seed));
  for (const char* parameters : {"photo steps=64", "fine steps=48 scale=1.5"})
    expect_own_bits(parameters, {"cuda"}, scenes, {MapKind::edges, MapKind::strength, MapKind::edges});
}

#ifdef ACO_EDGES_HAS_CUDA
std::unique_ptr<void, decltype(&cudaFree)> device_memory(std::size_t bytes) {
  void* memory = nullptr;
  EXPECT_EQ(cudaMalloc(&memory, bytes), cudaSuccess);
  return {memory, cudaFree};
}

std::size_t free_device_memory() {
  std::size_t free = 0;
  std::size_t total = 0;
  EXPECT_EQ(cudaMemGetInfo(&free, &total), cudaSuccess);
  return free;
}

TEST_F(Gpu, ReadsAndWritesDeviceMemory) {
  const Picture<> scene = busy_scene(90, 70);
  const Result expected = detect("photo", scene.view());
  const auto pixels = device_memory(scene.samples.size());
  const auto map = device_memory(expected.edges.size());
  ASSERT_EQ(cudaMemcpy(pixels.get(), scene.samples.data(), scene.samples.size(), cudaMemcpyHostToDevice),
            cudaSuccess);
  const ImageView view{
      .data = pixels.get(), .width = 90, .height = 70, .channels = 3, .memory = Memory::device};
  EXPECT_EQ(Detector().detect_into(view, map.get()).edge_pixels, expected.edge_pixels);
  std::vector<std::uint8_t> found(expected.edges.size());
  ASSERT_EQ(cudaMemcpy(found.data(), map.get(), found.size(), cudaMemcpyDeviceToHost), cudaSuccess);
  EXPECT_EQ(found, expected.edges);
  EXPECT_THROW(Detector({}, {"cpu"}).detect_into(view, map.get()), ImageError);
}

TEST_F(Gpu, FindsRegionsOfAnImageInDeviceMemory) {
  const Picture<> scene = busy_scene(90, 70);
  const auto pixels = device_memory(scene.samples.size());
  const auto map = device_memory(sizeof(u32) * 90 * 70);
  ASSERT_EQ(cudaMemcpy(pixels.get(), scene.samples.data(), scene.samples.size(), cudaMemcpyHostToDevice),
            cudaSuccess);
  const ImageView view{
      .data = pixels.get(), .width = 90, .height = 70, .channels = 3, .memory = Memory::device};
  for (const char* preset : {"fine", "objects"}) {
    Detector detector{Parameters(preset)};
    detector.detect_into(view, map.get(), {.map = MapKind::regions});
    std::vector<u32> found(std::size_t{90} * 70);
    ASSERT_EQ(cudaMemcpy(found.data(), map.get(), sizeof(u32) * found.size(), cudaMemcpyDeviceToHost),
              cudaSuccess);
    EXPECT_EQ(found, detect(preset, scene.view(), MapKind::regions).labels);
    EXPECT_EQ(fingerprint(detector.regions(view)),
              fingerprint(Detector(Parameters(preset), {"cpu"}).regions(scene.view())));
  }
}

// These two measure and take the GPU's free memory, so they run only where nothing else uses it.
class DISABLED_WholeGpu : public Gpu {};

TEST_F(DISABLED_WholeGpu, FullMemoryIsAnErrorOrUnderAutoAFallBack) {
  const Picture<> scene = busy_scene(3000, 2000);
  const std::string parameters = "fine steps=16";
  Detector strict(parameters_from(parameters), {"cuda"});
  Detector automatic(parameters_from(parameters));
  auto ballast = device_memory(free_device_memory() - (std::size_t{96} << 20));
  EXPECT_THROW((void)strict.detect(scene.view()), DeviceError);
  const Result rescued = automatic.detect(scene.view());
  EXPECT_EQ(rescued.device, "cpu");
  EXPECT_EQ(rescued.notice, "out of GPU memory; using the CPU");
  ballast.reset();
  EXPECT_EQ(fingerprint(strict.detect(scene.view())), fingerprint(rescued));
}

TEST_F(DISABLED_WholeGpu, TenThousandImagesLeaveItsMemoryFlat) {
  const Picture<> scene = busy_scene(200, 200);
  Detector detector({}, {"cuda"});
  std::size_t early = 0;
  for (int image = 0; image < 10000; ++image) {
    // More sizes than there are graphs kept, each often enough to get one.
    (void)detector.detect({scene.samples.data(), 200 - image / 20 % 100, 200, 3, PixelType::uint8, 600});
    if (image == 2000) early = free_device_memory();
  }
  EXPECT_GE(free_device_memory() + (std::size_t{4} << 20), early);
}
#endif

TEST(NoGpu, NamingOneSaysWhy) {
  try {
    const Detector detector({}, {"cuda:99"});
    FAIL() << "a hundredth GPU was found";
  } catch (const DeviceError& error) {
    EXPECT_TRUE(std::string_view(error.what()).starts_with("no usable GPU: ")) << error.what();
  }
}

}  // namespace
}  // namespace aco_edges::testing
