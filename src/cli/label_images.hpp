// Label images, from the forms that people have to the form that is scored.
#pragma once

#include <filesystem>
#include <string>

#include "eval/labels.hpp"
#include "io/ink.hpp"

namespace aco_edges::cli {

struct FoundLabels {
  eval::Labels labels;
  std::string doubt{};  // A notice, or empty.
};

// Each value or colour is a label. Zero, black and clear are the ground; with the polarity dark, the
// brightest is. In a mask of two values, each connected part is a label.
FoundLabels to_labels(const io::Image& image, io::Polarity polarity);

// One label image, from an image file or a MAT-file. Throws FileError.
io::Image read_label_image(const std::filesystem::path& path, std::uint64_t max_pixels);

}  // namespace aco_edges::cli
