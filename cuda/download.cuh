// Holds a batch's results on the device, and brings them to the caller.
#pragma once

#include "core/thread_pool.hpp"
#include "cuda/launcher.cuh"
#include "method/backend.hpp"

namespace aco_edges::cuda {

// Call the members in their order here, once for each batch.
class Download {
 public:
  Download(cudaStream_t stream, ThreadPool& pool) : stream_(stream), pool_(pool) {}

  // Makes room, for `vertex_room` vertices in each image. Returns whether any memory moved.
  bool prepare(const Batch& batch, std::size_t vertex_room);

  // Tells the request where its results go.
  void direct(Request& request) const;

  // A detection's last kernel. It writes what is small straight into host memory, which is sooner there
  // than a copy, and knows the number of vertices, which the host does not.
  void launch_delivery(Launcher& launcher) const;

  // The maps that the kernel leaves.
  void enqueue_copies(const Batch& batch);

  // Once the stream has finished: the vertices that the busiest image would need room for.
  [[nodiscard]] std::size_t most_vertices() const;

  // Fills in the jobs.
  void deliver(const Batch& batch) const;

 private:
  void deliver_edges(std::span<Job> jobs) const;
  void deliver_staged(std::span<Job> jobs) const;

  // Calls visit(member of Maps, bytes of one image) for each map that travels as it is, and not as bits.
  template <class Visit>
  void for_each_whole_map(const Visit& visit) const;

  // Where a map on the device lies in the pinned copy.
  [[nodiscard]] char* staged(const void* on_device) const;

  // Memory on the device, and pinned memory of the same layout.
  struct Mirror {
    DeviceBlock device;
    PinnedBlock host;
  };

  cudaStream_t stream_;
  ThreadPool& pool_;
  Mirror summary_;  // The tallies, then the edges as bits.
  Mirror vertices_;
  Mirror maps_;  // The edges are among them only for a caller on the device.
  Maps on_device_;
  int images_ = 0;
  std::size_t pixels_ = 0;
  std::size_t tally_bytes_ = 0;
  std::size_t word_bytes_ = 0;
  std::size_t map_bytes_ = 0;
  std::size_t vertex_room_ = 0;
  bool stages_maps_ = false;
};

}  // namespace aco_edges::cuda
