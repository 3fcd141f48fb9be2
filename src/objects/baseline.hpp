// What the tours have to beat: a watershed on the same field, whose basins the host merges as it does
// regions.
#pragma once

#include "objects/field.hpp"
#include "regions/basins.hpp"

namespace aco_edges::objects {

// High on the ground and between objects. The shares gave the best mean F1; docs/objects.md.
struct WeighBorders {
  Field field;
  Plane<float> weights;

  ACO_RULE void operator()(int x, int y) const {
    constexpr float kCoreShare = 0.35F;
    constexpr float kInsideShare = 0.35F;
    constexpr float kPartingShare = 0.3F;
    const Clue clue = field(x, y);
    weights(x, y) = (kCoreShare * static_cast<float>(Clue::kOne - clue.core()) +
                     kInsideShare * static_cast<float>(Clue::kOne - clue.inside()) +
                     kPartingShare * static_cast<float>(field.parting(x, y))) /
                    Clue::kOne;
  }
};

struct SoftenRelief {
  Plane<float> weights;
  Plane<float> relief;

  ACO_RULE void operator()(int x, int y) const { relief(x, y) = blur3(weights, x, y); }
};

struct ClearGround {
  Field field;
  Plane<u32> cells;

  ACO_RULE void operator()(int x, int y) const {
    constexpr int kLeastInside = 64;
    const Pixel nearest = OnGrid(x, y, cells, field.clues).nearest();
    if (field(nearest.x, nearest.y).inside() < kLeastInside) cells(x, y) = cell::kGround;
  }
};

template <Executor E>
void write_watershed(E& executor, const Field& field, const Plane<u32>& cells) {
  const CopyBasins planes{executor.template plane_like<int>(field.clues),
                          executor.template plane_like<float>(field.clues), cells};
  const auto relief = executor.template plane_like<float>(field.clues);
  for_plane(executor, relief, WeighBorders{field, planes.weights});
  executor.extend(planes.weights);
  for_plane(executor, relief, SoftenRelief{planes.weights, relief});
  executor.extend(relief);
  find_basins(executor, relief, planes.basins);
  write_cells(executor, planes);
  executor.for_each_item(cells.width, cells.height, ClearGround{field, cells});
}

}  // namespace aco_edges::objects
