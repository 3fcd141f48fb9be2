#include "objects/choice.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "regions/cell.hpp"

namespace aco_edges::objects {
namespace {

// Where an outline crosses each row of pixel centres. The crossings of a row pair up into runs of pixels.
class Crossings {
 public:
  Crossings(int grid_width, int grid_height, const Plane<u32>& cells)
      : cells_(cells),
        across_(static_cast<float>(cells.width) / static_cast<float>(grid_width)),
        down_(static_cast<float>(cells.height) / static_cast<float>(grid_height)) {}

  void find(std::span<const Vertex> points) {
    const auto first_from = [](float place, int size) { return clamped(-floor_of(-place), 0, size); };
    keys_.clear();
    const Vertex* before = &points.back();
    for (const Vertex& point : points) {
      const float x = (before->x + 0.5F) * across_ - 0.5F;
      const float y = (before->y + 0.5F) * down_ - 0.5F;
      const float end_y = (point.y + 0.5F) * down_ - 0.5F;
      const int end = first_from(larger(y, end_y), cells_.height);
      for (int row = first_from(smaller(y, end_y), cells_.height); row < end; ++row) {
        const float place = x + (point.x - before->x) * across_ * (static_cast<float>(row) - y) / (end_y - y);
        keys_.push_back(static_cast<u64>(row) << 32 | static_cast<u32>(first_from(place, cells_.width)));
      }
      before = &point;
    }
    std::ranges::sort(keys_);
  }

  template <class Visit>
  void for_each_run(const Visit& visit) const {
    for (std::size_t at = 0; at < keys_.size(); at += 2) {
      u32* row = &cells_(0, static_cast<int>(keys_[at] >> 32));
      visit(std::span(row + static_cast<u32>(keys_[at]), row + static_cast<u32>(keys_[at + 1])));
    }
  }

 private:
  Plane<u32> cells_;
  float across_;
  float down_;
  std::vector<u64> keys_;  // The row, and the first column beyond the crossing.
};

}  // namespace

std::vector<Outline> outlines_in(std::span<const Vertex> vertices) {
  std::vector<Outline> outlines;
  while (!vertices.empty()) {
    const Vertex& first = vertices.front();
    outlines.push_back({vertices.first(first.links[0]), first.strength, first.links[1]});
    vertices = vertices.subspan(first.links[0]);
  }
  std::ranges::sort(outlines, std::greater{},
                    [](const Outline& one) { return std::tuple(one.score, one.tour); });
  return outlines;
}

void paint_outlines(std::span<const Outline> outlines, int grid_width, int grid_height,
                    const Plane<u32>& cells) {
  constexpr float kMostTaken = 0.35F;
  Crossings crossings(grid_width, grid_height, cells);
  u32 painted = 0;
  for (const Outline& outline : outlines) {
    crossings.find(outline.points);
    i64 area = 0;
    i64 free = 0;
    crossings.for_each_run([&](std::span<u32> run) {
      area += std::ssize(run);
      free += std::ranges::count(run, cell::kGround);
    });
    if (static_cast<float>(area - free) >= kMostTaken * static_cast<float>(area)) continue;
    const u32 own = cell::of(painted++, 1 - outline.score);
    crossings.for_each_run([&](std::span<u32> run) {
      for (u32& pixel : run) pixel = pixel == cell::kGround ? own : pixel;
    });
  }
}

}  // namespace aco_edges::objects
