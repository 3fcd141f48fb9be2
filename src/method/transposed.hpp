// A tall, narrow image would be mostly margins, and its rows too short for vector code. So it is done lying
// on its side, and its results are stood up again.
#pragma once

#include "core/request.hpp"
#include "method/settings.hpp"

namespace aco_edges {

inline Source transposed(Source source) {
  std::swap(source.width, source.height);
  std::swap(source.row_stride, source.pixel_stride);
  return source;
}

template <class T>
struct Transpose {
  Plane<T> in;
  Plane<T> out;

  ACO_RULE void operator()(int x, int y) const { out(x, y) = in(y, x); }
};

// The narrow image has at most 32 columns, so a row is one word.
struct TransposeToWords {
  Plane<u8> in;
  Buffer<u32> words;

  ACO_RULE void operator()(int y) const {
    u32 word = 0;
    for (int x = 0; x < in.height; ++x) word |= (in(y, x) & 1U) << x;
    words[y] = word;
  }
};

// run(request, settings) does the detection.
template <Executor E, class Run>
void run_transposed(E& executor, const Request& request, const Settings& settings, const Run& run) {
  Settings turned_settings = settings;
  std::swap(turned_settings.grid_width, turned_settings.grid_height);
  Request turned = request;
  turned.image = transposed(request.image);
  if (request.heuristic_map) turned.heuristic_map = transposed(*request.heuristic_map);
  turned.edge_words = nullptr;
  const i64 pixels = i64{request.image.width} * request.image.height;
  for_each_map([&]<class T>(const MapInfo<T>& map) {
    const bool becomes_words = map.kind == MapKind::edges && request.edge_words != nullptr;
    if (request.maps.*map.address == nullptr && !becomes_words) return;
    T* room = executor.template buffer<T>(pixels).first_image;
    // A dry run has no addresses, and must plan the same maps all the same.
    if (!executor.is_dry_run()) turned.maps.*map.address = room;
  });
  run(turned, turned_settings);

  for_each_map([&]<class T>(const MapInfo<T>& map) {
    if (request.maps.*map.address == nullptr) return;
    executor.for_each_item(
        request.image.width, request.image.height,
        Transpose<T>{turned.as_plane(turned.maps.*map.address), request.as_plane(request.maps.*map.address)});
  });
  if (request.edge_words != nullptr)
    executor.for_each_item(
        request.image.height,
        TransposeToWords{turned.as_plane(turned.maps.edges), {request.edge_words, request.image.height}});
}

}  // namespace aco_edges
