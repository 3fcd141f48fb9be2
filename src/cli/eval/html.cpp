#include "cli/eval/html.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/text.hpp"
#include "io/write_image.hpp"

namespace aco_edges::cli {
namespace {

constexpr std::string_view kStyle = R"(
body{font:15px/1.5 system-ui,sans-serif;color:#222;background:#fff;max-width:1520px;margin:2em auto;padding:0 1em}
table{border-collapse:collapse;font-variant-numeric:tabular-nums}
th,td{padding:.25em .8em;text-align:right;border-bottom:1px solid #ddd}
th:first-child,td:first-child{text-align:left;white-space:pre;padding-left:0}
.row{display:flex;flex-wrap:wrap;gap:1em;align-items:flex-start}
.wide{overflow-x:auto}
hr{border:0;border-top:1px solid #ddd;margin:1.5em 0}
.plot{width:640px;max-width:100%}
figure{margin:0;max-width:100%}
img{max-width:100%;border:1px solid #ddd;box-sizing:border-box}
figcaption{overflow-wrap:anywhere;width:0;min-width:max(100%,14em)}
.swatch{display:inline-block;width:1.6em;height:.3em;vertical-align:middle;margin-left:.6em}
)";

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

std::string html_page(std::string_view title, std::string_view body) {
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
<title>{0}</title><style>{1}</style></head><body><h1>{0}</h1>
{2}</body></html>
)",
                     html_text(title), kStyle, body);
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
