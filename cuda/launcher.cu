#include "cuda/launcher.cuh"

namespace aco_edges::cuda {

Launcher Launcher::for_graph(bool overlaps) {
  Launcher launcher(nullptr, overlaps);
  cudaGraph_t graph = nullptr;
  ACO_CHECK(cudaGraphCreate(&graph, 0));
  launcher.graph_.reset(graph);
  return launcher;
}

void Launcher::launch_untyped(void* kernel, const LaunchShape& shape, void** arguments) {
  cudaLaunchAttribute attributes[2]{};
  attributes[0].id = cudaLaunchAttributeProgrammaticStreamSerialization;
  attributes[0].val.programmaticStreamSerializationAllowed = overlaps_ ? 1 : 0;
  attributes[1].id = cudaLaunchAttributeClusterDimension;
  attributes[1].val.clusterDim = {shape.grid.x, 1, 1};
  if (!graph_) {
    if (pool_ != nullptr) pool_->pass_checkpoint();
    const unsigned used = shape.is_one_cluster ? 2 : (overlaps_ ? 1 : 0);
    const cudaLaunchConfig_t config{shape.grid, shape.block, shape.shared_bytes, stream_, attributes, used};
    ACO_CHECK(cudaLaunchKernelExC(&config, kernel, arguments));
    return;
  }
  const cudaKernelNodeParams parameters{
      kernel, shape.grid, shape.block, static_cast<unsigned>(shape.shared_bytes), arguments, nullptr};
  cudaGraphNode_t node = nullptr;
  ACO_CHECK(cudaGraphAddKernelNode(&node, graph_.get(), nullptr, 0, &parameters));
  if (shape.is_one_cluster)
    ACO_CHECK(cudaGraphKernelNodeSetAttribute(node, attributes[1].id, &attributes[1].val));
  append(node, true);
}

void Launcher::record(cudaEvent_t event) {
  cudaGraphNode_t node = nullptr;
  ACO_CHECK(cudaGraphAddEventRecordNode(&node, graph_.get(), nullptr, 0, event));
  append(node, false);
}

void Launcher::append(cudaGraphNode_t node, bool is_kernel) {
  const cudaGraphNode_t before = std::exchange(last_, node);
  [[maybe_unused]] const bool overlaps = std::exchange(last_is_kernel_, is_kernel) && is_kernel && overlaps_;
  if (before == nullptr) return;
#if CUDART_VERSION >= 12030
  const cudaGraphEdgeData early{
      cudaGraphKernelNodePortProgrammatic, 0, cudaGraphDependencyTypeProgrammatic, {}};
  if (overlaps) {
#if CUDART_VERSION >= 13000
    ACO_CHECK(cudaGraphAddDependencies(graph_.get(), &before, &node, &early, 1));
#else
    ACO_CHECK(cudaGraphAddDependencies_v2(graph_.get(), &before, &node, &early, 1));
#endif
    return;
  }
#endif
#if CUDART_VERSION >= 13000
  ACO_CHECK(cudaGraphAddDependencies(graph_.get(), &before, &node, nullptr, 1));
#else
  ACO_CHECK(cudaGraphAddDependencies(graph_.get(), &before, &node, 1));
#endif
}

GraphExec Launcher::instantiate() const {
  cudaGraphExec_t executable = nullptr;
  ACO_CHECK(cudaGraphInstantiate(&executable, graph_.get(), 0));
  return GraphExec(executable);
}

}  // namespace aco_edges::cuda
