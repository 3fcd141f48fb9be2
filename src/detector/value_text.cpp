#include "detector/value_text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "core/read_number.hpp"

namespace aco_edges {
namespace {

template <class Number>
std::optional<Number> parse(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  Number value{};
  if (text.empty() || read_number(text, value) != text.size()) return std::nullopt;
  return value;
}

}  // namespace

std::optional<double> parse_real(std::string_view text) {
  const auto value = parse<double>(text);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

std::optional<std::uint64_t> parse_integer(std::string_view text) {
  if (const auto exact = parse<std::uint64_t>(text)) return exact;
  // 1e5 and 256.0 are whole numbers too, as long as a double holds them exactly.
  const auto real = parse_real(text);
  if (!real || *real < 0 || *real >= 0x1p53 || std::floor(*real) != *real) return std::nullopt;
  return static_cast<std::uint64_t>(*real);
}

std::optional<Bounds> parse_interval(std::string_view text) {
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos) return std::nullopt;
  const auto low = parse_real(text.substr(0, colon));
  const auto high = parse_real(text.substr(colon + 1));
  if (!low || !high || *low >= *high) return std::nullopt;
  return Bounds{*low, *high};
}

std::string number_text(double value) {
  std::array<char, 32> text{};
  return {text.data(),
          std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::general).ptr};
}

std::string either_of(const std::vector<std::string>& options) {
  std::string text;
  for (std::size_t index = 0; index < options.size(); ++index) {
    if (index > 0) text += index + 1 == options.size() ? " or " : ", ";
    text += options[index];
  }
  return text;
}

std::string in_quotes(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(
      line, [](unsigned char character) { return character < ' '; }, '?');
  return "'" + line + "'";
}

}  // namespace aco_edges
