#pragma once

#include <span>

#include "aco_edges/image.hpp"

namespace aco_edges {

/// How far a found pixel may lie from the reference pixel that it is paired with.
struct Tolerance {
  enum class Unit { diagonal, pixels };
  double value = 0.0075;
  Unit unit = Unit::diagonal;  ///< A share of the image's diagonal, or pixels.
};

struct CompareOptions {
  Tolerance tolerance = {};
  /// Thins all maps to one pixel before pairing, so that the width of a line does not count.
  bool thin = true;
};

/// A ratio with nothing to count is 0. The last two are taken on the maps as given, without
/// thinning, and are means over the references.
struct Scores {
  double precision = 0;  ///< The share of found pixels that have a partner in any reference.
  double recall = 0;     ///< The share of all references' pixels that have a partner.
  double f = 0;
  double pratt = 0;      ///< Pratt's figure of merit, with the usual constant of 1/9.
  double hausdorff = 0;  ///< In pixels; infinite between an empty map and one with edges.
};

/// Pairs the found pixels one to one with each reference's: as many pairs as possible, at the least
/// total distance. Maps have one channel, in host memory, and a value above zero is an edge.
/// Throws ImageError, or ParameterError for a negative tolerance. Safe to call from any thread.
[[nodiscard]] Scores compare(const ImageView& found, std::span<const ImageView> references,
                             const CompareOptions& options = {});
[[nodiscard]] Scores compare(const ImageView& found, const ImageView& reference,
                             const CompareOptions& options = {});

/// The F1s count regions that pair with one of a reference, and leave out the label 0. For the other three
/// that is a region like any other.
struct RegionScores {
  double f1 = 0;        ///< Of pairs whose intersection is over 0.5 of their union,
  double f1_70 = 0;     ///< and over 0.7.
  double covering = 0;  ///< The mean, over the references' pixels, of their region's best such overlap.
  double pri = 0;       ///< The probabilistic Rand index.
  double vi = 0;        ///< The variation of information, in bits; lower is better.
};

/// Label images have one channel, in host memory; pixels of one value are one region. Throws ImageError.
[[nodiscard]] RegionScores compare_regions(const ImageView& found, std::span<const ImageView> references);

}  // namespace aco_edges
