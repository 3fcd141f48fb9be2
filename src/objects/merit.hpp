// How a closed tour is judged: sums along it give its traits, and a small perceptron gives their merit.
#pragma once

#include "objects/merit_weights.hpp"
#include "objects/tours.hpp"

namespace aco_edges::objects {

inline constexpr int kTraits = 33;
inline constexpr int kMeritUnits = 16;

// Integers, so that a tour's merit does not depend on where it began. Lengths are in sixteenths of a pixel.
struct TourSums {
  static constexpr int kUnit = 16;
  Content content{};
  int x = 0;
  int y = 0;
  int twice_area = 0;
  int length = 0;
  int on_border = 0;
  int evidence = 0;
  int doubt[3] = {};  // How far the evidence falls short of three levels.
  int weakest = Clue::kOne;
  int facing = 0;
  int beyond = 0;
  int unmatched = 0;
  int core = 0;
  int inside = 0;
  int dip = 0;
  int crossed_core = 0;
  int highest_dip = 0;
  int shared_evidence = 0;
  int leaps = 0;
  int left_turns = 0;
  int weak_turns = 0;
  // The deepest backward turn, which is what gives a touching pair away. It may span the tour's beginning.
  int turned = 0;
  int most_turned = 0;
  int least_turned = 0;
  int notch = 0;
  int xx_yy = 0;
  int xy = 0;

  ACO_RULE void add(const Link& link) {
    const int part = rounded(kUnit * link.length());
    const auto short_of = [&](int level) { return part * (level - smaller<int>(link.evidence, level)); };
    content.add(link.content);
    twice_area += x * link.dy - y * link.dx;
    x += link.dx;
    y += link.dy;
    length += part;
    on_border += part * link.is_on_border;
    evidence += part * link.evidence;
    doubt[0] += short_of(24);
    doubt[1] += short_of(56);
    doubt[2] += short_of(88);
    weakest = smaller<int>(weakest, link.evidence);
    facing += part * link.facing;
    beyond += part * link.beyond;
    unmatched += part * link.beyond * (Clue::kOne - link.evidence) / Clue::kOne;
    core += part * link.core;
    inside += part * link.inside;
    dip += part * link.dip;
    crossed_core += part * squared<int>(link.dip) / Clue::kOne;
    highest_dip = larger<int>(highest_dip, link.dip);
    shared_evidence += part * link.beyond * link.evidence / Clue::kOne;
    leaps += part - smaller(part, 3 * kUnit);
    left_turns += (abs(link.turn) - link.turn) / 2;
    weak_turns += abs(link.turn) * (Clue::kOne - link.evidence);
    turned += link.turn;
    most_turned = larger(most_turned, turned);
    least_turned = smaller(least_turned, turned);
    notch = larger(notch, most_turned - turned);
    xx_yy += (link.dx * link.dx - link.dy * link.dy) * kUnit * kUnit / part;
    xy += 2 * link.dx * link.dy * kUnit * kUnit / part;
  }

  // Each is of the order of 1.
  ACO_RULE void traits(float (&out)[kTraits]) const {
    const auto real = [](auto sum) { return static_cast<float>(sum); };
    const auto root = [](float value) { return sqrtf(larger(value, 0.0F)); };
    const float pixels = real(length) / kUnit;
    const float area = larger(real(twice_area) / 2, 1.0F);
    const auto mean = [&](int sum) { return real(sum) / (real(length) * Clue::kOne); };
    const auto held = [&](u32 sum) { return real(static_cast<int>(sum)) / Clue::kOne; };
    const float traits[kTraits] = {
        log2_of(smaller(pixels, 400.0F)) / 4,
        8 / (pixels + 8),
        12.566F * area / squared(pixels),
        real(on_border) / real(length),
        mean(evidence),
        root(mean(doubt[0])),
        root(mean(doubt[1])),
        root(mean(doubt[2])),
        real(weakest) / Clue::kOne,
        mean(facing),
        mean(beyond),
        root(mean(unmatched)),
        mean(core),
        mean(inside),
        root(real(leaps) / real(length)),
        at_most(root(real(left_turns) / kFullTurn), 1.5F),
        at_most(real(weak_turns) / (kFullTurn * Clue::kOne), 2),
        root(real(larger(notch, most_turned - kFullTurn - least_turned)) / kFullTurn),
        root(squared(real(xx_yy)) + squared(real(xy))) / real(length),
        clamped(held(content.inside) / area, 0.0F, 1.2F),
        clamped(held(content.core) / area, 0.0F, 1.2F),
        root(at_most((area - held(content.inside)) / pixels, 2)),
        root(at_most((area - held(content.core)) / pixels, 4)),
        root(at_most(held(content.parting) / pixels, 2)),
        root(at_most(held(content.valley) / area, 2)),
        at_most(root(held(content.parting) / 64), 2),
        root(mean(dip)),
        root(mean(crossed_core)),
        real(highest_dip) / Clue::kOne,
        real(dip) / real(beyond + 4 * kUnit * Clue::kOne),
        real(shared_evidence) / real(beyond + 4 * kUnit * Clue::kOne),
        root(at_most(held(content.valley) / pixels, 2)),
        at_most(root(held(content.valley) / 64), 2)};
    ACO_UNROLL
    for (int trait = 0; trait < kTraits; ++trait) out[trait] = traits[trait];
  }
};

// Log2 of the odds that the tour is an object's outline.
ACO_RULE float merit_of(const float (&traits)[kTraits]) {
  float units[kMeritUnits];
  ACO_UNROLL
  for (int unit = 0; unit < kMeritUnits; ++unit) units[unit] = merit_weight(kTraits, unit);
  ACO_UNROLL
  for (int trait = 0; trait < kTraits; ++trait) {
    ACO_UNROLL
    for (int unit = 0; unit < kMeritUnits; ++unit) units[unit] += traits[trait] * merit_weight(trait, unit);
  }
  float merit = merit_weight(kTraits + 2, 0);
  ACO_UNROLL
  for (int unit = 0; unit < kMeritUnits; ++unit)
    merit += larger(units[unit], 0.0F) * merit_weight(kTraits + 1, unit);
  // With most of its outline on the image's border, it may as well be a dark corner of the frame.
  constexpr int kShareOnBorder = 3;
  return merit - 64 * larger(traits[kShareOnBorder] - 0.5F, 0.0F);
}

ACO_RULE void traits_of(const Tours& tours, const Tour& tour, float (&traits)[kTraits]) {
  TourSums sums;
  tours.follow(tour, [&](int /*node*/, const Link& link) ACO_INLINE { sums.add(link); });
  sums.traits(traits);
}

}  // namespace aco_edges::objects
