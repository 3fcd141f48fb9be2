// References and other detectors' maps, from the forms that people have to the forms that are scored.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "aco_edges/errors.hpp"
#include "eval/labels.hpp"
#include "eval/truth.hpp"
#include "io/file_error.hpp"
#include "io/ink.hpp"

namespace aco_edges::cli {

// Returns work(). An ImageError from it becomes that file's FileError.
template <class Work>
auto naming_file(const std::filesystem::path& path, Work work) {
  try {
    return work();
  } catch (const ImageError& error) {
    throw io::FileError(path, error.what());
  }
}

// What the user has not said is taken by default, and doubted if the file looks otherwise.
struct ReferenceOptions {
  io::Polarity polarity = io::Polarity::automatic;
  std::optional<eval::TruthAs> kind{};
  std::optional<double> level{};
  bool holds_regions = false;
};

struct Reference {
  std::vector<eval::EdgeMap> annotators;         // At least one, all of one size.
  io::Polarity polarity = io::Polarity::bright;  // Never automatic.
  std::string doubt{};                           // A notice that names the flag to use, or empty.
  std::vector<eval::Labels> regions{};           // In place of the annotators' lines, if regions are scored.

  [[nodiscard]] bool is_empty() const { return annotators.empty() && regions.empty(); }
  [[nodiscard]] int width() const { return regions.empty() ? annotators[0].width() : regions[0].width(); }
  [[nodiscard]] int height() const { return regions.empty() ? annotators[0].height() : regions[0].height(); }
};

// One map as one annotator's lines. `is_marks` is for a map in which every value but 0 is meant as an edge.
Reference to_reference_lines(const io::Image& image, const ReferenceOptions& options, bool is_marks = false);

// An image, a MAT-file or a folder of those. Each page and each file adds its annotators. Throws FileError.
Reference read_reference(const std::filesystem::path& path, const ReferenceOptions& options,
                         std::uint64_t max_pixels);

struct BinaryEdges {
  eval::EdgeMap map;
  io::Polarity polarity;
  bool had_shades;  // More than the background and one level of ink.
};

// An edge is at least halfway from the background to the strongest ink. Throws ImageError.
BinaryEdges to_binary_edges(const io::Image& image, io::Polarity polarity);

struct GradedEdges {
  eval::GradedMap map;
  io::Polarity polarity;
};

// Throws ImageError for values beyond io::Ink's usual range.
GradedEdges to_graded_edges(const io::Image& image, io::Polarity polarity);

// Whether to_graded_edges() would find the polarity dark.
bool is_dark_on_bright(const io::Image& image);

}  // namespace aco_edges::cli
