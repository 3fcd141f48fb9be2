// The heuristic of `objects`: the image is stretched, and a network turns it into a field.
#pragma once

#include "heuristic/extremes.hpp"
#include "objects/field.hpp"

namespace aco_edges::objects {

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
  const auto extremes = extremes_of(executor, request, settings, image.colours);
  const network::Answers answers =
      ask_network<kObjectAnswers>(executor, network, image.colours, StretchedBytes{extremes});
  for_plane(executor, field.clues, MakeClues{answers, field});
  if (image.finite.width != 0) for_plane(executor, field.clues, GroundVoids{image.finite, field});
  executor.extend(field.clues);
  return field;
}

}  // namespace aco_edges::objects
