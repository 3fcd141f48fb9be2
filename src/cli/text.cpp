#include "cli/text.hpp"

#include <fmt/format.h>

#include <bit>

namespace aco_edges::cli {
namespace {

// Of the UTF-8 character at the start, or 0 if there is none or it is a control code.
std::size_t printable_length(std::string_view text) {
  constexpr std::array<char32_t, 5> kLowest{0, 0, 0xA0, 0x800, 0x10000};  // By length.
  const auto first = static_cast<unsigned char>(text.front());
  const auto length = static_cast<std::size_t>(std::countl_one(first));
  if (length == 0) return first >= ' ' && first != 0x7F ? 1 : 0;
  if (length == 1 || length > 4 || length > text.size()) return 0;
  char32_t code = first & 0xFF >> (length + 1);
  for (const char byte : text.substr(1, length - 1)) {
    if ((byte & 0xC0) != 0x80) return 0;
    code = code << 6 | (byte & 0x3F);
  }
  const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
  return code >= kLowest[length] && code <= 0x10FFFF && !is_surrogate ? length : 0;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::size_t length = printable_length(text);
    shown += length > 0 ? std::string(text.substr(0, length)) : fmt::format("\\x{:02x}", text.front() & 0xFF);
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return shown;
}

std::string printable_lines(const std::string& text) {
  std::istringstream lines(text);
  std::string shown;
  for (std::string line; std::getline(lines, line);) shown += printable(line) + '\n';
  return shown;
}

}  // namespace aco_edges::cli
