#include "cli/detect/region_pictures.hpp"

#include <algorithm>

#include "io/display.hpp"

namespace aco_edges::cli {

io::Image label_image(const Detection& detection) {
  const bool is_wide = detection.region_count > kMostShortLabels;
  io::Image image(detection.width, detection.height, 1, is_wide ? PixelType::uint32 : PixelType::uint16);
  if (is_wide) {
    std::ranges::copy(detection.labels, image.row<std::uint32_t>(0));
  } else {
    std::ranges::copy(detection.labels, image.row<std::uint16_t>(0));
  }
  return image;
}

std::vector<std::uint8_t> region_borders(const Detection& detection) {
  const std::vector<std::uint32_t>& labels = detection.labels;
  const auto width = static_cast<std::size_t>(detection.width);
  std::vector<std::uint8_t> borders(labels.size());
  for (std::size_t row = 0; row < labels.size(); row += width) {
    for (std::size_t i = row; i < row + width; ++i) {
      const bool differs = (i + 1 < row + width && labels[i + 1] != labels[i]) ||
                           (i + width < labels.size() && labels[i + width] != labels[i]);
      borders[i] = differs ? 255 : 0;
    }
  }
  return borders;
}

std::vector<io::Rgb> mean_colours(const io::Image& image, const Detection& detection) {
  struct Sums {
    std::array<std::int64_t, 3> levels{};
    std::int64_t pixels = 0;
  };
  std::vector<Sums> sums(detection.region_count + 1);
  const io::Image shown = io::to_display_rgb(image);
  const std::uint8_t* sample = shown.row(0);
  for (const std::uint32_t label : detection.labels) {
    for (std::int64_t& sum : sums[label].levels) sum += *sample++;
    ++sums[label].pixels;
  }
  std::vector<io::Rgb> colours(detection.region_count);
  for (std::size_t index = 0; index < colours.size(); ++index) {
    const std::int64_t pixels = std::max<std::int64_t>(sums[index + 1].pixels, 1);
    std::ranges::transform(sums[index + 1].levels, colours[index].begin(), [&](std::int64_t sum) {
      return static_cast<std::uint8_t>((sum + pixels / 2) / pixels);
    });
  }
  return colours;
}

io::Image draw_mean_colours(const io::Image& image, const Detection& detection) {
  const std::vector<io::Rgb> colours = mean_colours(image, detection);
  io::Image picture(detection.width, detection.height, 3);
  std::uint8_t* sample = picture.row(0);
  for (const std::uint32_t label : detection.labels)
    sample = std::ranges::copy(label == 0 ? io::Rgb{} : colours[label - 1], sample).out;
  return picture;
}

}  // namespace aco_edges::cli
