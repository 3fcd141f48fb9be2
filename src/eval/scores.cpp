#include "aco_edges/scores.hpp"

#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "aco_edges/errors.hpp"
#include "core/sample_types.hpp"
#include "eval/comparison.hpp"
#include "eval/region_counts.hpp"

namespace aco_edges {
namespace {

// Returns use(sample_at), where sample_at(x, y) reads the view in its own type.
template <class Use>
auto with_samples(const ImageView& view, const std::string& what, const Use& use) {
  if (view.data == nullptr || view.width < 1 || view.height < 1) throw ImageError(what + " has no pixels");
  if (view.channels != 1) throw ImageError(what + " must have one channel");
  if (view.memory != Memory::host) throw ImageError(what + " must be in host memory to be compared");
  const std::ptrdiff_t pixel_stride =
      view.pixel_stride != 0 ? view.pixel_stride : bytes_per_sample(view.type);
  const std::ptrdiff_t row_stride =
      view.row_stride != 0 ? view.row_stride : std::abs(pixel_stride) * view.width;
  return with_sample_type(view.type, [&](auto zero) {
    return use([&](int x, int y) {
      decltype(zero) sample;
      std::memcpy(&sample, static_cast<const std::byte*>(view.data) + y * row_stride + x * pixel_stride,
                  sizeof sample);
      return sample;
    });
  });
}

eval::EdgeMap to_edge_map(const ImageView& view) {
  return with_samples(view, "an edge map", [&](const auto& sample_at) {
    return eval::EdgeMap::where(view.width, view.height, [&](int x, int y) { return sample_at(x, y) > 0; });
  });
}

eval::Labels to_labels(const ImageView& view) {
  return with_samples(view, "a label image", [&](const auto& sample_at) {
    return eval::Labels(view.width, view.height, [&](int x, int y) {
      const double value = sample_at(x, y);
      return std::isnan(value) ? 0 : value;
    });
  });
}

}  // namespace

Scores compare(const ImageView& found, std::span<const ImageView> references, const CompareOptions& options) {
  std::vector<eval::EdgeMap> maps;
  for (const ImageView& reference : references) maps.push_back(to_edge_map(reference));
  return eval::compare(to_edge_map(found), maps, options).scores;
}

Scores compare(const ImageView& found, const ImageView& reference, const CompareOptions& options) {
  return compare(found, std::span(&reference, 1), options);
}

RegionScores compare_regions(const ImageView& found, std::span<const ImageView> references) {
  std::vector<eval::Labels> annotators;
  for (const ImageView& reference : references) annotators.push_back(to_labels(reference));
  return eval::count_regions(to_labels(found), annotators).scores();
}

}  // namespace aco_edges
