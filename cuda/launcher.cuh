// Where kernels go, one after another: onto a stream, or into a graph.
#pragma once

#include "core/thread_pool.hpp"
#include "cuda/runtime.cuh"

namespace aco_edges::cuda {

struct LaunchShape {
  dim3 grid;
  dim3 block;
  std::size_t shared_bytes = 0;
  bool is_one_cluster = false;  // Along x.
};

// A graph is built node by node. Capturing a stream would fail, and make the other thread fail too, whenever
// a thread of the host program synchronised the device meanwhile.
class Launcher {
 public:
  // With `overlaps`, each kernel may start early, and must await the one before it. Each launch onto
  // the stream passes the checkpoint of `pool`.
  Launcher(cudaStream_t stream, bool overlaps, const ThreadPool* pool = nullptr)
      : stream_(stream), overlaps_(overlaps), pool_(pool) {}
  static Launcher for_graph(bool overlaps);

  template <class... Parameters>
  void launch(void (*kernel)(Parameters...), const LaunchShape& shape,
              std::type_identity_t<Parameters>... arguments) {
    void* addresses[] = {&arguments...};
    launch_untyped(reinterpret_cast<void*>(kernel), shape, addresses);
  }

  // In a graph: the event happens between the kernels before and those after.
  void record(cudaEvent_t event);

  [[nodiscard]] GraphExec instantiate() const;

 private:
  void launch_untyped(void* kernel, const LaunchShape& shape, void** arguments);
  void append(cudaGraphNode_t node, bool is_kernel);

  cudaStream_t stream_;
  bool overlaps_;
  const ThreadPool* pool_;
  Graph graph_;
  cudaGraphNode_t last_ = nullptr;
  bool last_is_kernel_ = false;
};

}  // namespace aco_edges::cuda
