// Parts of images.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "aco_edges/image.hpp"

namespace aco_edges {

// Empty, if they do not meet.
inline Area overlap(const Area& a, const Area& b) {
  const int left = std::max(a.left, b.left);
  const int top = std::max(a.top, b.top);
  return {left, top, std::max(std::min(a.right(), b.right()) - left, 0),
          std::max(std::min(a.bottom(), b.bottom()) - top, 0)};
}

// The same pixels, counted from the top left one of `frame`.
inline Area within(const Area& frame, const Area& area) {
  return {area.left - frame.left, area.top - frame.top, area.width, area.height};
}

inline ImageView with_strides(ImageView view) {
  const std::ptrdiff_t sample = bytes_per_sample(view.type);
  if (view.channel_stride == 0) view.channel_stride = sample;
  if (view.pixel_stride == 0) view.pixel_stride = sample * view.channels;
  if (view.row_stride == 0) view.row_stride = std::max(view.pixel_stride, -view.pixel_stride) * view.width;
  return view;
}

// As much of the area as the view has. It holds the area's top left pixel.
inline ImageView cropped(ImageView view, const Area& area) {
  view = with_strides(view);
  view.data =
      static_cast<const char*>(view.data) + area.top * view.row_stride + area.left * view.pixel_stride;
  view.width = std::min(area.width, view.width - area.left);
  view.height = std::min(area.height, view.height - area.top);
  return view;
}

// Leaves that part of a map which has `width` columns, unless it is empty.
template <class T>
void crop_map(std::vector<T>& map, int width, const Area& area) {
  if (map.empty() || (area.width == width && map.size() == std::size_t{1} * width * area.height)) return;
  for (std::ptrdiff_t row = 0; row < area.height; ++row) {
    const auto from = map.begin() + (area.top + row) * width + area.left;
    if (const auto to = map.begin() + row * area.width; to != from) std::copy_n(from, area.width, to);
  }
  map.resize(std::size_t{1} * area.width * area.height);
}

}  // namespace aco_edges
