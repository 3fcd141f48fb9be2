// The image as the lines heuristic reads it: dark ink on bright ground, without specks, at three sizes.
#pragma once

#include "heuristic/blur.hpp"

namespace aco_edges {

// Levels reach a quarter of kWhite, so that sums of eight fit 16 bits, where vector code is twice as wide.
struct InkToDark {
  Plane<i16> luma;
  bool bright;
  Plane<i16> out;

  ACO_RULE void operator()(int x, int y) const {
    out(x, y) = static_cast<i16>((bright ? kWhite - luma(x, y) : luma(x, y)) >> 2);
  }
};

template <bool kBrightest>
ACO_RULE i16 extreme3(const Plane<i16>& plane, int x, int y) {
  i16 extreme = plane(x, y);
  ACO_UNROLL
  for (int tap = 0; tap < 9; ++tap) {
    const i16 level = plane.near(x + tap % 3 - 1, y + tap / 3 - 1);
    extreme = kBrightest ? larger(extreme, level) : smaller(extreme, level);
  }
  return extreme;
}

struct Erode {
  Plane<i16> in;
  Plane<i16> out;

  ACO_RULE void operator()(int x, int y) const { out(x, y) = extreme3<false>(in, x, y); }
};

// The ground between two bright specks looks like a line. An opening removes the specks and leaves steps
// as they are. It also closes narrow gaps between lines, so it is mixed with the image.
struct DimSpecks {
  Plane<i16> in;
  Plane<i16> eroded;
  int quarters;
  Plane<i16> out;

  ACO_RULE void operator()(int x, int y) const {
    out(x, y) = static_cast<i16>((quarters * extreme3<true>(eroded, x, y) + (4 - quarters) * in(x, y)) >> 2);
  }
};

struct BlurLevels {
  Plane<i16> in;
  Plane<i16> out;

  ACO_RULE void operator()(int x, int y) const {
    out(x, y) = static_cast<i16>((sum3<i16>(in, x, y) + 8) >> 4);
  }
};

struct HalveLevels {
  Plane<i16> in;
  Plane<i16> out;

  ACO_RULE void operator()(int x, int y) const {
    int columns[4];
    ACO_UNROLL
    for (int tap = 0; tap < 4; ++tap) {
      const int at = 2 * x + tap - 1;
      columns[tap] = static_cast<i16>(in.near(at, 2 * y - 1) + in.near(at, 2 * y + 2) +
                                      3 * (in.near(at, 2 * y) + in.near(at, 2 * y + 1)));
    }
    out(x, y) = static_cast<i16>((columns[0] + columns[3] + 3 * (columns[1] + columns[2]) + 32) >> 6);
  }
};

template <Executor E, class Rule>
Plane<i16> new_levels(E& executor, int width, int height, Rule rule) {
  rule.out = executor.template plane<i16>(width, height);
  for_plane(executor, rule.out, rule);
  executor.extend(rule.out);
  return rule.out;
}

template <Executor E>
Plane<i16> without_specks(E& executor, const Plane<i16>& in, int quarters) {
  const Plane<i16> eroded = new_levels(executor, in.width, in.height, Erode{in, {}});
  return new_levels(executor, in.width, in.height, DimSpecks{in, eroded, quarters, {}});
}

template <Executor E>
Plane<i16> halved(E& executor, const Plane<i16>& in) {
  return new_levels(executor, half_of(in.width), half_of(in.height), HalveLevels{in, {}});
}

struct InkLevels {
  Plane<i16> full;
  Plane<i16> ground;  // At half the size, with its narrow gaps still open.
  Plane<i16> half;
  Plane<i16> quarter;
};

template <Executor E>
InkLevels ink_levels(E& executor, const Plane<i16>& luma, bool bright) {
  const Plane<i16> dark = new_levels(executor, luma.width, luma.height, InkToDark{luma, bright, {}});
  const Plane<i16> clean = without_specks(executor, dark, 1);
  InkLevels levels;
  levels.full = new_levels(executor, luma.width, luma.height, BlurLevels{clean, {}});
  levels.ground = halved(executor, clean);
  levels.half = without_specks(executor, levels.ground, 3);
  levels.quarter = halved(executor, levels.half);
  return levels;
}

}  // namespace aco_edges
