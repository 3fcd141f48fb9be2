// The heuristic of `objects`: the image is stretched, and a network turns it into a field.
#pragma once

#include "core/measuring.hpp"
#include "heuristic/asking.hpp"
#include "heuristic/recipe.hpp"
#include "objects/field.hpp"

namespace aco_edges::objects {

// An item is a few blocks in a row. Blocks keep noise and hot pixels from setting the range.
struct SurveyColours {
  static constexpr int kSide = 4;
  static constexpr int kBlocks = 4;
  ColourPlanes colours;
  Buffer<ColourExtremes> extremes;

  ACO_RULE void add_block(int left, int top, ColourExtremes& own) const {
    const int right = smaller(left + kSide, colours.luma.width);
    const int bottom = smaller(top + kSide, colours.luma.height);
    int sums[3] = {};
    for (int y = top; y < bottom; ++y) {
      for (int x = left; x < right; ++x) {
        int levels[3];
        load_colours(colours, x, y, levels);
        ACO_UNROLL
        for (int colour = 0; colour < 3; ++colour) sums[colour] += levels[colour];
      }
    }
    ACO_UNROLL
    for (int colour = 0; colour < 3; ++colour) {
      const auto mean =
          static_cast<u32>(clamped(sums[colour] / ((right - left) * (bottom - top)), 0, kWhite));
      own.brightest[colour] = larger(own.brightest[colour], mean);
      own.darkest[colour] = larger(own.darkest[colour], kWhite - mean);
    }
  }

  ACO_RULE void operator()(int column, int row) const {
    ColourExtremes own{};
    const int end = smaller((column + 1) * kBlocks * kSide, colours.luma.width);
    for (int left = column * kBlocks * kSide; left < end; left += kSide) add_block(left, row * kSide, own);
    const auto raise = [](u32& target, u32 value) {
      if (value > atomic_read(target)) atomic_max(target, value);
    };
    ACO_UNROLL
    for (int colour = 0; colour < 3; ++colour) {
      raise(extremes->brightest[colour], own.brightest[colour]);
      raise(extremes->darkest[colour], own.darkest[colour]);
    }
  }
};

// Each colour from its own darkest block, and all by one gain, as in scripts/fit/deep/object_crops.py. The
// least span keeps an empty field's noise small.
struct StretchedBytes {
  static constexpr float kBlack = 16;
  static constexpr float kSpan = 208;
  static constexpr int kLeastSpan = 42 * (kWhite / 255);
  Buffer<ColourExtremes> extremes;

  ACO_RULE int operator()(int level, int colour) const {
    const auto darkest = [&](int of) ACO_INLINE { return kWhite - static_cast<int>(extremes->darkest[of]); };
    int span = kLeastSpan;
    ACO_UNROLL
    for (int of = 0; of < 3; ++of)
      span = larger(span, static_cast<int>(extremes->brightest[of]) - darkest(of));
    const float byte =
        kBlack + static_cast<float>(level - darkest(colour)) * (kSpan / static_cast<float>(span));
    return clamped(floor_of(byte + 0.5F), 0, 255);
  }
};

enum ObjectAnswer { kAnswerInside, kAnswerX, kAnswerY, kAnswerCore, kObjectAnswers };

struct MakeClues {
  network::Answers answers;
  Field field;

  [[nodiscard]] ACO_RULE float chance(int answer, int x, int y) const {
    constexpr float kBitsInUnit = 1.442695F / 256;
    return Clue::kOne / (1 + exp2_of(static_cast<float>(answers.planes[answer](x, y)) * -kBitsInUnit));
  }

  // The network sees no outline at the image's border, and a tour round a cut object needs one.
  static ACO_RULE int inward(int answer, int inside, int at, int size) {
    const auto band = [](int depth) ACO_INLINE { return 2 - smaller(depth, 2); };
    const int sum = answer * Clue::kOne / 256 + inside * (band(at) - band(size - 1 - at)) / 2;
    return clamped(sum + Clue::kOne, 0, 2 * Clue::kOne) - Clue::kOne;
  }

  ACO_RULE void operator()(int x, int y) const {
    const int inside = rounded(chance(kAnswerInside, x, y));
    field.clues(x, y) = Clue::of(inward(answers.planes[kAnswerX](x, y), inside, x, field.clues.width),
                                 inward(answers.planes[kAnswerY](x, y), inside, y, field.clues.height),
                                 inside, rounded(chance(kAnswerCore, x, y)))
                            .bits;
  }
};

struct GroundVoids {
  Plane<u8> finite;
  Field field;

  ACO_RULE void operator()(int x, int y) const { field.clues(x, y) *= static_cast<u32>(finite(x, y) != 0); }
};

template <network::Convolver E>
Field find_field(E& executor, const Request& request, const RunSettings& settings,
                 const network::Network& network, const Sampler& pixels) {
  const Field field{executor.template plane<u32>(settings.grid_width, settings.grid_height)};
  const Arena::Scope scope(executor);
  const LoadedImage image = load(executor, request, settings, pixels);
  const auto extremes = given_or_measured<ColourExtremes>(executor, request, settings, [&] {
    const auto found = filled_buffer(executor, 1, ColourExtremes{});
    executor.for_each_item(divide_up(settings.grid_width, SurveyColours::kBlocks * SurveyColours::kSide),
                           divide_up(settings.grid_height, SurveyColours::kSide),
                           SurveyColours{image.colours, found});
    return found;
  });
  const network::Answers answers =
      ask_network<kObjectAnswers>(executor, network, image.colours, StretchedBytes{extremes});
  for_plane(executor, field.clues, MakeClues{answers, field});
  if (image.finite.width != 0) for_plane(executor, field.clues, GroundVoids{image.finite, field});
  executor.extend(field.clues);
  return field;
}

}  // namespace aco_edges::objects
