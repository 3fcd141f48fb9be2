// The detector as a guest in a program that uses CUDA itself.
#include <cuda.h>
#include <dlfcn.h>

#include <atomic>
#include <thread>

#include "aco_edges/errors.hpp"
#include "cuda/backend.hpp"
#include "cuda/cuda_memory.hpp"
#include "detector/jobs.hpp"
#include "detector/resolve.hpp"
#include "support/same_bits.hpp"

namespace aco_edges::testing {
namespace {

CUcontext current_context() {
  CUcontext context = nullptr;
  void* const function = dlsym(dlopen("libcuda.so.1", RTLD_LAZY), "cuCtxGetCurrent");
  EXPECT_EQ(reinterpret_cast<decltype(&cuCtxGetCurrent)>(function)(&context), CUDA_SUCCESS);
  return context;
}

class GpuGuest : public Gpu {
 protected:
  // Plain launches, a new graph and its replay, for several shapes.
  void expect_cpu_bits_often(int shapes) const {
    Detector detector({}, {"cuda"});
    for (int shape = 0; shape < shapes; ++shape) {
      const ImageView view{scene.samples.data(), 90 - shape, 70, 3, PixelType::uint8, 270};
      const std::uint64_t expected = fingerprint(detect("photo", view));
      for (int run = 0; run < 3; ++run) ASSERT_EQ(fingerprint(detector.detect(view)), expected);
    }
  }

  const Picture<> scene = busy_scene(90, 70);
};

// A thread that is handed the first GPU's context back has had that context made for it.
TEST_F(GpuGuest, AThreadWithoutAContextIsLeftWithout) {
  const CudaMemory pixels = device_copy(scene.samples);
  std::thread([&] {
    expect_cpu_bits_often(1);
    const ImageView view{
        .data = pixels.get(), .width = 90, .height = 70, .channels = 3, .memory = Memory::device};
    EXPECT_GT(Detector().detect_all(view, {.edges = true}).edge_pixels, 0);
    EXPECT_NE(cuda::allocate(0, 1), nullptr);
    EXPECT_EQ(current_context(), nullptr);
  }).join();
}

TEST_F(GpuGuest, AnotherThreadMaySynchroniseTheDevice) {
  std::atomic<bool> done = false;
  std::thread other([&] {
    cudaError_t status = cudaSuccess;
    while (!done && status == cudaSuccess) status = cudaDeviceSynchronize();
    EXPECT_EQ(status, cudaSuccess);
  });
  EXPECT_NO_THROW(expect_cpu_bits_often(20));
  done = true;
  other.join();
}

TEST_F(GpuGuest, AnotherThreadMayCaptureAGraph) {
  const CudaMemory memory = device_copy(scene.samples);
  Detector detector({}, {"cuda"});
  cudaStream_t stream = nullptr;
  ASSERT_EQ(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), cudaSuccess);
  ASSERT_EQ(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal), cudaSuccess);
  EXPECT_EQ(cudaMemsetAsync(memory.get(), 0, 1, stream), cudaSuccess);
  std::thread([&] {
    for (int run = 0; run < 3; ++run) EXPECT_NO_THROW((void)detector.detect(scene.view()));
  }).join();
  cudaGraph_t graph = nullptr;
  EXPECT_EQ(cudaStreamEndCapture(stream, &graph), cudaSuccess);
  cudaGraphDestroy(graph);
  cudaStreamDestroy(stream);
}

TEST_F(GpuGuest, TheHostsStaleErrorStaysItsOwn) {
  void* memory = nullptr;
  ASSERT_EQ(cudaMalloc(&memory, std::size_t{1} << 60), cudaErrorMemoryAllocation);
  expect_cpu_bits_often(1);
  EXPECT_EQ(cudaGetLastError(), cudaErrorMemoryAllocation);
}

TEST_F(GpuGuest, AHeuristicMapMustLieWhereItClaims) {
  const CudaMemory pixels = device_copy(scene.samples);
  const ImageView image{.data = pixels.get(), .width = 90, .height = 70, .memory = Memory::device};
  ImageView map = image;
  map.data = scene.samples.data();
  EXPECT_THROW((void)Detector().detect_all(image, {.edges = true}, {.heuristic_map = map}), ImageError);
}

TEST_F(GpuGuest, SmallerClustersOrNoneGiveTheSameBits) {
  const std::string parameters = "classic ants=500 steps=40";
  const Result expected = detect(parameters, scene.view(), MapKind::pheromone);
  ThreadPool pool(1);
  for (const int most_cluster_blocks : {0, 1, 2, 7}) {
    const auto backend = cuda::make_backend(0, pool, most_cluster_blocks);
    for (int run = 0; run < 2; ++run) {
      std::vector<float> pheromone(expected.values.size());
      Job job = make_job(scene.view(), std::nullopt);
      job.maps.pheromone = pheromone.data();
      const Batch batch{{&job, 1}, resolve(parameters_from(parameters), scene.width, scene.height)};
      backend->run({&batch, 1});
      EXPECT_EQ(pheromone, expected.values) << most_cluster_blocks;
    }
  }
}

}  // namespace
}  // namespace aco_edges::testing
