// Colour planes on a grid that is finer than the image, by cubic convolution (Keys, 1981).
#pragma once

#include "core/executor.hpp"
#include "input/pixels.hpp"

namespace aco_edges {

// The four pixels round one of the finer grid's, along one axis.
struct CubicTaps {
  static constexpr int kReach = 2;
  int first;
  float weights[4];

  ACO_RULE CubicTaps(int at, int from, int to) {
    const double place = (at + 0.5) * from / to + 0.5;
    const auto whole = static_cast<int>(place);
    const auto part = static_cast<float>(place - whole);
    const float rest = 1 - part;
    first = whole - kReach;
    // Sharper than Keys's -0.5, which leaves strokes of one pixel paler than the gaps between them can bear.
    constexpr float kSlope = -0.75F;
    weights[0] = kSlope * part * rest * rest;
    weights[3] = kSlope * rest * part * part;
    weights[1] = rest * rest * (1 + 2 * part) - weights[3];
    weights[2] = part * part * (1 + 2 * rest) - weights[0];
  }

  // Of level(place), kept within what a plane may hold.
  template <class Level>
  ACO_RULE i16 mix(int lowest, const Level& level) const {
    float sum = 0;
    ACO_UNROLL
    for (int tap = 0; tap < 4; ++tap) sum += weights[tap] * static_cast<float>(level(first + tap));
    return static_cast<i16>(clamped(floor_of(sum + 0.5F), lowest, kWhite));
  }
};

struct EnlargeAcross {
  Plane<i16> in;
  int lowest;
  Plane<i16> out;

  ACO_RULE void operator()(int x, int y) const {
    out(x, y) = CubicTaps(x, in.width, out.width).mix(lowest, [&](int at) { return in.near(at, y); });
  }
};

struct EnlargeDown {
  Plane<i16> in;
  int lowest;
  Plane<i16> out;

  ACO_RULE void operator()(int x, int y) const {
    out(x, y) = CubicTaps(y, in.height, out.height).mix(lowest, [&](int at) ACO_INLINE {
      return in(x, clamped(at, 0, in.height - 1));
    });
  }
};

struct EnlargeFlags {
  Plane<u8> in;
  Plane<u8> out;

  ACO_RULE void operator()(int x, int y) const {
    out(x, y) = in(static_cast<int>((x + 0.5) * in.width / out.width),
                   static_cast<int>((y + 0.5) * in.height / out.height));
  }
};

// `in` is extended.
template <Executor E>
void enlarge(E& executor, const ColourPlanes& in, const ColourPlanes& out) {
  const Arena::Scope scope(executor);
  const auto wide = executor.template plane<i16>(out.luma.width, in.luma.height);
  const auto enlarge_plane = [&](const Plane<i16>& from, int lowest, const Plane<i16>& to) {
    executor.for_each_item(wide.width, wide.height, EnlargeAcross{from, lowest, wide});
    for_plane(executor, to, EnlargeDown{wide, lowest, to});
  };
  enlarge_plane(in.luma, 0, out.luma);
  enlarge_plane(in.red_green, -kWhite, out.red_green);
  enlarge_plane(in.yellow_blue, -kWhite, out.yellow_blue);
}

}  // namespace aco_edges
