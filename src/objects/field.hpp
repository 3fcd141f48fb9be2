// What the network of `objects` says of each pixel. The normals lie in a band just inside each outline, so a
// border between two objects has a band on either side:
//
//     ground    . > > . . . < < > > . . . < < .    ground
//               |   one object  |  another    |
#pragma once

#include "core/views.hpp"

namespace aco_edges::objects {

// Four signed bytes, in which kOne stands for 1.
struct Clue {
  static constexpr int kOne = 127;
  u32 bits;

  static ACO_RULE Clue of(int x, int y, int inside, int core) {
    return {static_cast<u32>(x & 255) | static_cast<u32>(y & 255) << 8 | static_cast<u32>(inside) << 16 |
            static_cast<u32>(core) << 24};
  }

  // The inward normal, as long as the network is sure of an outline.
  [[nodiscard]] ACO_RULE int x() const { return static_cast<int>(bits << 24) >> 24; }
  [[nodiscard]] ACO_RULE int y() const { return static_cast<int>(bits << 16) >> 24; }
  // The chances that the pixel lies in an object, and more than two pixels deep in one.
  [[nodiscard]] ACO_RULE int inside() const { return static_cast<int>(bits >> 16 & 255); }
  [[nodiscard]] ACO_RULE int core() const { return static_cast<int>(bits >> 24); }

  [[nodiscard]] ACO_RULE int along(int dx, int dy) const { return x() * dx + y() * dy; }
  [[nodiscard]] ACO_RULE float length() const { return sqrtf(static_cast<float>(along(x(), y()))); }
};

struct Field {
  Plane<u32> clues;  // Extended.

  [[nodiscard]] ACO_RULE Clue operator()(int x, int y) const { return {clues(x, y)}; }
  // Beyond the image is ground. x lies within the margin.
  [[nodiscard]] ACO_RULE Clue or_ground(int x, int y) const { return {clues.or_zero(x, y)}; }

  // How much the normals point away from the pixel: 4 kOne at most, where two objects meet.
  [[nodiscard]] ACO_RULE int parting(int x, int y) const {
    constexpr int kNoise = 8;
    const int spread = Clue{clues.near(x + 1, y)}.x() - Clue{clues.near(x - 1, y)}.x() +
                       Clue{clues.near(x, y + 1)}.y() - Clue{clues.near(x, y - 1)}.y();
    return larger(spread, kNoise) - kNoise;
  }
};

}  // namespace aco_edges::objects
