// The contours' pixels as a list of points that name their neighbours, in reading order.
#pragma once

#include "contours/loops.hpp"
#include "contours/placement.hpp"
#include "core/request.hpp"

namespace aco_edges {

// A pixel's place in the list is the number of pixels before it.
struct Ranks {
  static constexpr int kRowsInGroup = 32;
  Mask contours;
  Plane<u32> in_row;  // Before each word.
  Buffer<u32> rows;   // Each row's pixels, and then those before it.

  [[nodiscard]] ACO_RULE int of(Pixel pixel) const {
    const u32 earlier = contours.words(pixel.x >> 5, pixel.y) & ((1U << (pixel.x & 31)) - 1);
    return static_cast<int>(rows[pixel.y] + in_row(pixel.x >> 5, pixel.y)) + count_bits(earlier);
  }
};

struct CountRows {
  Ranks ranks;

  ACO_RULE void operator()(int y) const {
    u32 count = 0;
    ACO_OVERLAP
    for (int word = 0; word < ranks.in_row.width; ++word) {
      ranks.in_row(word, y) = count;
      count += count_bits(ranks.contours.words(word, y));
    }
    ranks.rows[y] = count;
  }
};

struct AddUpRows {
  Buffer<u32> rows;
  Buffer<Tally> tally;

  ACO_RULE void operator()(int /*item*/) const {
    constexpr int kGroup = Ranks::kRowsInGroup;
    u32 sum = 0;
    for (int first = 0; first < rows.size; first += kGroup) {
      // All loads come first, so that a GPU waits for them once.
      u32 counts[kGroup];
      ACO_UNROLL
      for (int row = 0; row < kGroup; ++row) counts[row] = first + row < rows.size ? rows[first + row] : 0;
      ACO_UNROLL
      for (int row = 0; row < kGroup; ++row) {
        if (first + row < rows.size) rows[first + row] = sum;
        sum += counts[row];
      }
    }
    tally->vertices = sum;
  }
};

struct WriteVertices {
  Ranks ranks;
  Plane<Place> places;
  Plane<float> strength;
  Buffer<Vertex> vertices;

  ACO_RULE void operator()(int x, int y) const {
    const int index = ranks.of({x, y});
    if (index >= vertices.size) return;
    const Place place = places(x, y);
    Vertex vertex{place.x, place.y, strength(x, y), place.width, {}};
    u32 neighbours = joined_neighbours(ranks.contours.block(x, y));
    ACO_UNROLL
    for (int& link : vertex.links) {
      link = neighbours == 0 ? Vertex::kNone : ranks.of(in_block({x, y}, lowest_bit(neighbours)));
      neighbours &= neighbours - 1;
    }
    vertices[index] = vertex;
  }
};

// The tally's `vertices` gets the number of pixels.
template <Executor E>
Ranks rank_pixels(E& executor, const Mask& mask, const Buffer<Tally>& tally) {
  const Ranks ranks{mask, executor.template plane_like<u32>(mask.words),
                    executor.template buffer<u32>(mask.height)};
  executor.for_each_item(mask.height, CountRows{ranks});
  executor.for_each_item(1, AddUpRows{ranks.rows, tally});
  return ranks;
}

template <Executor E>
void list_vertices(E& executor, const Request& request, const Mask& contours, const Plane<Place>& places,
                   const Plane<float>& strength) {
  const Ranks ranks = rank_pixels(executor, contours, request.tally);
  executor.for_each_marked(contours, WriteVertices{ranks, places, strength, request.room_for_vertices()});
}

}  // namespace aco_edges
