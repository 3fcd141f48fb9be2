// Which sample values stand for black and white when the caller does not say.
#pragma once

#include "input/labels.hpp"
#include "input/pixels.hpp"

namespace aco_edges {

// Doubles as integers in the same order, for atomic_max. No finite value has key 0.
ACO_RULE u64 ordered_key(double value) {
  const auto bits = bit_cast<u64>(value);
  return bits >> 63 != 0 ? ~bits : bits | u64{1} << 63;
}

ACO_RULE double from_ordered_key(u64 key) {
  return bit_cast<double>(key >> 63 != 0 ? key ^ u64{1} << 63 : ~key);
}

struct ValueSurvey {
  // Keys of the value (index 0) and of its negative (index 1).
  u64 extreme[2];
  u64 robust[2];
  u64 extended[2];  // Surveyed only for lines.
  u32 finer_than_bytes;
  u32 bytes_above_one;
  LabelSurvey labels;
};

// Bytes are 0..255, unless none exceeds 1: then the image is a mask. An item is a row, and a photo's first
// pixels end it.
struct SurveyBytes {
  Source source;
  Buffer<ValueSurvey> survey;

  ACO_RULE void operator()(int y) const {
    for (int x = 0; x < source.width; ++x) {
      if (x % 64 == 0 && atomic_read(survey->bytes_above_one) != 0) return;
      if (source.has_alpha() && source.sample<u8>(x, y, source.channels - 1) == 0) continue;
      for (int colour = 0; colour < source.colours(); ++colour) {
        if (source.sample<u8>(x, y, colour) > 1) return atomic_write(survey->bytes_above_one, 1U);
      }
    }
  }
};

template <class T>
struct FindLabels {
  SurveyLabels<T> pieces;
  Buffer<ValueSurvey> survey;

  ACO_RULE void operator()(int piece, int y) const { pieces(piece, y, survey->labels); }
};

struct ChooseByteRange {
  Buffer<ValueSurvey> survey;
  bool automatic;
  Buffer<ValueRange> range;

  ACO_RULE void operator()(int /*item*/) const {
    const int gain = automatic && survey->bytes_above_one == 0 ? kWhite : kWhite / 255;
    *range = {0, static_cast<double>(gain), gain, survey->labels.holds_labels()};
  }
};

// The few largest values seen, in falling order.
struct Leaders {
  static constexpr int kCount = 5;
  static constexpr double kNone = -1.7976931348623157e308;
  double values[kCount] = {kNone, kNone, kNone, kNone, kNone};

  ACO_RULE void add(double value) {
    if (value <= values[kCount - 1]) return;
    ACO_UNROLL
    for (double& leader : values) {
      const double displaced = smaller(leader, value);
      leader = larger(leader, value);
      value = displaced;
    }
  }
};

ACO_RULE void raise_key(u64& key, double value) {
  if (value > Leaders::kNone && atomic_read(key) < ordered_key(value)) atomic_max(key, ordered_key(value));
}

// Each tile's robust extremes, indexed as in ValueSurvey; or planes of width 0.
struct TileExtremes {
  Plane<double> sides[2];
};

// The robust extremes are those that five pixels of one 8x8 tile reach. Unlike a percentile, that
// ignores hot pixels yet keeps a thin line, or one small cell in an empty field.
template <class T>
struct SurveyValues {
  static constexpr int kTile = 8;
  Source source;
  Buffer<ValueSurvey> survey;
  TileExtremes tiles;

  [[nodiscard]] ACO_RULE bool is_widened_byte(double sample) const {
    const double byte = clamped(sample / white_of<T>(source), -1.0, 2.0) * 255;
    return byte >= 0 && byte < 255.5 && fabs(byte - floor(byte + 0.5)) <= byte * 1e-6;
  }

  ACO_RULE void operator()(int tile_x, int tile_y) const {
    Leaders leaders[2];
    bool bytes_only = atomic_read(survey->finer_than_bytes) == 0;
    const bool is_news = bytes_only;
    for (int y = tile_y * kTile; y < smaller((tile_y + 1) * kTile, source.height); ++y) {
      for (int x = tile_x * kTile; x < smaller((tile_x + 1) * kTile, source.width); ++x) {
        if (source.has_alpha() && !(source.sample<T>(x, y, source.channels - 1) > 0)) continue;
        double peaks[2] = {Leaders::kNone, Leaders::kNone};
        for (int colour = 0; colour < source.colours(); ++colour) {
          const auto sample = static_cast<double>(source.sample<T>(x, y, colour));
          if (!is_finite(sample)) continue;
          peaks[0] = larger(peaks[0], sample);
          peaks[1] = larger(peaks[1], -sample);
          bytes_only = bytes_only && is_widened_byte(sample);
        }
        leaders[0].add(peaks[0]);
        leaders[1].add(peaks[1]);
      }
    }
    ACO_UNROLL
    for (int side = 0; side < 2; ++side) {
      raise_key(survey->extreme[side], leaders[side].values[0]);
      raise_key(survey->robust[side], leaders[side].values[Leaders::kCount - 1]);
      if (tiles.sides[side].width != 0)
        tiles.sides[side](tile_x, tile_y) = leaders[side].values[Leaders::kCount - 1];
    }
    if (is_news && !bytes_only) atomic_write(survey->finer_than_bytes, 1U);
  }
};

// The extended extremes are those that a tile reaches in every row, or in every column, of 7x7 tiles. A line
// of 50 pixels does so, and stars, sparks or specks do not.
struct SurveyExtended {
  static constexpr int kSide = 7;
  TileExtremes tiles;
  Buffer<ValueSurvey> survey;

  static ACO_RULE double reached_throughout(const Plane<double>& values, int left, int top, bool by_rows) {
    double least = -Leaders::kNone;
    for (int along = 0; along < kSide; ++along) {
      double most = Leaders::kNone;
      for (int across = 0; across < kSide; ++across) {
        const int x = left + (by_rows ? across : along);
        const int y = top + (by_rows ? along : across);
        if (values.contains(x, y)) most = larger(most, values(x, y));
      }
      least = smaller(least, most);
    }
    return least;
  }

  ACO_RULE void operator()(int left, int top) const {
    ACO_UNROLL
    for (int side = 0; side < 2; ++side) {
      raise_key(survey->extended[side], larger(reached_throughout(tiles.sides[side], left, top, true),
                                               reached_throughout(tiles.sides[side], left, top, false)));
    }
  }
};

struct ChooseRange {
  // Compact things are clipped where they exceed the extended ones by this many times their span. That leaves
  // a faint line a hundred levels or so, and a clipped star small.
  static constexpr double kHeadroom = 20;
  Buffer<ValueSurvey> survey;
  double white;
  Buffer<ValueRange> range;

  ACO_RULE void operator()(int /*item*/) const {
    const ValueSurvey& seen = *survey;
    *range = {0, kWhite / white, 0, seen.labels.holds_labels()};
    // Bytes with gaps are a mask when other bytes would be.
    if (white == 255 && seen.extreme[0] != 0 && from_ordered_key(seen.extreme[0]) <= 1) range->gain = kWhite;
    if (seen.finer_than_bytes == 0 || range->labels != 0) return;
    const bool robust_spread =
        seen.robust[0] != 0 && from_ordered_key(seen.robust[0]) > -from_ordered_key(seen.robust[1]);
    const u64* keys = robust_spread ? seen.robust : seen.extreme;
    double high = from_ordered_key(keys[0]);
    double low = -from_ordered_key(keys[1]);
    if (seen.extended[0] != 0) {
      const double top = from_ordered_key(seen.extended[0]);
      const double bottom = -from_ordered_key(seen.extended[1]);
      if (top > bottom) {
        high = smaller(high, top + kHeadroom * (top - bottom));
        low = larger(low, bottom - kHeadroom * (top - bottom));
      }
    }
    const bool fills_type = low >= 0 && high <= white && high - low >= white / 2;
    if (!fills_type) *range = {low, high > low ? (kWhite / 2.0) / (high / 2 - low / 2) : 0};
  }
};

}  // namespace aco_edges
