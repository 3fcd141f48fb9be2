#include "cli/eval/ridge_filter.hpp"

#include <fmt/format.h>

#include <opencv2/imgproc.hpp>

#include "cli/eval/gradient_baselines.hpp"
#include "io/display.hpp"
#include "io/mat.hpp"

namespace aco_edges::cli {
namespace {

constexpr int kWidestLine = 15;
// The length of a vector where the answer equals its mean over the image.
constexpr double kMeanRidge = 128;

struct BestRidges {
  cv::Mat answer;
  cv::Mat twice_angle;
};

// A top-hat comes first, because the filter alone answers to steps too.
void add_ridges(const cv::Mat& grey, cv::MorphTypes hat, BestRidges& best) {
  cv::Mat ink;
  cv::morphologyEx(grey, ink, hat, cv::Mat::ones(kWidestLine, kWidestLine, CV_8U));
  ink.convertTo(ink, CV_32F);
  for (const double blur : {1.5, 2.0, 3.0}) {
    cv::Mat smooth, xx, yy, xy, spread, twice_angle;
    cv::GaussianBlur(ink, smooth, {}, blur);
    const double unit = -blur * blur;
    cv::Sobel(smooth, xx, CV_32F, 2, 0, 3, unit);
    cv::Sobel(smooth, yy, CV_32F, 0, 2, 3, unit);
    cv::Sobel(smooth, xy, CV_32F, 1, 1, 3, 2 * unit);
    cv::cartToPolar(xx - yy, xy, spread, twice_angle);
    const cv::Mat answer = xx + yy + spread;  // Twice the Hessian's larger eigenvalue.
    const cv::Mat better = answer > best.answer;
    answer.copyTo(best.answer, better);
    twice_angle.copyTo(best.twice_angle, better);
  }
}

double multiple_of_mean(double threshold) { return 4 * threshold / (1 - threshold); }

}  // namespace

// Canny's method thins and links any field of vectors, so it gets the answers in place of a gradient.
Maps ridge_filter(const io::Image& image, const std::string& ink, int thresholds) {
  const Stopwatch stopwatch;
  const io::Image display = io::to_display_grey(image);
  const cv::Mat grey = io::as_mat(display.view());
  BestRidges best{cv::Mat::zeros(grey.size(), CV_32F), cv::Mat::zeros(grey.size(), CV_32F)};
  if (ink != "bright") add_ridges(grey, cv::MORPH_BLACKHAT, best);
  if (ink != "dark") add_ridges(grey, cv::MORPH_TOPHAT, best);
  const double mean = cv::mean(best.answer)[0];
  Gradient across;
  cv::polarToCart(best.answer, best.twice_angle / 2, across.x, across.y);
  for (cv::Mat* part : {&across.x, &across.y})
    part->convertTo(*part, CV_16S, mean > 0 ? kMeanRidge / mean : 0);
  return with_hysteresis(
      across, thresholds, [](double threshold) { return kMeanRidge * multiple_of_mean(threshold); },
      stopwatch);
}

std::string ridge_filter_settings(double threshold) {
  const double high = multiple_of_mean(threshold);
  return fmt::format("thresholds {:.1f} and {:.1f} times the mean answer", kCannyLowShare * high, high);
}

}  // namespace aco_edges::cli
