// What one detection reads, and where its results go. All pointers are in the executor's memory.
#pragma once

#include <functional>
#include <optional>

#include "core/executor.hpp"
#include "core/maps.hpp"
#include "core/output.hpp"
#include "core/settings.hpp"
#include "core/source.hpp"

namespace aco_edges {

// Hears the name of each stage once its loops are issued. Benchmarks time the stages by it.
using StageListener = std::function<void(const char* stage)>;

struct Request {
  Source image;
  std::optional<Source> heuristic_map;
  Maps maps;
  // The edges as bits, the leftmost pixel lowest, in rows of whole words; or null. Cheaper to move than
  // bytes.
  u32* edge_words = nullptr;
  // Set if contours are wanted. Called once the loops that count the vertices into the tally are issued.
  // Where the room that it gives is too small, the list is cut short.
  std::function<Buffer<Vertex>()> room_for_vertices;
  Buffer<Tally> tally;
  // Memory for what the frame before has left, and for what this one leaves; heuristic/carrying.hpp.
  void* carried_before = nullptr;
  void* carried_after = nullptr;
  const StageListener* stage_listener = nullptr;

  void end_stage(const Arena& executor, const char* stage) const {
    if (stage_listener != nullptr && !executor.is_dry_run()) (*stage_listener)(stage);
  }

  template <class T>
  [[nodiscard]] Plane<T> as_plane(T* map) const {
    return {map, image.width, image.height, image.width};
  }
};

}  // namespace aco_edges
