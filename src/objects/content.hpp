// What a tour encloses, without a look at its inside. By Green's theorem, the sum over an area is the sum of
// whole columns along its outline: those down to its bottom, less those down to its top.
#pragma once

#include "core/executor.hpp"
#include "objects/field.hpp"

namespace aco_edges::objects {

// Sums over pixels. They may wrap round, as only their differences count.
struct alignas(16) Content {
  u32 inside;
  u32 core;
  u32 parting;  // Within objects, where it tells of a border between two.
  u32 valley;   // How far `core` lies below that on both sides, which tells of one too.

  ACO_RULE void add(const Content& other, u32 sign = 1) {
    inside += sign * other.inside;
    core += sign * other.core;
    parting += sign * other.parting;
    valley += sign * other.valley;
  }
};

struct WeighPixels {
  Field field;
  Plane<Content> out;

  ACO_RULE void operator()(int x, int y) const {
    const Clue clue = field(x, y);
    Content& content = out(x, y);
    content.inside = clue.inside();
    content.core = clue.core();
    content.parting = field.parting(x, y) * squared(clue.inside()) >> 14;
    const auto core = [&](int dx, int dy)
                          ACO_INLINE { return Clue{field.clues.near(x + dx, y + dy)}.core(); };
    const auto depth = [&](int dx, int dy) ACO_INLINE { return smaller(core(dx, dy), core(-dx, -dy)); };
    content.valley = larger(
        larger(larger(depth(3, 0), depth(0, 3)), larger(depth(2, 2), depth(2, -2))) - clue.core() - 4, 0);
  }
};

// An item is a strip of columns: one for a GPU's thread, and enough to fill cache lines on a CPU.
template <int kStrip>
struct AddUpColumns {
  Plane<Content> sums;

  ACO_RULE void operator()(int strip, int /*row*/ = 0) const {
    constexpr int kGroup = kStrip == 1 ? 8 : 1;
    const int columns = smaller(kStrip, sums.width - strip * kStrip);
    Content above[kStrip] = {};
    for (int top = 0; top < sums.height; top += kGroup) {
      for (int column = 0; column < columns; ++column) {
        const int x = strip * kStrip + column;
        // All loads come first, so that a GPU waits for them once.
        Content pixels[kGroup];
        ACO_UNROLL
        for (int row = 0; row < kGroup; ++row) pixels[row] = sums(x, smaller(top + row, sums.height - 1));
        ACO_UNROLL
        for (int row = 0; row < kGroup; ++row) {
          above[column].add(pixels[row]);
          if (top + row < sums.height) sums(x, top + row) = above[column];
        }
      }
    }
  }
};

// Each pixel holds the sum of its column down to itself.
template <Executor E>
Plane<Content> column_sums(E& executor, const Field& field) {
  constexpr int kStrip = RunsOnGpu<E> ? 1 : 256;
  const auto sums = executor.template plane_like<Content>(field.clues);
  for_plane(executor, sums, WeighPixels{field, sums});
  executor.for_each_item(divide_up(sums.width, kStrip), AddUpColumns<kStrip>{sums});
  return sums;
}

// What the line from `from` to `to` adds to the content of a clockwise tour.
ACO_RULE Content content_under(const Plane<Content>& sums, Pixel from, Pixel to) {
  const bool is_top = from.x < to.x;
  const Pixel left = is_top ? from : to;
  const Pixel right = is_top ? to : from;
  const float slope = static_cast<float>(right.y - left.y) / static_cast<float>(larger(right.x - left.x, 1));
  Content content{};
  for (int x = left.x; x < right.x; ++x)
    content.add(sums(x, left.y + floor_of(slope * static_cast<float>(x - left.x) + 0.5F)), is_top ? ~0U : 1U);
  return content;
}

}  // namespace aco_edges::objects
