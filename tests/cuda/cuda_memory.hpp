// Memory that a host program gets from CUDA.
#pragma once

#include <cuda_runtime_api.h>
#include <gtest/gtest.h>

#include <memory>
#include <span>

namespace aco_edges::testing {

using CudaMemory = std::unique_ptr<void, cudaError_t (*)(void*)>;

inline CudaMemory device_copy(std::span<const std::uint8_t> bytes) {
  void* memory = nullptr;
  EXPECT_EQ(cudaMalloc(&memory, bytes.size()), cudaSuccess);
  EXPECT_EQ(cudaMemcpy(memory, bytes.data(), bytes.size(), cudaMemcpyHostToDevice), cudaSuccess);
  return {memory, cudaFree};
}

inline CudaMemory pinned_copy(std::span<const std::uint8_t> bytes) {
  void* memory = nullptr;
  EXPECT_EQ(cudaMallocHost(&memory, bytes.size()), cudaSuccess);
  std::copy(bytes.begin(), bytes.end(), static_cast<std::uint8_t*>(memory));
  return {memory, cudaFreeHost};
}

}  // namespace aco_edges::testing
