// Images and references for the tests of compare, eval and tune.
#pragma once

#include <cmath>

#include "cli/program.hpp"

namespace aco_edges::test {

// 40x30, with `ink` on row `row` from column 5 up to `end`.
inline std::string line_png(int row, int end = 25, double ink = 255, double background = 0) {
  return png_file(
      draw(40, 30, 1, [=](int x, int y, int) { return y == row && x >= 5 && x < end ? ink : background; }));
}

// Noisy discs in images/, with their outlines in truth/.
inline void put_discs(int count) {
  const Picture grain = noise(96, 72, 1, 24);
  for (int i = 0; i < count; ++i) {
    const auto inside = [=](int x, int y) { return std::hypot(x - 40 - 3 * i, y - 36) < 16 + 2 * i; };
    const auto image = [&](int x, int y, int) { return grain.at(x, y) + (inside(x, y) ? 200 : 40); };
    const auto outline = [&](int x, int y, int) {
      return inside(x, y) && !(inside(x - 1, y) && inside(x + 1, y) && inside(x, y - 1) && inside(x, y + 1))
                 ? 255
                 : 0;
    };
    put("images/" + std::to_string(i) + ".png", png_file(draw(96, 72, 1, image)));
    put("truth/" + std::to_string(i) + ".png", png_file(draw(96, 72, 1, outline)));
  }
}

inline const std::string on_discs = " --images images --truth truth --tolerance 2px --device cpu";

inline nlohmann::json json_of(const std::string& arguments) {
  return nlohmann::json::parse(run_ok(arguments + " --json").out);
}

}  // namespace aco_edges::test
