#include "support/drawings.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace aco_edges::testing {

Picture<> drawn(int width, int height, const std::function<double(double, double)>& grey, double noise,
                unsigned seed) {
  std::mt19937 random(seed);
  const auto uniform = [&] { return (static_cast<double>(random()) + 0.5) / 0x1p32; };
  Picture<> picture{width, height};
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      double mean = grey(x, y);
      const auto differs = [&](double right, double down) { return grey(x + right, y + down) != mean; };
      if (differs(-0.5, -0.5) || differs(0.5, -0.5) || differs(-0.5, 0.5) || differs(0.5, 0.5)) {
        // A Fibonacci lattice, whose points all have their own row and column.
        constexpr int kPoints = 377;
        mean = 0;
        for (int point = 0; point < kPoints; ++point)
          mean += grey(x + (point + 0.5) / kPoints - 0.5, y + (point * 233 % kPoints + 0.5) / kPoints - 0.5) /
                  kPoints;
      }
      if (noise > 0) {
        const double radius = std::sqrt(-2 * std::log(uniform()));
        mean += noise * radius * std::cos(2 * std::numbers::pi * uniform());
      }
      picture.at(x, y) = static_cast<std::uint8_t>(std::clamp(std::round(mean), 0.0, 255.0));
    }
  }
  return picture;
}

Picture<> disc(int side, double x, double y, double diameter, double noise) {
  return drawn(
      side, side,
      [=](double at_x, double at_y) {
        return 4 * ((at_x - x) * (at_x - x) + (at_y - y) * (at_y - y)) < diameter * diameter ? 180 : 60;
      },
      noise);
}

std::vector<Contour> contours_of(const std::string& parameters, const ImageView& image, double simplify) {
  return Detector(parameters_from(parameters), {"cpu", 1}).contours(image, simplify);
}

int regions_of(const Result& found) {
  std::vector<std::uint8_t> wet = found.edges;
  int regions = 0;
  for (int spring = 0; spring < std::ssize(wet); ++spring) {
    if (wet[spring] != 0) continue;
    ++regions;
    for (std::vector<int> front{spring}; !front.empty();) {
      const int pixel = front.back();
      front.pop_back();
      if (pixel < 0 || pixel >= std::ssize(wet) || wet[pixel] != 0) continue;
      wet[pixel] = 1;
      front.insert(front.end(), {pixel - found.width, pixel + found.width});
      if (pixel % found.width > 0) front.push_back(pixel - 1);
      if (pixel % found.width < found.width - 1) front.push_back(pixel + 1);
    }
  }
  return regions;
}

double changed_share(const Result& one, const Result& other, int first_row) {
  double changed = 0;
  double all = 0;
  for (int pixel = first_row * one.width; pixel < std::ssize(one.edges); ++pixel) {
    changed += one.edges[pixel] ^ other.edges[pixel];
    all += one.edges[pixel] + other.edges[pixel];
  }
  return changed / all;
}

}  // namespace aco_edges::testing
