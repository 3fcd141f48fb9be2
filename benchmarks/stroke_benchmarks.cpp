// The order of many short strokes, spread evenly or in a few clumps.
#include <random>

#include "curves/strokes.hpp"
#include "timing.hpp"

namespace aco_edges::benchmarks {
namespace {

std::vector<Contour> scattered_strokes(int clumps, float spread) {
  std::mt19937 random(1);
  std::uniform_real_distribution<float> share;
  std::vector<Contour> strokes;
  for (int index = 0; index < 100'000; ++index) {
    const float corner = 3000.0F * static_cast<float>(index % clumps);
    const float x = corner + spread * share(random), y = corner + spread * share(random);
    strokes.push_back({.points = {{x, y}, {x + 20 * share(random), y + 20 * share(random)}}});
  }
  return strokes;
}

}  // namespace

void add_stroke_benchmarks() {
  for (const int clumps : {1, 5}) {
    add_benchmark("pen-order/100000/clumps" + std::to_string(clumps), [=](benchmark::State& state) {
      const std::vector<Contour> strokes = scattered_strokes(clumps, clumps == 1 ? 8000 : 700);
      time_calls(state, [&](std::size_t /*turn*/, Medians& /*medians*/) {
        std::vector<Contour> ordered = strokes;
        order_for_pen(ordered);
      });
    });
  }
}

}  // namespace aco_edges::benchmarks
