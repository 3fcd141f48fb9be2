#include "cli/table.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace aco_edges::cli {

std::string to_text(const Table& table) {
  std::vector<std::size_t> widths(table.front().size());
  for (const auto& row : table) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const auto& row : table) {
    text += fmt::format("{}{:<{}}", text.empty() ? "" : "\n", row[0], widths[0]);
    for (std::size_t i = 1; i < row.size(); ++i) text += fmt::format("  {:>{}}", row[i], widths[i]);
  }
  return text;
}

}  // namespace aco_edges::cli
