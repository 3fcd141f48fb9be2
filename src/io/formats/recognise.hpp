// What kind of file this is.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>

#include "io/bytes.hpp"
#include "io/formats/decode_error.hpp"

namespace aco_edges::io {

enum class InputFormat { png, jpeg, tiff, bmp, pnm, webp, gif, other };  // OpenCV knows the other ones.

constexpr std::size_t kSignatureLength = 256;

// By the first kSignatureLength bytes. Never `other`.
std::optional<InputFormat> find_format(ByteSpan bytes);

// Throws DecodeError for a file that nothing decodes. The name only tells camera raw files from the TIFFs
// that they are built on.
InputFormat readable_format(ByteSpan bytes, const std::filesystem::path& name);

DecodeError camera_raw_refusal();

// Photos that may need converting (HEIC, raw) count as images, so that a batch reports them.
bool has_image_extension(const std::filesystem::path& name);

}  // namespace aco_edges::io
