#include "objects/rims.hpp"

#include <algorithm>
#include <atomic>

namespace aco_edges::objects {
namespace {

// visit(x, whether that pixel has a lower label beside it). Beyond the image is ground.
template <class Visit>
void for_each_in_row(const Plane<u32>& labels, int y, const Visit& visit) {
  const u32* row = &labels(0, y);
  const int last = labels.width - 1;
  if (y == 0 || y == labels.height - 1 || last == 0) {
    for (int x = 0; x <= last; ++x) visit(x, row[x] != 0);
    return;
  }
  const u32* above = &labels(0, y - 1);
  const u32* below = &labels(0, y + 1);
  visit(0, row[0] != 0);
  for (int x = 1; x < last; ++x)
    visit(x, (row[x - 1] < row[x]) | (row[x + 1] < row[x]) | (above[x] < row[x]) | (below[x] < row[x]));
  visit(last, row[last] != 0);
}

}  // namespace

i64 draw_rims(const Plane<u32>& labels, std::span<const float> confidences, const Maps& maps,
              ThreadPool& pool) {
  const int rows = divide_up(30'000, labels.width);
  std::atomic<i64> count = 0;
  pool.run(divide_up(labels.height, rows), [&](int band, int /*thread*/) {
    int own = 0;
    for (int y = band * rows; y < std::min((band + 1) * rows, labels.height); ++y) {
      for_each_in_row(labels, y, [&](int /*x*/, bool is_rim) { own += static_cast<int>(is_rim); });
      if (maps.edges == nullptr && maps.strength == nullptr) continue;
      for_each_in_row(labels, y, [&, first = i64{y} * labels.width](int x, bool is_rim) {
        if (is_rim && maps.edges != nullptr) maps.edges[first + x] = 255;
        if (is_rim && maps.strength != nullptr) maps.strength[first + x] = confidences[labels(x, y) - 1];
      });
    }
    count += own;
  });
  return count;
}

std::vector<Contour> rims_of(std::span<const Region> objects) {
  std::vector<Contour> contours;
  for (const Region& object : objects) {
    const auto node = static_cast<int>(contours.size());
    Contour& contour = contours.emplace_back(Contour{.points = {}, .closed = true, .from = node, .to = node});
    for (const Region::Point& point : object.outline)
      contour.points.push_back({point.x, point.y, object.confidence});
  }
  return contours;
}

}  // namespace aco_edges::objects
