#pragma once

#include <span>

#include "io/read_image.hpp"

namespace aco_edges::io {

// Three channels, counted from 1, as red, green and blue. They may lie on pages of their own. Throws
// FileError, or ImageError if they differ in size or type.
Decoded read_bands(const ImageFile& file, ReadOptions options, std::span<const int, 3> channels);

}  // namespace aco_edges::io
