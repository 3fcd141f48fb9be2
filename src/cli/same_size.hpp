#pragma once

#include <filesystem>
#include <string>

#include "cli/text.hpp"
#include "io/file_error.hpp"
#include "io/image.hpp"

namespace aco_edges::cli {

// Throws FileError, with both sizes, unless the image of `file` has the size of `other`.
template <class Sized, class Other>
void require_same_size(const std::filesystem::path& file, const Sized& image, const std::string& other_name,
                       const Other& other) {
  if (image.width() == other.width() && image.height() == other.height()) return;
  throw io::FileError(file, "is " + size_text(image.width(), image.height()) + " but " + other_name + " is " +
                                size_text(other.width(), other.height()));
}

}  // namespace aco_edges::cli
