#include "eval/region_counts.hpp"

#include <algorithm>
#include <cmath>

#include "aco_edges/errors.hpp"
#include "core/text.hpp"

namespace aco_edges::eval {
namespace {

// The pixels that two labels share, by the found label in the high half and the reference's in the low.
std::unordered_map<std::uint64_t, std::int64_t> shared_pixels(const Labels& found, const Labels& reference) {
  std::unordered_map<std::uint64_t, std::int64_t> shared;
  auto next = reference.runs().begin();
  Labels::Run theirs{};
  for (Labels::Run ours : found.runs()) {
    while (ours.length > 0) {
      if (theirs.length == 0) theirs = *next++;
      const std::uint32_t length = std::min(ours.length, theirs.length);
      shared[std::uint64_t{ours.label} << 32 | theirs.label] += length;
      ours.length -= length;
      theirs.length -= length;
    }
  }
  return shared;
}

std::vector<double> areas_of(const Labels& labels) {
  std::vector<double> areas(labels.count() + 1);
  for (const Labels::Run& run : labels.runs()) areas[run.label] += run.length;
  return areas;
}

using OnMatch = std::function<void(std::size_t found_label, std::size_t reference_label)>;

RegionCounts against_one(const Labels& found, const std::vector<double>& found_areas, const Labels& reference,
                         const OnMatch& on_match = {}) {
  const std::vector<double> areas = areas_of(reference);
  std::vector<double> best_overlaps(areas.size());
  RegionCounts counts{.annotators = 1,
                      .found = static_cast<std::int64_t>(found.count()),
                      .reference = static_cast<std::int64_t>(reference.count()),
                      .pixels = static_cast<double>(found.width()) * found.height()};
  double split_pairs = 0;  // Ordered pairs of pixels that are together in one and apart in the other.
  for (const auto& [pair, count] : shared_pixels(found, reference)) {
    const std::uint64_t ours = pair >> 32, theirs = pair & 0xFFFFFFFF;
    const auto both = static_cast<double>(count);
    const double overlap = both / (found_areas[ours] + areas[theirs] - both);
    best_overlaps[theirs] = std::max(best_overlaps[theirs], overlap);
    // No region can overlap two others by more than a half, so these pairs are one to one.
    if (ours != 0 && theirs != 0 && overlap > 0.5) {
      ++counts.matched;
      if (overlap > 0.7) ++counts.matched_70;
      if (on_match) on_match(ours, theirs);
    }
    split_pairs += both * (found_areas[ours] + areas[theirs] - 2 * both);
    counts.variation += both / counts.pixels * std::log2(found_areas[ours] / both * (areas[theirs] / both));
  }
  for (std::size_t label = 0; label < areas.size(); ++label)
    counts.covered += areas[label] * best_overlaps[label];
  counts.rand_index = 1 - split_pairs / std::max(counts.pixels * (counts.pixels - 1), 1.0);
  return counts;
}

// Calls visit(point, label) for the pixels of regions that have another label beside them.
template <class Visit>
void for_each_rim_pixel(const Labels& labels, const Visit& visit) {
  Raster<std::uint32_t> pixels{labels.width(), labels.height(), {}};
  for (const auto [length, label] : labels.runs()) pixels.values.insert(pixels.values.end(), length, label);
  for (int y = 0; y < pixels.height; ++y) {
    for (int x = 0; x < pixels.width; ++x) {
      const std::uint32_t label = pixels.at(x, y);
      const bool is_inside = pixels.at(std::max(x - 1, 0), y) == label &&
                             pixels.at(std::min(x + 1, pixels.width - 1), y) == label &&
                             pixels.at(x, std::max(y - 1, 0)) == label &&
                             pixels.at(x, std::min(y + 1, pixels.height - 1)) == label;
      if (label != 0 && !is_inside) visit(Point{x, y}, label);
    }
  }
}

}  // namespace

RegionCounts& RegionCounts::operator+=(const RegionCounts& more) {
  images += more.images;
  annotators += more.annotators;
  found += more.found;
  reference += more.reference;
  matched += more.matched;
  matched_70 += more.matched_70;
  pixels += more.pixels;
  covered += more.covered;
  rand_index += more.rand_index;
  variation += more.variation;
  return *this;
}

RegionScores RegionCounts::scores() const {
  const auto ratio = [](auto part, auto whole) {
    return whole > 0 ? static_cast<double>(part) / static_cast<double>(whole) : 0;
  };
  return {ratio(2 * matched, found + reference), ratio(2 * matched_70, found + reference),
          ratio(covered, pixels), ratio(rand_index, images), ratio(variation, images)};
}

RegionCounts count_regions(const Labels& found, std::span<const Labels> references) {
  if (references.empty()) throw ImageError("there is no reference");
  const std::vector<double> found_areas = areas_of(found);
  RegionCounts counts{.images = 1};
  for (const Labels& reference : references) {
    if (reference.width() != found.width() || reference.height() != found.height()) {
      throw ImageError("the reference is " + size_text(reference.width(), reference.height()) +
                       " but the label image is " + size_text(found.width(), found.height()));
    }
    counts += against_one(found, found_areas, reference);
  }
  counts.rand_index /= static_cast<double>(references.size());
  counts.variation /= static_cast<double>(references.size());
  return counts;
}

Outcome region_outcome(const Labels& found, std::span<const Labels> references) {
  Outcome outcome;
  const std::vector<double> found_areas = areas_of(found);
  std::vector<bool> is_right(found.count() + 1);
  for (const Labels& reference : references) {
    std::vector<bool> is_found(reference.count() + 1);
    against_one(found, found_areas, reference,
                [&](std::size_t ours, std::size_t theirs) { is_right[ours] = is_found[theirs] = true; });
    for_each_rim_pixel(reference, [&](Point point, std::uint32_t label) {
      if (!is_found[label]) outcome.missed.push_back(point);
    });
  }
  for_each_rim_pixel(found, [&](Point point, std::uint32_t label) {
    (is_right[label] ? outcome.matched : outcome.spurious).push_back(point);
  });
  return outcome;
}

}  // namespace aco_edges::eval
