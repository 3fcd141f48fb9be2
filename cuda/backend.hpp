// The CUDA back end, without any CUDA header. Whatever finds no usable GPU throws a DeviceError that
// says why.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/thread_pool.hpp"
#include "method/backend.hpp"

namespace aco_edges::cuda {

// `pool` copies pixels to and from pinned memory, and must outlive the back end. A low
// `most_cluster_blocks` stands in for a partition of a GPU.
std::unique_ptr<Backend> make_backend(int gpu, ThreadPool& pool, int most_cluster_blocks = 16);

std::vector<std::string> describe_gpus();

// The GPU whose memory this is, if any's.
std::optional<int> gpu_holding(const void* address);

std::shared_ptr<void> allocate(int gpu, std::size_t bytes);

// For the host's part of a detection, which has waited for the pixels. Returns a view of `samples`.
ImageView copy_to_host(const ImageView& view, std::vector<char>& samples);
void copy_to_device(void* to, const void* from, std::size_t bytes);

// These two never throw. The first is also true where a driver is at fault, so that trying says why.
bool may_have_gpu();
bool is_started();  // Whether a back end has already paid for the CUDA context.

}  // namespace aco_edges::cuda
