#include "cli/lettering.hpp"

#include <opencv2/imgproc.hpp>

#include "io/mat.hpp"

namespace aco_edges::cli {
namespace {

constexpr int kFont = cv::FONT_HERSHEY_SIMPLEX;
constexpr double kFontScale = 0.5;
constexpr int kBaseline = 15;

}  // namespace

int text_width(const std::string& text) { return cv::getTextSize(text, kFont, kFontScale, 1, nullptr).width; }

void draw_text(io::Image& image, const std::string& text, int left, int top, int grey) {
  cv::putText(io::as_mat(image.view()), text, {left, top + kBaseline}, kFont, kFontScale,
              cv::Scalar::all(grey), 1, cv::LINE_AA);
}

}  // namespace aco_edges::cli
