// Text on a picture. The font has only ASCII, and shows other bytes as question marks.
#pragma once

#include <string>

#include "io/image.hpp"

namespace aco_edges::cli {

inline constexpr int kLineHeight = 20;

int text_width(const std::string& text);

// One line, in that grey, on an image of bytes. What does not fit is cut off.
void draw_text(io::Image& image, const std::string& text, int left, int top, int grey);

}  // namespace aco_edges::cli
