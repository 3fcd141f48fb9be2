// What a frame of a video hands on to the next, where the scene is still.
#pragma once

#include "heuristic/blur.hpp"
#include "heuristic/gradients.hpp"
#include "heuristic/ridges.hpp"

namespace aco_edges {

// The normal is kept at twice its angle, so that two can be mixed.
enum CarriedValue { kCarriedEta, kCarriedCrest, kCarriedCosine, kCarriedSine, kCarriedValues };

// The layout of a back end's memory for one frame. A dry arena measures it.
struct CarriedFrame {
  ColourPlanes colours;
  Stack<kCarriedValues> values;
  Buffer<float> trails;  // Two for each node of the colony's graph.

  static CarriedFrame in(Arena& arena, int width, int height) {
    return {colour_planes(arena, width, height), arena.stack<kCarriedValues>(width, height),
            arena.buffer<float>(2 * i64{half_of(width)} * half_of(height))};
  }

  static CarriedFrame at(void* memory, const RunSettings& settings) {
    Arena arena(memory, 1);
    return in(arena, settings.grid_width, settings.grid_height);
  }

  static std::size_t bytes(const RunSettings& settings) {
    Arena arena;
    in(arena, settings.grid_width, settings.grid_height);
    return arena.peak_bytes();
  }
};

// A frame reads `before` and writes `after`, so it can be run twice.
struct Carrying {
  CarriedFrame before = {};
  CarriedFrame after = {};
  Plane<float> stillness = {};  // From 0 to 1, for each 2x2 pixels. Of width 0 if nothing is carried.

  [[nodiscard]] bool is_on() const { return stillness.width != 0; }
};

struct FindMotion {
  static constexpr float kStill = 6 * (kWhite / 255.0F);
  static constexpr float kMoved = 10 * (kWhite / 255.0F);
  ColourPlanes before;
  ColourPlanes now;
  Plane<float> motion;

  ACO_RULE void operator()(int half_x, int half_y) const {
    int most = 0;
    ACO_UNROLL
    for (int corner = 0; corner < 4; ++corner) {
      const auto change = [&](const Plane<i16>& from, const Plane<i16>& to) ACO_INLINE {
        const int x = 2 * half_x + (corner & 1);
        const int y = 2 * half_y + (corner >> 1);
        return abs(to.near(x, y) - from.near(x, y));
      };
      // Colour is noisier than brightness.
      const int colour =
          larger(change(before.red_green, now.red_green), change(before.yellow_blue, now.yellow_blue));
      most = larger(most, larger(change(before.luma, now.luma), colour >> 1));
    }
    motion(half_x, half_y) = clamped((static_cast<float>(most) - kStill) / (kMoved - kStill), 0.0F, 1.0F);
  }
};

// The heuristic also changes beside what moves.
template <int kAcross>
struct SpreadMotion {
  static constexpr int kReach = 5;
  Plane<float> in;
  Plane<float> out;

  ACO_RULE void operator()(int x, int y) const {
    float most = 0;
    ACO_UNROLL
    for (int step = -kReach; step <= kReach; ++step) {
      const float share = smaller(1.0F, static_cast<float>(kReach + 1 - abs(step)) / 3);
      most = larger(most, share * in.near(x + kAcross * step, y + (1 - kAcross) * step));
    }
    out(x, y) = most;
  }
};

struct CountMotion {
  Plane<float> motion;
  Buffer<u32> count;

  ACO_RULE void operator()(int piece, int y) const {
    u32 moved = 0;
    for (int x = piece * kPiece; x < smaller((piece + 1) * kPiece, motion.width); ++x)
      moved += static_cast<u32>(motion(x, y) > 0.5F);
    if (moved != 0) atomic_add(*count, moved);
  }

  static constexpr int kPiece = 32;
};

// After a cut, what looks still does so by chance.
struct MotionToStillness {
  Buffer<u32> moved;
  u32 moved_in_cut;
  Plane<float> values;

  ACO_RULE void operator()(int x, int y) const {
    values(x, y) = (1 - values(x, y)) * static_cast<float>(*moved < moved_in_cut);
  }
};

template <bool kFollows>
struct CarryHeuristic {
  Carrying carrying;
  float share;
  Heuristic out;

  ACO_RULE void operator()(int x, int y) const {
    const Direction normal = direction_of(out.normal(x, y));
    const float eta = out.eta(x, y);
    float values[kCarriedValues] = {eta, out.crest(x, y), eta * (squared(normal.x) - squared(normal.y)),
                                    eta * (2 * normal.x * normal.y)};
    const float kept = kFollows ? share * carrying.stillness(x >> 1, y >> 1) : 0;
    if (kept > 0) {
      ACO_UNROLL
      for (int index = 0; index < kCarriedValues; ++index)
        values[index] += kept * (carrying.before.values[index](x, y) - values[index]);
      out.eta(x, y) = values[kCarriedEta];
      out.crest(x, y) = values[kCarriedCrest];
      out.normal(x, y) = normal_of(values[kCarriedCosine], values[kCarriedSine]);
    }
    ACO_UNROLL
    for (int index = 0; index < kCarriedValues; ++index) carrying.after.values[index](x, y) = values[index];
  }
};

template <Executor E>
Carrying begin_carrying(E& executor, const Request& request, const RunSettings& settings) {
  if (!settings.carry.is_on()) return {};
  return {CarriedFrame::at(request.carried_before, settings),
          CarriedFrame::at(request.carried_after, settings),
          filled_plane(executor, half_of(settings.grid_width), half_of(settings.grid_height), 0.0F)};
}

template <Executor E>
void carry_heuristic(E& executor, const Carrying& carrying, const CarrySettings& carry,
                     const ColourPlanes& colours, const Heuristic& heuristic) {
  const ColourPlanes& smooth = carrying.after.colours;
  blur_colours(executor, colours, smooth);
  const Plane<float>& eta = heuristic.eta;
  if (!carry.follows)
    return executor.for_each_item(eta.width, eta.height, CarryHeuristic<false>{carrying, 0, heuristic});

  const Plane<float>& motion = carrying.stillness;
  const auto wide = executor.template plane_like<float>(motion);
  for_plane(executor, motion, FindMotion{carrying.before.colours, smooth, motion});
  executor.extend(motion);
  for_plane(executor, motion, SpreadMotion<1>{motion, wide});
  for_plane(executor, motion, SpreadMotion<0>{wide, motion});
  const auto moved = filled_buffer(executor, 1, 0U);
  executor.for_each_item(divide_up(motion.width, CountMotion::kPiece), motion.height,
                         CountMotion{motion, moved});
  for_plane(executor, motion,
            MotionToStillness{moved, static_cast<u32>(0.7 * motion.width * motion.height) + 1, motion});
  executor.for_each_item(eta.width, eta.height, CarryHeuristic<true>{carrying, carry.heuristic, heuristic});
}

}  // namespace aco_edges
