#include "detector/jobs.hpp"

#include "aco_edges/errors.hpp"
#include "core/area.hpp"
#include "core/text.hpp"

namespace aco_edges {
namespace {

std::string size_of(const ImageView& view) { return size_text(view.width, view.height); }

ImageView checked(ImageView view) {
  if (view.width < 1 || view.height < 1) throw ImageError("the image is empty: " + size_of(view));
  if (view.data == nullptr) throw ImageError("the image's data is null");
  if (view.channels < 1 || view.channels > 4) {
    throw ImageError("an image has 1 to 4 channels, not " + std::to_string(view.channels));
  }
  if (std::int64_t{view.width} * view.height > 1 << 30)
    throw ImageError("more than 2^30 pixels: " + size_of(view));
  const std::ptrdiff_t sample = bytes_per_sample(view.type);
  view = with_strides(view);
  const auto address = reinterpret_cast<std::ptrdiff_t>(view.data);
  if ((address | view.row_stride | view.pixel_stride | view.channel_stride) % sample != 0) {
    throw ImageError("the image's address and strides must be multiples of its sample's size");
  }
  return view;
}

}  // namespace

Job make_job(const ImageView& image, const std::optional<ImageView>& heuristic_map) {
  Job job{checked(image)};
  if (!heuristic_map) return job;
  job.heuristic_map = checked(*heuristic_map);
  if (heuristic_map->width != image.width || heuristic_map->height != image.height) {
    throw ImageError("the heuristic map is " + size_of(*heuristic_map) + " but the image is " +
                     size_of(image));
  }
  if (heuristic_map->memory != image.memory)
    throw ImageError("the heuristic map and the image are in different kinds of memory");
  return job;
}

void reserve_maps(Job& job, Detection& detection, const Outputs& outputs) {
  const std::size_t pixels = static_cast<std::size_t>(job.image.width) * job.image.height;
  for_each_map([&](const auto& map) {
    if (!(outputs.*map.is_wanted)) return;
    // A vector that grows within its capacity stays where it is.
    auto& values = detection.*map.in_detection;
    values.reserve(pixels);
    values.resize(1);
    job.maps.*map.address = values.data();
  });
  job.touch_maps = [&detection, pixels] {
    for_each_map([&](const auto& map) {
      auto& values = detection.*map.in_detection;
      if (!values.empty()) values.resize(pixels);
    });
  };
}

Result as_result(Detection&& detection) {
  Result result;
  for_each_map([&](const auto& map) {
    auto& values = detection.*map.in_detection;
    if (!values.empty()) result.*map.in_result = std::move(values);
  });
  static_cast<Summary&>(result) = std::move(static_cast<Summary&>(detection));
  return result;
}

}  // namespace aco_edges
