#include "cli/reference.hpp"

#include <algorithm>
#include <cmath>

#include "cli/label_images.hpp"
#include "cli/same_size.hpp"
#include "eval/thinning.hpp"
#include "io/matlab_file.hpp"
#include "io/read_image.hpp"

namespace aco_edges::cli {
namespace {

using eval::TruthAs;
using Layout = io::MatlabMaps::Layout;

constexpr double kHalf = 0.5;
// A poor detector may well mark half of the image, and must not be turned into a good one.
constexpr double kLeastBackground = 0.75;

bool has_shades(const std::vector<float>& ink) {
  std::vector<float> levels;
  for (const float value : ink) {
    if (std::isnan(value) || std::ranges::count(levels, value) > 0) continue;
    if (levels.size() == 2) return true;
    levels.push_back(value);
  }
  return false;
}

// Whether more pixels lie between the two tones than the rim of a soft mask explains.
bool is_more_than_a_mask(const eval::Raster<float>& ink, const eval::EdgeMap& outline) {
  constexpr double kNearTone = 0.15;
  constexpr int kWidestRim = 4;
  const eval::EdgeMap between =
      eval::marked_pixels(ink, kNearTone).without(eval::marked_pixels(ink, 1 - kNearTone));
  return between.count() > kWidestRim * outline.count();
}

std::string doubt_about_lines(const eval::Raster<float>& ink, const eval::EdgeMap& marked,
                              const ReferenceOptions& options, bool is_marks) {
  const TruthAs likely = options.kind ? TruthAs::lines : eval::likely_kind(marked);
  if (likely == TruthAs::outlines) {
    return "looks like filled regions, not lines; try `--truth-as outlines` (or centres, for wide strokes)";
  }
  std::string doubt =
      likely == TruthAs::lines
          ? ""
          : "looks like thick strokes, not thin lines; try `--truth-as centres` (or outlines, for regions)";
  if (options.level || !(is_marks ? has_shades(ink.values) : eval::has_faint_lines(ink, marked)))
    return doubt;
  doubt += doubt.empty() ? "looks graded, " : ". It also looks graded, ";
  return doubt + (is_marks ? "and even the faintest ink counts; try `--truth-level 0.5`"
                           : "and ink below half strength is left out; try `--truth-level 0.1`");
}

// One map as one annotator.
Reference to_reference(const io::Image& image, const ReferenceOptions& options, bool is_marks) {
  if (!options.holds_regions) return to_reference_lines(image, options, is_marks);
  const bool is_automatic = options.polarity == io::Polarity::automatic;
  FoundLabels found = to_labels(image, options.polarity);
  return {{}, is_automatic ? io::Polarity::bright : options.polarity, found.doubt, {std::move(found.labels)}};
}

Reference from_matlab(const io::MatlabMaps& file, ReferenceOptions options) {
  if (file.layout == Layout::single) return to_reference(file.maps[0], options, false);
  // A class is no second opinion: together they are one annotator, whose lines double where classes meet.
  const bool are_classes = file.layout == Layout::classes;
  if (are_classes && !options.kind) options.kind = TruthAs::lines;
  Reference reference;
  for (const io::Image& map : file.maps) {
    Reference one = to_reference(map, options, true);
    reference.polarity = one.polarity;
    if (reference.doubt.empty()) reference.doubt = one.doubt;
    if (are_classes && !reference.annotators.empty()) {
      one.annotators[0].for_each_point(
          [&](eval::Point point) { reference.annotators[0].set(point.x, point.y); });
    } else {
      reference.annotators.push_back(std::move(one.annotators[0]));
    }
  }
  if (are_classes) reference.annotators[0] = eval::thinned(reference.annotators[0]);
  return reference;
}

// `part` came from `file`.
void add_annotators(Reference& reference, Reference part, const std::filesystem::path& file) {
  if (reference.is_empty()) {
    reference.polarity = part.polarity;
  } else {
    require_same_size(file, part, "the first annotator's map", reference);
  }
  if (reference.doubt.empty()) reference.doubt = part.doubt;
  std::ranges::move(part.annotators, std::back_inserter(reference.annotators));
  std::ranges::move(part.regions, std::back_inserter(reference.regions));
}

Reference from_pages(const std::filesystem::path& path, const ReferenceOptions& options,
                     std::uint64_t max_pixels) {
  const io::ImageFile file(path);
  Reference reference;
  for (int page = 1; page <= file.page_count(); ++page) {
    const io::Image image =
        file.read({.max_pixels = max_pixels, .page = page, .blanks_no_data = false}).image;
    if (page > 1 && image.pixel_count() * file.page_count() > std::max(max_pixels, io::kDefaultMaxPixels))
      throw ImageError("its pages have too many pixels in all; --max-pixels raises the limit");
    add_annotators(reference, to_reference(image, options, false), path);
  }
  return reference;
}

}  // namespace

Reference to_reference_lines(const io::Image& image, const ReferenceOptions& options, bool is_marks) {
  const bool is_automatic = options.polarity == io::Polarity::automatic;
  io::Ink found =
      io::find_ink(image, is_marks && is_automatic ? io::Polarity::bright : options.polarity, kHalf);
  const eval::Raster<float> ink{image.width(), image.height(), std::move(found.values)};
  if (options.kind == TruthAs::outlines && !options.level && options.polarity != io::Polarity::alpha) {
    const eval::Raster<double> labels{image.width(), image.height(), io::find_labels(image)};
    if (!eval::has_blends(labels)) return {{eval::label_borders(labels)}, found.polarity};
  }

  const eval::EdgeMap marked = eval::marked_pixels(ink, options.level.value_or(is_marks ? 0 : kHalf));
  Reference reference{{eval::lines_of(marked, options.kind.value_or(TruthAs::lines))}, found.polarity};
  if (options.kind != TruthAs::outlines) {
    reference.doubt = doubt_about_lines(ink, marked, options, is_marks);
  } else if (!options.level && is_more_than_a_mask(ink, reference.annotators[0])) {
    reference.doubt =
        "has blended shades, not exact labels, so it counts as one mask; `--truth-level X` sets where "
        "that is cut, and labels need a lossless file";
  }
  return reference;
}

Reference read_reference(const std::filesystem::path& path, const ReferenceOptions& options,
                         std::uint64_t max_pixels) {
  if (io::is_folder(path)) {
    Reference reference;
    for (const std::filesystem::path& file : io::list_maps(path))
      add_annotators(reference, read_reference(file, options, max_pixels), file);
    if (reference.is_empty()) throw io::FileError(path, "holds no annotator's map");
    return reference;
  }
  return naming_file(path, [&] {
    if (!io::is_matlab_file(path)) return from_pages(path, options, max_pixels);
    if (options.holds_regions) {
      Reference reference;
      for (const io::Image& map : io::read_matlab_maps(path, io::MatlabField::labels, max_pixels).maps)
        add_annotators(reference, to_reference(map, options, false), path);
      return reference;
    }
    const auto field =
        options.kind == TruthAs::outlines ? io::MatlabField::regions : io::MatlabField::boundaries;
    return from_matlab(io::read_matlab_maps(path, field, max_pixels), options);
  });
}

BinaryEdges to_binary_edges(const io::Image& image, io::Polarity polarity) {
  io::Ink ink = io::find_ink(image, polarity, kHalf);
  const bool shades = has_shades(ink.values);
  return {eval::marked_pixels({image.width(), image.height(), std::move(ink.values)}, kHalf), ink.polarity,
          shades};
}

GradedEdges to_graded_edges(const io::Image& image, io::Polarity polarity) {
  constexpr float kRounding = 1e-3F;
  const io::Ink ink = io::find_ink(image, polarity, kLeastBackground);
  GradedEdges edges{{image.width(), image.height(), {}}, ink.polarity};
  edges.map.values.reserve(ink.values.size());
  for (const float value : ink.values) {
    if (value < -kRounding || value > 1 + kRounding) {
      throw ImageError("an edge map's values must be floats from 0 to 1, or integers from 0 to 65535");
    }
    const float strength = value > 0 ? std::min(value, 1.0F) : 0;
    edges.map.values.push_back(static_cast<std::uint16_t>(std::lrint(strength * eval::kFullStrength)));
  }
  return edges;
}

bool is_dark_on_bright(const io::Image& image) {
  return io::find_ink(image, io::Polarity::automatic, kLeastBackground).polarity == io::Polarity::dark;
}

}  // namespace aco_edges::cli
