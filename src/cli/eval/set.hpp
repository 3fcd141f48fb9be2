// A folder of images or maps, with their references.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "cli/detector_flags.hpp"
#include "cli/eval/method.hpp"
#include "cli/eval/paired_files.hpp"
#include "cli/score_flags.hpp"
#include "eval/curve.hpp"
#include "io/read_image.hpp"

namespace aco_edges::cli {

struct Sample : SamplePaths {
  Reference reference{};

  [[nodiscard]] std::string name() const { return source.filename().string(); }
};

// References stay in memory, as bits or runs; a source is read whenever it is needed.
struct EvalSet {
  std::vector<Sample> samples;  // In the order of their names.
  Sources sources = Sources::images;
  std::size_t unpaired = 0;
  ReferenceOptions reference_options;
  eval::Protocol protocol;
  std::uint64_t max_pixels = io::kDefaultMaxPixels;
  DeviceOptions device;

  [[nodiscard]] bool holds_regions() const { return reference_options.holds_regions; }
  // All that can be scored against these references.
  [[nodiscard]] Wanted wanted() const { return holds_regions() ? Wanted::regions : Wanted::both; }
};

// Throws FileError, also if a size is not the reference's.
SampleImages read_source(const EvalSet& set, const Sample& sample);

// The flags that eval and tune share.
class EvalSetFlags {
 public:
  void add_to(CLI::App& app);

  // Prints the notices about the files. Throws FileError as pair_by_stem() does, or for a bad reference.
  [[nodiscard]] EvalSet load(const std::filesystem::path& folder, Sources sources = Sources::images) const;

  DetectorFlags detector;
  std::filesystem::path heuristic_maps;
  bool json = false;

 private:
  std::filesystem::path truth_;
  ScoreFlags scoring_;
  int thresholds_ = eval::Protocol().thresholds;
  std::size_t first_ = 0;
  bool paired_only_ = false;
  std::uint64_t max_pixels_ = io::kDefaultMaxPixels;
};

}  // namespace aco_edges::cli
