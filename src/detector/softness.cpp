#include "detector/softness.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "core/sample_types.hpp"
#include "core/source.hpp"

namespace aco_edges {
namespace {

// Each is twice the one two places before it.
constexpr std::array kWidths{3, 4, 6, 8, 12, 16, 24, 32, 48, 64};

struct Rise {
  double height = 0;
  int x = 0;
  int y = 0;
};

using Rises = std::array<Rise, kWidths.size()>;

// Each sample is a sum over three lines, which quiets the noise. NaN loses every comparison.
void survey_line(const Source& source, bool is_column, int line, Rises& rises) {
  const int lines = is_column ? source.width : source.height;
  std::vector<double> profile(is_column ? source.height : source.width);
  with_sample_type(source.type, [&]<class T>(T /*sample*/) {
    for (int aside = std::max(line - 1, 0); aside <= std::min(line + 1, lines - 1); ++aside) {
      for (int along = 0; along < std::ssize(profile); ++along) {
        for (int colour = 0; colour < source.colours(); ++colour)
          profile[along] += source.sample<T>(is_column ? aside : along, is_column ? along : aside, colour);
      }
    }
  });
  for (std::size_t index = 0; index < kWidths.size(); ++index) {
    for (int along = kWidths[index]; along < std::ssize(profile); ++along) {
      const double height = std::abs(profile[along] - profile[along - kWidths[index]]);
      const int middle = along - kWidths[index] / 2;
      if (height > rises[index].height && std::isfinite(height))
        rises[index] = {height, is_column ? line : middle, is_column ? middle : line};
    }
  }
}

}  // namespace

Softness measure_softness(const ImageView& image) {
  constexpr std::int64_t kLines = 12;
  Rises rises{};
  for (int line = 1; line <= kLines; ++line) {
    survey_line(source_of(image), false, static_cast<int>(line * std::int64_t{image.height} / (kLines + 1)),
                rises);
    survey_line(source_of(image), true, static_cast<int>(line * std::int64_t{image.width} / (kLines + 1)),
                rises);
  }
  // On a slope, twice the width has twice the rise. Past twice a Gaussian's deviation it has 1.4 times.
  for (std::size_t index = 0; index + 2 < rises.size(); ++index) {
    if (rises[index + 2].height <= 1.45 * rises[index].height)
      return {kWidths[index], rises[index].x, rises[index].y};
  }
  return {};
}

}  // namespace aco_edges
