// std::from_chars(), for every standard library.
#pragma once

#include <charconv>
#include <cstdlib>
#include <string>
#include <string_view>

namespace aco_edges {

// Reads the number at the start of `text`, and returns its length: 0 if there is none, or if it does not fit.
template <class Number>
std::size_t read_number(std::string_view text, Number& value) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() ? end - text.data() : 0;
}

// Emscripten's reads only integers. It also has no locale that would change the decimal point.
#ifdef __EMSCRIPTEN__
inline std::size_t read_number(std::string_view text, double& value) {
  const std::string terminated(text);
  char* end = nullptr;
  value = std::strtod(terminated.c_str(), &end);
  return end - terminated.c_str();
}
#endif

}  // namespace aco_edges
