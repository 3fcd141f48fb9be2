#include "python/tiles.hpp"

#include <nanobind/stl/array.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <cstring>

#include "core/maps.hpp"
#include "detector/parts.hpp"
#include "python/arrays.hpp"
#include "python/shared_detector.hpp"
#include "tiles/sample.hpp"

namespace aco_edges::python {
namespace {

namespace nb = nanobind;
using Box = std::array<int, 4>;  // Left, top, right and bottom.

Box box_of(const Area& area) { return {area.left, area.top, area.right(), area.bottom()}; }

Sample sample_for(const SharedDetector& self, int width, int height) {
  return {width, height, size_tiles(self.parameters(), 1, {}).scale};
}

// Each tile's core and window, and whether the tiles depend on each other.
auto plan_tiles(const SharedDetector& self, int width, int height, int side, MapKind kind) {
  const TileSize size = size_tiles(self.parameters(), side, only(kind));
  const Tiling tiling{{0, 0, width, height}, size.side, size.margin};
  std::vector<std::pair<Box, Box>> tiles(tiling.count());
  for (int tile = 0; tile < tiling.count(); ++tile)
    tiles[tile] = {box_of(tiling.core(tile)), box_of(tiling.window(tile))};
  return std::pair{tiles, size.needs_labels};
}

std::vector<Box> sample_blocks(const SharedDetector& self, int width, int height) {
  const Tiling blocks = sample_for(self, width, height).blocks();
  std::vector<Box> boxes(blocks.count());
  for (int block = 0; block < blocks.count(); ++block) boxes[block] = box_of(blocks.core(block));
  return boxes;
}

auto patches_in(const SharedDetector& self, int width, int height, int block, const Array& pixels,
                const Layout& layout) {
  const ImageView view = view_of(pixels, layout);
  const nb::gil_scoped_release unlocked;
  std::vector<std::tuple<int, double, Box>> found;
  for (const Patch& patch : sample_for(self, width, height).patches_in(block, view))
    found.emplace_back(patch.place, patch.merit, box_of(patch.area));
  return found;
}

nb::bytes measure_sample(const SharedDetector& self, const std::vector<Array>& patches,
                         const Layout& layout) {
  std::vector<ImageView> views(patches.size());
  std::ranges::transform(patches, views.begin(), [&](const Array& patch) { return view_of(patch, layout); });
  Measures measures{};
  {
    const nb::gil_scoped_release unlocked;
    measures = measure_patches(self.parameters(), views, self.device());
  }
  return nb::bytes(&measures, sizeof measures);
}

NumpyArray map_of_window(const SharedDetector& self, int width, int height, const nb::bytes& measures,
                         const Array& pixels, const Layout& layout, MapKind kind) {
  WholeImage whole{width, height};
  if (measures.size() != sizeof whole.measures)
    throw std::invalid_argument("the workers' versions of aco_edges differ");
  std::memcpy(&whole.measures, measures.c_str(), measures.size());
  const ImageView view = view_of(pixels, layout);
  Detection found;
  {
    const nb::gil_scoped_release unlocked;
    found = detect_window(self.parameters(), whole, view, only(kind), self.device());
  }
  NumpyArray values;
  with_map(kind,
           [&](const auto& map) { values = to_numpy(std::move(found.*map.in_detection), found.width); });
  return values;
}

}  // namespace

void define_tiles(nb::module_& module) {
  module.def("plan_tiles", plan_tiles);
  module.def("sample_blocks", sample_blocks);
  module.def("patches_in", patches_in);
  module.def("measure_sample", measure_sample);
  module.def("map_of_window", map_of_window);
}

}  // namespace aco_edges::python
