#include "cli/eval/gradient_baselines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <opencv2/imgproc.hpp>

#include "eval/curve.hpp"
#include "io/display.hpp"
#include "io/mat.hpp"

namespace aco_edges::cli {
namespace {

// What the Sobel filter gives for a step from black to white: the gradient that stands for strength 1.
double full_step(double blur) {
  constexpr double kUnblurred = 4 * 255;
  return kUnblurred / std::sqrt(1 + std::numbers::pi / 2 * blur * blur);
}

Gradient grey_gradient(const io::Image& image, double blur, int depth) {
  const io::Image grey = io::to_display_grey(image);
  cv::Mat pixels = io::as_mat(grey.view());
  if (blur > 0) cv::GaussianBlur(pixels, pixels, {}, blur);
  Gradient gradient;
  cv::Sobel(pixels, gradient.x, depth, 1, 0, 3, 1, 0, cv::BORDER_REPLICATE);
  cv::Sobel(pixels, gradient.y, depth, 0, 1, 3, 1, 0, cv::BORDER_REPLICATE);
  return gradient;
}

Maps to_maps(const cv::Mat_<std::uint16_t>& strength, double milliseconds) {
  return {.graded = eval::GradedMap{strength.cols, strength.rows, {strength.begin(), strength.end()}},
          .milliseconds = milliseconds};
}

}  // namespace

// Raising both thresholds only removes pixels, so one graded map holds all of Canny's results.
Maps with_hysteresis(const Gradient& gradient, int thresholds, const std::function<double(double)>& high_at,
                     const Stopwatch& stopwatch) {
  double milliseconds = 0;
  cv::Mat_<std::uint16_t> strength(gradient.x.size(), std::uint16_t{0});
  cv::Mat edges;
  for (int index = 0; index < thresholds; ++index) {
    const double high = high_at(eval::threshold_at(index, thresholds));
    cv::Canny(gradient.x, gradient.y, edges, kCannyLowShare * high, high, true);
    if (index == 0) milliseconds = stopwatch.milliseconds();
    if (cv::countNonZero(edges) == 0) break;
    strength.setTo(eval::least_value_at(index, thresholds), edges);
  }
  return to_maps(strength, milliseconds);
}

Maps canny(const io::Image& image, double blur, int thresholds) {
  const Stopwatch stopwatch;
  return with_hysteresis(
      grey_gradient(image, blur, CV_16S), thresholds,
      [=](double threshold) { return threshold * full_step(blur); }, stopwatch);
}

std::string canny_settings(double blur, double threshold) {
  const double high = threshold * full_step(blur);
  return fmt::format("blur {}, thresholds {:.0f} and {:.0f}", blur, kCannyLowShare * high, high);
}

// Only the peaks along the gradient's larger axis count, since thinning a thresholded band misplaces it.
Maps sobel(const io::Image& image) {
  const Stopwatch stopwatch;
  const Gradient gradient = grey_gradient(image, 0, CV_32F);
  cv::Mat magnitude, most_in_row, most_in_column, strength;
  cv::magnitude(gradient.x, gradient.y, magnitude);
  cv::dilate(magnitude, most_in_row, cv::Mat::ones(1, 3, CV_8U));
  cv::dilate(magnitude, most_in_column, cv::Mat::ones(3, 1, CV_8U));
  cv::Mat peak = most_in_column;
  most_in_row.copyTo(peak, cv::abs(gradient.x) >= cv::abs(gradient.y));
  magnitude.convertTo(strength, CV_16U, eval::kFullStrength / full_step(0));
  strength.setTo(0, magnitude < peak);
  return to_maps(strength, stopwatch.milliseconds());
}

}  // namespace aco_edges::cli
