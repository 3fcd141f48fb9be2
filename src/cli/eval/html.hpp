// Text, tables and pictures as pieces of a page.
#pragma once

#include <string>
#include <string_view>

#include "cli/table.hpp"
#include "io/image.hpp"

namespace aco_edges::cli {

// Any bytes, as one line of text that is safe in an element and in a quoted attribute.
std::string html_text(std::string_view text);

// `body` is HTML.
std::string html_page(std::string_view title, std::string_view body);

std::string html_table(const Table& table);

// The picture lies in the page itself. `caption` is HTML.
std::string html_figure(const io::Image& picture, std::string_view description, std::string_view caption);

}  // namespace aco_edges::cli
