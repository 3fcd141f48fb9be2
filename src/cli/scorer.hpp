// One binary map or label image against one reference: the work of `compare` and of `detect --reference`.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "aco_edges/detector.hpp"
#include "cli/console.hpp"
#include "cli/score_flags.hpp"
#include "io/image.hpp"

namespace aco_edges::cli {

class Scorer {
 public:
  // Adds the option that names the reference ("--reference" or "REFERENCE"), --diff and the ScoreFlags.
  void add_to(CLI::App& app, const std::string& reference_option = "--reference");

  ScoreFlags& flags() { return flags_; }
  [[nodiscard]] bool scores_regions() const { return flags_.reference.holds_regions; }

  // Empty if none was given; then score() is not to be called.
  [[nodiscard]] const std::filesystem::path& reference_path() const { return reference_path_; }

  // `outputs`, and what scoring them needs.
  [[nodiscard]] Outputs with_needs(Outputs outputs) const;

  // Before the work starts: reads the reference, if any, and checks that the diff can be written.
  // Throws FileError, or UsageError for a diff without a reference.
  void prepare(std::uint64_t max_pixels);

  // Adds the scores to `json`, returns them as lines for people, and writes the diff, over `background` if
  // that is not null. Throws FileError if the sizes differ.
  std::string score(const eval::EdgeMap& found, const io::Image* background, Json& json);
  std::string score(const eval::Labels& found, const io::Image* background, Json& json);

  // The same for the edges or the labels of `image`.
  std::string score(const Detection& detection, const io::Image& image, Json& json);

 private:
  void print_doubt_once();

  ScoreFlags flags_;
  std::filesystem::path reference_path_;
  std::filesystem::path diff_path_;
  Reference reference_;
};

}  // namespace aco_edges::cli
