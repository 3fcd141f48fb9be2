#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>

#include "io/bytes.hpp"

namespace aco_edges::io {

// An unsigned number of up to four bytes. One that does not lie wholly within `bytes` reads as 0.
inline std::uint32_t number_at(ByteSpan bytes, std::size_t offset, std::size_t length, std::endian order) {
  if (offset > bytes.size() || length > bytes.size() - offset) return 0;
  std::uint32_t number = 0;
  for (std::size_t i = 0; i < length; ++i) {
    number = number << 8 | bytes[offset + (order == std::endian::big ? i : length - 1 - i)];
  }
  return number;
}

inline bool has_at(ByteSpan bytes, std::size_t offset, std::string_view magic) {
  return offset <= bytes.size() && as_text(bytes).substr(offset).starts_with(magic);
}

inline std::string big_endian(std::uint64_t number, int length) {
  std::string bytes;
  while (length-- > 0) bytes += static_cast<char>(number >> 8 * length);
  return bytes;
}

}  // namespace aco_edges::io
