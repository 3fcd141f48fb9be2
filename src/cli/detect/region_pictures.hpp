// A detection's labels as pixels.
#pragma once

#include <vector>

#include "aco_edges/detector.hpp"
#include "io/image.hpp"
#include "io/write_vectors.hpp"

namespace aco_edges::cli {

inline constexpr std::int64_t kMostShortLabels = 65535;

// Of 16 bits, or of 32 for more than kMostShortLabels.
io::Image label_image(const Detection& detection);

// 255 where a pixel's label differs from the next to the right or below.
std::vector<std::uint8_t> region_borders(const Detection& detection);

// Of each region, as the image is shown.
std::vector<io::Rgb> mean_colours(const io::Image& image, const Detection& detection);

// Each region in its mean colour, on a black ground.
io::Image draw_mean_colours(const io::Image& image, const Detection& detection);

}  // namespace aco_edges::cli
