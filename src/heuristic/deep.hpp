// The preset `deep`: a convolutional network says how likely a contour is at each pixel, and which way it
// runs.
#pragma once

#include "heuristic/blur.hpp"
#include "heuristic/gradients.hpp"
#include "heuristic/recipe.hpp"
#include "network/plan.hpp"
#include "network/weights_file.hpp"

namespace aco_edges {

// The network was fitted on whole cells of its coarsest level, and sees false contours along a border that
// cuts them. So a side is mirrored out to whole cells, or loses a sliver.
inline int in_whole_cells(int side) {
  constexpr int kCell = 32;
  constexpr int kSliver = 2;
  return side < kCell ? side : divide_up(side - kSliver, kCell) * kCell;
}

// Undoes ColourPlanes::store(). An 8-bit image comes back exactly.
struct NetworkInput {
  ColourPlanes colours;
  Plane<u32> out;

  static ACO_RULE u32 to_byte(int level) {
    constexpr int kLevelsInByte = kWhite / 255;
    return static_cast<u32>(clamped(level, 0, kWhite) + kLevelsInByte / 2) / kLevelsInByte;
  }

  static ACO_RULE int mirrored(int place, int side) {
    return larger(smaller(place, 2 * (side - 1) - place), 0);
  }

  ACO_RULE void operator()(int column, int row) const {
    const int x = mirrored(column, colours.luma.width);
    const int y = mirrored(row, colours.luma.height);
    const int red_green = colours.red_green(x, y);
    const int blue_green = (red_green >> 1) - colours.yellow_blue(x, y);
    const int green = colours.luma(x, y) - ((77 * red_green + 29 * blue_green + 128) >> 8);
    out(column, row) = to_byte(green + red_green) | to_byte(green) << 8 | to_byte(green + blue_green) << 16;
  }
};

struct CutAnswers {
  network::Answers in;
  network::Answers out;

  ACO_RULE void operator()(int x, int y) const {
    const int column = smaller(x, in.sine.width - 1);
    const int row = smaller(y, in.sine.height - 1);
    out.log_odds(x, y) = in.log_odds(column, row);
    out.cosine(x, y) = in.cosine(column, row);
    out.sine(x, y) = in.sine(column, row);
  }
};

template <class T>
struct SoftenPlane {
  Plane<T> in;
  Plane<float> out;

  ACO_RULE void operator()(int x, int y) const { out(x, y) = blur5(in, x, y); }
};

// People disagree on where a contour lies, so the network answers with a broad ridge. That cuts corners and
// merges the two sides of a thin thing. Taking most of its blur away brings them back.
struct SharpenLogOdds {
  static constexpr float kBlurShare = 0.85F;
  Plane<i16> log_odds;
  Plane<float> soft;
  Plane<float> crest;

  ACO_RULE void operator()(int x, int y) const {
    crest(x, y) = static_cast<float>(log_odds(x, y)) - kBlurShare * blur5(soft, x, y);
  }
};

struct DeepHeuristic {
  // The network's direction is sure along a contour, and short at corners and junctions. There the crest's
  // own bend decides. Both are in the answers' units.
  static constexpr float kBendWeight = 300;
  static constexpr float kHalfBend = 11;
  network::Answers answers;
  Plane<float> soft_crest;
  Heuristic out;

  ACO_RULE void operator()(int x, int y) const {
    constexpr float kBitsInUnit = 1.442695F / 256;
    out.eta(x, y) = 1 / (1 + exp2_of(static_cast<float>(answers.log_odds(x, y)) * -kBitsInUnit));
    const auto pair = [&](int dx, int dy) {
      return soft_crest.near(x + dx, y + dy) + soft_crest.near(x - dx, y - dy);
    };
    const float cosine = pair(0, 1) - pair(1, 0);
    const float sine = 0.5F * (pair(1, -1) - pair(1, 1));
    const float weight = kBendWeight / (sqrtf(cosine * cosine + sine * sine) + kHalfBend);
    out.normal(x, y) = normal_of(static_cast<float>(answers.cosine(x, y)) + weight * cosine,
                                 static_cast<float>(answers.sine(x, y)) + weight * sine);
  }
};

template <network::Convolver E>
network::Answers ask_network(E& executor, const network::Network& network, const ColourPlanes& colours) {
  const auto answers_like = [&](const auto& plane) {
    const auto answer = [&] { return executor.template plane_like<i16>(plane); };
    return network::Answers{answer(), answer(), answer()};
  };
  const network::Answers answers = answers_like(colours.luma);
  const Arena::Scope scope(executor);
  const auto pixels =
      executor.template plane<u32>(in_whole_cells(colours.luma.width), in_whole_cells(colours.luma.height));
  const network::Answers whole = answers_like(pixels);
  for_plane(executor, pixels, NetworkInput{colours, pixels});
  run(executor, network, make_plan(network, pixels.width, pixels.height, E::kTensorChannels), pixels, whole);
  for_plane(executor, answers.sine, CutAnswers{whole, answers});
  return answers;
}

struct DeepRecipe {
  // The constants were chosen on BSDS500's `val`.
  static HeuristicInfo info() {
    return {.name = "deep",
            .parameters = {weights_parameter()},
            .built_in_network = network::built_in_network,
            .reach = 7,  // Three blurs and a difference.
            .colony = {.eta_power = 0.6F, .selectivity = 3, .straightness = 1.5F},
            .contours = {.saturation = 0.02F, .eta_exponent = 0.5F, .clear_share = 1, .prunings = 2},
            .threshold = 0.39,
            .threshold_without_ants = 0.28};
  }

  template <network::Convolver E>
  static void find(E& executor, const HeuristicInput& in, Heuristic& out) {
    const network::Answers answers = ask_network(executor, *in.chosen.network, in.colours);
    const auto soft = executor.template plane_like<float>(out.eta);
    out.crest = executor.template plane_like<float>(out.eta);
    executor.extend(answers.log_odds);
    for_plane(executor, soft, SoftenPlane<i16>{answers.log_odds, soft});
    executor.extend(soft);
    for_plane(executor, soft, SharpenLogOdds{answers.log_odds, soft, out.crest});
    executor.extend(out.crest);
    for_plane(executor, soft, SoftenPlane<float>{out.crest, soft});
    executor.extend(soft);
    for_plane(executor, soft, DeepHeuristic{answers, soft, out});
  }
};

}  // namespace aco_edges
