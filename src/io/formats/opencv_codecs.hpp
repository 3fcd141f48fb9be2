// OpenCV's codecs; its decoder is declared with the others.
#pragma once

#include <string>

#include "io/bytes.hpp"
#include "io/image.hpp"

namespace aco_edges::io {

// Before any thread starts: keeps OpenCV quiet, on the calling thread, and within the limit of pixels.
void set_up_opencv();

// Whether OpenCV has a decoder for a file that begins so, and that find_format() does not know.
bool opencv_knows(ByteSpan bytes);

// Packed grey or RGB; `extension` has no dot. Throws std::runtime_error.
Bytes encode_with_opencv(const ImageView& image, const std::string& extension, bool bilevel);

}  // namespace aco_edges::io
