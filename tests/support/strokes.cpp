#include "support/strokes.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

namespace aco_edges::testing {
namespace {

// Unlike hypot(), this rounds alike on every machine.
double distance(Dot a, Dot b) { return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y)); }

Dot between(Dot a, Dot b, double share) { return {a.x + share * (b.x - a.x), a.y + share * (b.y - a.y)}; }

double share_of_ink(const Stroke& stroke, Dot pixel) {
  const double outside = stroke.distance_to(pixel) - stroke.width / 2;
  if (std::abs(outside) > 0.75) return outside < 0 ? 1 : 0;
  // A Fibonacci lattice: no two samples share a row or a column.
  constexpr int kSamples = 89;
  int inside = 0;
  for (int sample = 0; sample < kSamples; ++sample) {
    const Dot dot{pixel.x + (sample + 0.5) / kSamples - 0.5,
                  pixel.y + (sample * 55 % kSamples + 0.5) / kSamples - 0.5};
    inside += stroke.distance_to(dot) < stroke.width / 2 ? 1 : 0;
  }
  return static_cast<double>(inside) / kSamples;
}

std::vector<Dot> marked_pixels(const Result& found) {
  std::vector<Dot> dots;
  for (int y = 0; y < found.height; ++y) {
    for (int x = 0; x < found.width; ++x) {
      if (found.edges[y * found.width + x] != 0) dots.push_back({1.0 * x, 1.0 * y});
    }
  }
  return dots;
}

int count_parts(const Result& found, bool marked) {
  std::vector<bool> seen(found.edges.size());
  int parts = 0;
  for (int start = 0; start < std::ssize(seen); ++start) {
    int size = 0;
    for (std::vector<std::pair<int, int>> open{{start % found.width, start / found.width}}; !open.empty();) {
      const auto [x, y] = open.back();
      open.pop_back();
      const int index = y * found.width + x;
      if (x < 0 || y < 0 || x >= found.width || y >= found.height) continue;
      if (seen[index] || (found.edges[index] != 0) != marked) continue;
      seen[index] = true;
      ++size;
      for (int tap = marked ? 0 : 1; tap < 9; tap += marked ? 1 : 2)
        open.emplace_back(x + tap % 3 - 1, y + tap / 3 - 1);
    }
    parts += size > 0 ? 1 : 0;
  }
  return parts;
}

}  // namespace

double Stroke::distance_to(Dot dot) const {
  double least = 1e9;
  for (std::size_t index = 1; index < path.size(); ++index) {
    const Dot from = path[index - 1];
    const Dot way{path[index].x - from.x, path[index].y - from.y};
    const double share =
        ((dot.x - from.x) * way.x + (dot.y - from.y) * way.y) / (way.x * way.x + way.y * way.y);
    least = std::min(least, distance(dot, between(from, path[index], std::clamp(share, 0.0, 1.0))));
  }
  return least;
}

double Stroke::length() const {
  double sum = 0;
  for (std::size_t index = 1; index < path.size(); ++index) sum += distance(path[index - 1], path[index]);
  return sum;
}

Stroke ring(Dot centre, double radius, double width) {
  constexpr int kSides = 72;
  Stroke stroke{{}, width};
  for (int corner = 0; corner <= kSides; ++corner) {
    const double angle = 2 * std::numbers::pi * corner / kSides;
    stroke.path.push_back({centre.x + radius * std::cos(angle), centre.y + radius * std::sin(angle)});
  }
  return stroke;
}

Picture<> Drawing::paint(unsigned seed) const {
  std::mt19937 random(seed);
  Picture<> picture{width, height};
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      double ink = 0;
      for (const Stroke& stroke : strokes) {
        const double own = stroke.darkness * share_of_ink(stroke, {1.0 * x, 1.0 * y});
        if (std::abs(own) > std::abs(ink)) ink = own;
      }
      double gaussian = -6;
      for (int term = 0; term < 12; ++term) gaussian += static_cast<double>(random()) * 0x1p-32;
      picture.at(x, y) =
          static_cast<std::uint8_t>(std::clamp(std::round(paper - ink + noise * gaussian), 0.0, 255.0));
    }
  }
  return picture;
}

double Drawing::distance_to(Dot dot) const {
  double least = 1e9;
  for (const Stroke& stroke : strokes) least = std::min(least, stroke.distance_to(dot));
  return least;
}

double Drawing::recall(const Result& found, double reach) const {
  const std::vector<Dot> marked = marked_pixels(found);
  int near = 0;
  int all = 0;
  for (const Stroke& stroke : strokes) {
    for (std::size_t index = 1; index < stroke.path.size(); ++index) {
      const int steps = static_cast<int>(std::ceil(distance(stroke.path[index - 1], stroke.path[index])));
      for (int step = 0; step < steps; ++step, ++all) {
        const Dot dot = between(stroke.path[index - 1], stroke.path[index], 1.0 * step / steps);
        near += std::ranges::any_of(marked, [&](Dot pixel) { return distance(pixel, dot) <= reach; }) ? 1 : 0;
      }
    }
  }
  return 1.0 * near / all;
}

double Drawing::precision(const Result& found, double reach) const {
  const std::vector<Dot> marked = marked_pixels(found);
  const auto near = std::ranges::count_if(marked, [&](Dot pixel) { return distance_to(pixel) <= reach; });
  return static_cast<double>(near) / static_cast<double>(marked.size());
}

int count_pieces(const Result& found) { return count_parts(found, true); }
int count_regions(const Result& found) { return count_parts(found, false); }

}  // namespace aco_edges::testing
