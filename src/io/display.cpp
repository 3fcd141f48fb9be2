#include "io/display.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace aco_edges::io {
namespace {

struct Levels {
  double black = 0;
  double white = 255;
};

// The darkest and brightest thousandth are clipped, so that a hot pixel does not blacken the rest.
template <class Sample>
Levels visible_levels(const Image& image, int colours) {
  const std::size_t step = (image.pixel_count() >> 20) | 1;
  std::vector<double> values;
  for (std::size_t pixel = 0; pixel < image.pixel_count(); pixel += step) {
    for (int colour = 0; colour < colours; ++colour) {
      const auto value = static_cast<double>(image.row<Sample>(0)[pixel * image.channels() + colour]);
      if (std::isfinite(value)) values.push_back(value);
    }
  }
  if (values.empty()) return {};
  std::ranges::sort(values);
  const std::size_t clipped = values.size() / 1000;
  const Levels levels{values[clipped], values[values.size() - 1 - clipped]};
  if (levels.white > levels.black) return levels;
  return values.back() > values.front() ? Levels{values.front(), values.back()} : Levels{};
}

double clamp_to_unit(double value) { return value > 0 ? std::min(value, 1.0) : 0; }  // NaN gives 0.

}  // namespace

Image to_display_rgb(const Image& image) {
  Image display(image.width(), image.height(), 3);
  with_sample_type(image.type(), [&]<class Sample>(Sample) {
    const int colours = colour_channels(image);
    const Levels levels = image.type() == PixelType::uint8 || image.view().full_scale == 255
                              ? Levels{}
                              : visible_levels<Sample>(image, colours);
    const Sample* in = image.row<Sample>(0);
    std::uint8_t* out = display.row(0);
    for (std::size_t pixel = 0; pixel < image.pixel_count(); ++pixel, in += image.channels()) {
      const double alpha = has_alpha(image) ? clamp_to_unit(in[colours] / kFullScale<Sample>) : 1;
      for (int colour = 0; colour < 3; ++colour) {
        const double level =
            clamp_to_unit((in[colour % colours] - levels.black) / (levels.white - levels.black));
        *out++ = static_cast<std::uint8_t>(std::lrint(255 * (level * alpha + 1 - alpha)));
      }
    }
  });
  return display;
}

Image to_display_grey(const Image& image, int reduction) {
  const Image rgb = to_display_rgb(image);
  Image grey(reduced_length(image.width(), reduction), reduced_length(image.height(), reduction), 1);
  for (int y = 0; y < grey.height(); ++y) {
    for (int x = 0; x < grey.width(); ++x) {
      std::int64_t sum = 0, count = 0;
      for (int row = y * reduction; row < std::min((y + 1) * reduction, rgb.height()); ++row) {
        for (int column = x * reduction; column < std::min((x + 1) * reduction, rgb.width());
             ++column, ++count) {
          const std::uint8_t* pixel = rgb.row(row) + std::ptrdiff_t{3} * column;
          sum += 9798 * pixel[0] + 19235 * pixel[1] + 3735 * pixel[2];  // OpenCV's weights, of 2^15.
        }
      }
      grey.row(y)[x] = static_cast<std::uint8_t>((sum / count + (1 << 14)) >> 15);
    }
  }
  return grey;
}

Image to_grey_levels(std::span<const float> values, int width, int height, float white) {
  const double highest = white > 0 ? white : 1;
  Image grey(width, height, 1);
  std::ranges::transform(values, grey.row(0), [&](float value) {
    return static_cast<std::uint8_t>(std::lround(std::min(255.0 * value / highest, 255.0)));
  });
  return grey;
}

}  // namespace aco_edges::io
