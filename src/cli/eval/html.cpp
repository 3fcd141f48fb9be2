#include "cli/eval/html.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/text.hpp"
#include "io/write_image.hpp"

namespace aco_edges::cli {
namespace {

std::string base64(io::ByteSpan bytes) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t start = 0; start < bytes.size(); start += 3) {
    const std::size_t present = std::min<std::size_t>(3, bytes.size() - start);
    std::uint32_t group = 0;
    for (std::size_t i = 0; i < present; ++i) group |= std::uint32_t{bytes[start + i]} << (16 - 8 * i);
    for (std::size_t i = 0; i < 4; ++i) text += i <= present ? kDigits[group >> (18 - 6 * i) & 63] : '=';
  }
  return text;
}

}  // namespace

std::string html_text(std::string_view text) {
  std::string html;
  for (const char letter : printable(text)) {
    const bool special = std::string_view("&<>\"'").find(letter) != std::string_view::npos;
    html += special ? fmt::format("&#{};", static_cast<int>(letter)) : std::string(1, letter);
  }
  return html;
}

std::string html_table(const Table& table) {
  std::string html = "<div class=\"wide\"><table>\n";
  for (const auto& row : table) {
    html += "<tr>";
    for (const std::string& cell : row) {
      html += fmt::format("<{0}>{1}</{0}>", &row == &table.front() ? "th" : "td", html_text(cell));
    }
    html += "</tr>\n";
  }
  return html + "</table></div>\n";
}

std::string html_figure(const io::Image& picture, std::string_view description, std::string_view caption) {
  return fmt::format(
      "<figure><img alt=\"{}\" src=\"data:image/png;base64,{}\"><figcaption>{}</figcaption></figure>\n",
      html_text(description), base64(io::encode_image(picture.view(), io::OutputFormat::png)), caption);
}

}  // namespace aco_edges::cli
