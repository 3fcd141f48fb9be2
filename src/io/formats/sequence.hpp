#pragma once

#include <filesystem>
#include <memory>

#include "io/formats/decoders.hpp"

namespace aco_edges::io {

// The pages of one file of any format, or of several files that follow one another in `bytes`.
std::unique_ptr<Pages> open_pages(ByteSpan bytes, const std::filesystem::path& name);

// For bytes that hold one file.
std::unique_ptr<Pages> open_single(ByteSpan bytes, const std::filesystem::path& name);

std::unique_ptr<Pages> as_pages(Image image);

// What can be taken from the start of a stream that may go on.
struct Split {
  std::size_t used = 0;  // 0 if more bytes must come first.
  bool is_image = false;
  std::size_t strays = 0;
  std::size_t needed = 0;  // In all, if that is known.
};

// `has_begun` after the first image: from then on, what is no image is passed by.
Split split_stream(ByteSpan bytes, bool has_ended, bool has_begun);

}  // namespace aco_edges::io
