// Numbers and lists, to and from text.
#pragma once

#include <array>
#include <charconv>
#include <cstddef>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>

#include "core/read_number.hpp"
#include "core/text.hpp"

namespace aco_edges::cli {

// Empty unless all of `text` is such a number.
template <class Number>
std::optional<Number> to_number(std::string_view text) {
  Number value{};
  if (text.empty() || read_number(text, value) != text.size()) return std::nullopt;
  return value;
}

// The fewest digits that read back as `number`, with no exponent.
inline std::string exact_text(double number) {
  std::array<char, 400> text{};
  return {text.data(),
          std::to_chars(text.data(), text.data() + text.size(), number, std::chars_format::fixed).ptr};
}

template <class Items>
std::string join(const Items& items, std::string_view separator = ", ") {
  std::string text;
  for (const auto& item : items) text.append(text.empty() ? "" : separator).append(item);
  return text;
}

// Breaks lines between words; each new line begins with `indent`.
inline std::string wrap(const std::string& text, std::size_t width, const std::string& indent = "") {
  std::istringstream words(text);
  std::string wrapped;
  std::size_t line_start = 0;
  for (std::string word; words >> word; wrapped += word) {
    if (wrapped.empty()) continue;
    const bool fits = wrapped.size() - line_start + word.size() < width;
    wrapped += fits ? " " : "\n" + indent;
    if (!fits) line_start = wrapped.size();
  }
  return wrapped;
}

// Safe on a terminal, and valid UTF-8: control codes, and bytes that belong to no character, become \xNN.
std::string printable(std::string_view text);

// The same for each line; all end in a newline.
std::string printable_lines(const std::string& text);

// "1 image", "2 images".
inline std::string count_of(std::size_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

}  // namespace aco_edges::cli
