#include "cli/detect/sheet.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "cli/lettering.hpp"
#include "io/display.hpp"
#include "io/mat.hpp"

namespace aco_edges::cli {

Sheet::Sheet(std::string title, int width, int height, int count, int group)
    : title_(std::move(title)), columns_(group) {
  constexpr int kLongestRow = 4;
  if ((group == count && count > kLongestRow) || group == 1)
    columns_ = static_cast<int>(std::ceil(std::sqrt(count)));
  constexpr int kLongestPanel = 1024;
  constexpr double kLongestSheet = 8192;
  reduction_ = io::reduction_to_fit(
      width, height, std::min(kLongestPanel, static_cast<int>(kLongestSheet / std::sqrt(count))));
}

void Sheet::add(const io::Image& picture, std::string caption, std::string remark) {
  io::Image small(io::reduced_length(picture.width(), reduction_),
                  io::reduced_length(picture.height(), reduction_), 3);
  cv::resize(io::as_mat(io::to_display_rgb(picture).view()), io::as_mat(small.view()),
             {small.width(), small.height()}, 0, 0, cv::INTER_AREA);
  panels_.push_back({std::move(small), std::move(caption), std::move(remark)});
}

io::Image Sheet::draw() const {
  constexpr int kGap = 10, kCaptions = 2 * kLineHeight + 2, kTop = kGap + kLineHeight + kGap;
  constexpr int kPaper = 255, kInk = 0, kPaleInk = 90, kRim = 190;
  const int width = panels_.front().picture.width(), height = panels_.front().picture.height();
  int cell_width = width;
  for (const Panel& panel : panels_)
    cell_width = std::max({cell_width, text_width(panel.caption), text_width(panel.remark)});
  const int count = static_cast<int>(panels_.size()), cell_height = kCaptions + height + kGap;
  io::Image sheet(std::max(columns_ * (cell_width + kGap), text_width(title_) + kGap) + kGap,
                  kTop + io::reduced_length(count, columns_) * cell_height, 3);
  cv::Mat paper = io::as_mat(sheet.view());
  paper = cv::Scalar::all(kPaper);
  draw_text(sheet, title_, kGap, kGap, kInk);
  for (int index = 0; index < count; ++index) {
    const Panel& panel = panels_[index];
    const int left = kGap + index % columns_ * (cell_width + kGap),
              top = kTop + index / columns_ * cell_height;
    draw_text(sheet, panel.caption, left, top, kInk);
    draw_text(sheet, panel.remark, left, top + kLineHeight, kPaleInk);
    paper({left - 1, top + kCaptions - 1, width + 2, height + 2}) = cv::Scalar::all(kRim);
    io::as_mat(panel.picture.view()).copyTo(paper({left, top + kCaptions, width, height}));
  }
  return sheet;
}

}  // namespace aco_edges::cli
