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

RegionCounts against_one(const Labels& found, const std::vector<double>& found_areas,
                         const Labels& reference) {
  const std::vector<double> areas = areas_of(reference);
  std::vector<double> best_overlaps(areas.size());
  RegionCounts counts{.found = static_cast<std::int64_t>(found.count()),
                      .reference = static_cast<std::int64_t>(reference.count()),
                      .pixels = static_cast<double>(found.width()) * found.height()};
  double split_pairs = 0;  // Ordered pairs of pixels that are together in one and apart in the other.
  for (const auto& [pair, count] : shared_pixels(found, reference)) {
    const std::uint64_t ours = pair >> 32, theirs = pair & 0xFFFFFFFF;
    const auto both = static_cast<double>(count);
    const double overlap = both / (found_areas[ours] + areas[theirs] - both);
    best_overlaps[theirs] = std::max(best_overlaps[theirs], overlap);
    // No region can overlap two others by more than a half, so these pairs are one to one.
    counts.matched += ours != 0 && theirs != 0 && overlap > 0.5 ? 1 : 0;
    counts.matched_70 += ours != 0 && theirs != 0 && overlap > 0.7 ? 1 : 0;
    split_pairs += both * (found_areas[ours] + areas[theirs] - 2 * both);
    counts.variation += both / counts.pixels * std::log2(found_areas[ours] / both * (areas[theirs] / both));
  }
  for (std::size_t label = 0; label < areas.size(); ++label)
    counts.covered += areas[label] * best_overlaps[label];
  counts.rand_index = 1 - split_pairs / std::max(counts.pixels * (counts.pixels - 1), 1.0);
  return counts;
}

}  // namespace

RegionCounts& RegionCounts::operator+=(const RegionCounts& more) {
  images += more.images;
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

}  // namespace aco_edges::eval
