#include "regions/means.hpp"

#include <cmath>

#include "core/sample_types.hpp"

namespace aco_edges {

void take_means(const Plane<u32>& labels, const Source& image, std::vector<Region>& regions) {
  std::vector<double> counts(regions.size());
  with_sample_type(image.type, [&]<class T>(T /*sample*/) {
    for (int y = 0; y < labels.height; ++y) {
      for (int x = 0; x < labels.width; ++x) {
        if (labels(x, y) == 0) continue;
        std::array<double, 3> colour{};
        for (int index = 0; index < 3; ++index)
          colour[index] =
              image.sample<T>(x, y, image.channels < 3 ? 0 : (image.blue_first ? 2 - index : index));
        if (std::is_floating_point_v<T> && !std::isfinite(colour[0] + colour[1] + colour[2])) continue;
        counts[labels(x, y) - 1] += 1;
        for (int index = 0; index < 3; ++index) regions[labels(x, y) - 1].colour[index] += colour[index];
      }
    }
  });
  for (std::size_t index = 0; index < regions.size(); ++index) {
    auto& [red, green, blue] = regions[index].colour;
    for (double* sum : {&red, &green, &blue}) *sum /= std::max(counts[index], 1.0);
    // BT.601, in a form that leaves a grey as it is.
    regions[index].mean = green + 0.299 * (red - green) + 0.114 * (blue - green);
  }
}

}  // namespace aco_edges
