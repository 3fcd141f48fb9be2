// A row of the table of parameters.
#pragma once

#include <string_view>
#include <vector>

namespace aco_edges {

enum class ValueKind {
  integer,   // Up to 64 bits, unsigned.
  real,      //
  flag,      // "true" or "false"; on the command line, the bare flag means true.
  word,      // Only one of `words`.
  interval,  // "LOW:HIGH".
  path,      // Of a file.
};

struct Bounds {
  double low = 0;
  double high = 0;
};

struct ParameterInfo {
  std::string_view name;
  ValueKind kind;
  Bounds allowed;
  std::vector<std::string_view> words;  // Accepted besides the numbers, such as "auto".
  std::string_view help;
  Bounds search = {};  // Where tune looks; empty for a parameter that it leaves alone.
};

}  // namespace aco_edges
