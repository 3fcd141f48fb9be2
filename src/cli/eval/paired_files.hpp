// Which files of several folders belong together: those with one stem.
#pragma once

#include <cstddef>
#include <filesystem>
#include <vector>

namespace aco_edges::cli {

// Folders, or one file of each.
struct SamplePaths {
  std::filesystem::path source;  // Images, or some detector's maps.
  std::filesystem::path truth;
  std::filesystem::path heuristic_map{};  // May be empty.
};

enum class Sources { images, maps };

struct PairedFiles {
  std::vector<SamplePaths> samples;  // At least one, in the order of their names.
  std::size_t unpaired = 0;          // Sources and references.
};

// Throws FileError for a stem that two files share and, unless `paired_only`, for a source or a reference
// without its partner. All images and maps in the folders are protected as inputs, paired or not.
PairedFiles pair_by_stem(const SamplePaths& folders, Sources sources, bool paired_only);

}  // namespace aco_edges::cli
