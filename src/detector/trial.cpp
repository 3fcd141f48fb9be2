#include "detector/trial.hpp"

#include "core/area.hpp"

#include <cmath>
#include <numeric>

namespace aco_edges {
namespace {

template <class Visit>
void for_each_cell(const Structure& structure, const Window& window, const Visit& visit) {
  for (int row = std::max(window.top, 0); row < std::min(window.bottom, structure.rows); ++row) {
    for (int column = std::max(window.left, 0); column < std::min(window.right, structure.columns); ++column)
      visit(row * structure.columns + column);
  }
}

// The start of a run of `length` cells round `centre`, within `size`.
int start_round(int centre, int length, int size) {
  return std::clamp(centre - length / 2, 0, std::max(0, size - length));
}

}  // namespace

Window busiest_window(const Structure& structure, double scale) {
  constexpr double kGridSide = 256;
  const int side = std::max(4, static_cast<int>(std::lround(kGridSide * scale / structure.cell_side)));
  // Only the middle half counts, so that a lone object is not cut by the window's border.
  const int tile = side / 2;
  const int tiles_in_row = structure.columns / tile + 1;
  std::vector<int> counts(static_cast<std::size_t>(tiles_in_row) * (structure.rows / tile + 1));
  for_each_cell(structure, {0, 0, structure.columns, structure.rows}, [&](int cell) {
    counts[cell / structure.columns / tile * tiles_in_row + cell % structure.columns / tile] +=
        structure.marked[cell];
  });
  const auto best = static_cast<int>(std::ranges::max_element(counts) - counts.begin());
  const int left = start_round(best % tiles_in_row * tile + tile / 2, side, structure.columns);
  const int top = start_round(best / tiles_in_row * tile + tile / 2, side, structure.rows);
  return {left, top, std::min(left + side, structure.columns), std::min(top + side, structure.rows)};
}

Extent colours_in(const Structure& structure, const Window& window) {
  Extent extent;
  for_each_cell(structure, window, [&](int cell) { extent.include(structure.colours[cell]); });
  return extent;
}

Trial try_parameters(const ImageView& image, const Structure& structure, const Window& window,
                     const Parameters& parameters) {
  const int side = structure.cell_side;
  const int left = window.left * side;
  const int top = window.top * side;
  const ImageView crop = cropped(image, {left, top, window.right * side - left, window.bottom * side - top});
  const Result result = Detector(parameters, {.device = "cpu", .threads = 1}).detect(crop);
  if (result.edge_pixels == 0) return {};

  // A blurred edge, or the flank of a line, also marks the cells beside it.
  const int reach = side / 2;
  std::vector<std::uint8_t> reached(structure.marked.size());
  std::int64_t on_structure = 0;
  for (int pixel = 0; pixel < std::ssize(result.edges); ++pixel) {
    if (result.edges[pixel] == 0) continue;
    const int x = left + pixel % crop.width;
    const int y = top + pixel / crop.width;
    bool is_on_structure = false;
    const Window near{(x - reach - 1) / side, (y - reach - 1) / side, (x + reach) / side + 1,
                      (y + reach) / side + 1};
    for_each_cell(structure, near, [&](int cell) {
      reached[cell] = 1;
      is_on_structure = is_on_structure || structure.varied[cell] != 0;
    });
    on_structure += is_on_structure ? 1 : 0;
  }
  double marked = 0;
  double found = 0;
  for_each_cell(structure, window, [&](int cell) {
    marked += structure.marked[cell];
    found += structure.marked[cell] * reached[cell];
  });
  const double all_marked = std::accumulate(structure.marked.begin(), structure.marked.end(), 0.0);
  return {found / marked, static_cast<double>(on_structure) / static_cast<double>(result.edge_pixels),
          static_cast<double>(on_structure) * all_marked / marked};
}

ImageView crop_round(const ImageView& image, int x, int y, int side) {
  return cropped(image, {start_round(x, side, image.width), start_round(y, side, image.height), side, side});
}

Pieces count_pieces(const ImageView& image, const Parameters& parameters) {
  const std::vector<Contour> contours = Detector(parameters, {.device = "cpu", .threads = 1}).contours(image);
  Pieces pieces{contours.size()};
  for (const Contour& contour : contours) pieces.length += contour.length;
  return pieces;
}

}  // namespace aco_edges
