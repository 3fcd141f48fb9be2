// Masks and fields into the request's maps, at the image's size.
#pragma once

#include "core/request.hpp"
#include "heuristic/resizing.hpp"
#include "input/pixels.hpp"

namespace aco_edges {

// Bilinear; at equal sizes it copies. Of a finer grid a pixel gets its highest value, or ridges would be
// lost.
struct ResizeValues {
  Plane<float> in;
  Plane<float> out;

  ACO_RULE void operator()(int x, int y) const {
    if (in.width <= out.width && in.height <= out.height) {
      out(x, y) = interpolated(in, {x, in.width, out.width}, {y, in.height, out.height});
      return;
    }
    const Footprint columns(x, out.width, in.width);
    const Footprint rows(y, out.height, in.height);
    float highest = 0;
    for (int row = rows.first; row <= rows.last; ++row) {
      for (int column = columns.first; column <= columns.last; ++column)
        highest = larger(highest, in(column, row));
    }
    out(x, y) = highest;
  }
};

template <Executor E>
void write_values(E& executor, const Request& request, const Plane<float>& values, float* map) {
  if (map == nullptr) return;
  const auto out = request.as_plane(map);
  executor.for_each_item(out.width, out.height, ResizeValues{values, out});
}

// `T` is float, or the bits of one.
template <class T>
struct WriteMasked {
  Plane<T> values;
  Mask mask;
  Plane<float> out;

  ACO_RULE void operator()(int x, int y) const {
    out(x, y) = mask(x, y) ? bit_cast<float>(values(x, y)) : 0.0F;
  }
};

// An item is a few words of a row. The edges are counted whichever map is asked for.
struct WriteEdgeWords {
  static constexpr int kWords = 4;
  Mask edges;
  Plane<u32> out;  // May be empty.
  Buffer<Tally> tally;
  bool single_threaded;

  ACO_RULE void operator()(int column, int y) const {
    u32 count = 0;
    for (int word = column * kWords; word < smaller((column + 1) * kWords, edges.words.width); ++word) {
      count += count_bits(edges.words(word, y));
      if (out.first_image != nullptr) out(word, y) = edges.words(word, y);
    }
    if (count != 0) add_deposit(tally->edge_pixels, count, single_threaded);
  }
};

// An item is eight pixels.
struct WriteEdgeBytes {
  Mask edges;
  Plane<u8> out;

  ACO_RULE void operator()(int column, int y) const {
    const u64 bits = edges.words(column >> 2, y) >> 8 * (column & 3) & 0xFF;
    const u64 kept = bits * 0x0101010101010101U & 0x8040201008040201U;
    const u64 bytes = ((kept + 0x7F7F7F7F7F7F7F7FU) >> 7 & 0x0101010101010101U) * 0xFF;
    u8* first = &out(8 * column, y);
    if (8 * column + 8 <= out.width) {
      memcpy(first, &bytes, sizeof bytes);
    } else {
      for (int pixel = 0; pixel < out.width - 8 * column; ++pixel)
        first[pixel] = static_cast<u8>(bytes >> 8 * pixel);
    }
  }
};

template <Executor E>
void write_edges(E& executor, const Request& request, const Mask& edges) {
  const int words = edges.words.width;
  executor.for_each_item(divide_up(words, WriteEdgeWords::kWords), edges.height,
                         WriteEdgeWords{edges,
                                        {request.edge_words, words, edges.height, words},
                                        request.tally,
                                        executor.single_threaded()});
  if (request.maps.edges != nullptr)
    executor.for_each_item(divide_up(edges.width, 8), edges.height,
                           WriteEdgeBytes{edges, request.as_plane(request.maps.edges)});
}

}  // namespace aco_edges
