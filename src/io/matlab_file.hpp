// References and edge maps in MATLAB's files, of version 5 to 7.3. Failures throw FileError.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "io/image.hpp"

namespace aco_edges::io {

// By its content, or by its extension so that a damaged one is reported as what it is.
bool is_matlab_file(const std::filesystem::path& path);

struct MatlabMaps {
  enum class Layout {
    annotators,  // BSDS's groundTruth, or a variable Boundaries: a map for each annotator.
    classes,     // SBD's GTcls or GTinst: a map for each class or object.
    single,      // The file's one matrix, of any name. Of a ucm2, the elements that stand for pixels.
  };
  std::vector<Image> maps;  // At least one, of one channel and one size.
  Layout layout;
};

// Which field of a struct is wanted. One without regions gives its boundaries, but those are no labels.
enum class MatlabField { boundaries, regions, labels };

MatlabMaps read_matlab_maps(const std::filesystem::path& path, MatlabField field, std::uint64_t max_pixels);

// One map, from an image file or a MAT-file.
Image read_map(const std::filesystem::path& path, std::uint64_t max_pixels);

// The images and the MAT-files in a folder, sorted.
std::vector<std::filesystem::path> list_maps(const std::filesystem::path& folder);

}  // namespace aco_edges::io
