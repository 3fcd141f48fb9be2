#include "cli/eval/watershed.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "cli/eval/stopwatch.hpp"
#include "io/display.hpp"
#include "io/mat.hpp"

namespace aco_edges::cli {
namespace {

// Positive inside the part that holds the regions, negative outside.
cv::Mat_<float> depth_inside(const io::Image& image, bool has_ground) {
  const io::Image grey = io::to_display_grey(image);
  cv::Mat inside;
  cv::GaussianBlur(io::as_mat(grey.view()), inside, {}, 1.5);
  cv::threshold(inside, inside, 0, 255, cv::THRESH_BINARY | cv::THRESH_OTSU);
  if ((cv::mean(inside)[0] > 127.5) == has_ground) inside = ~inside;
  cv::Mat depth, outside;
  cv::distanceTransform(inside, depth, cv::DIST_L2, cv::DIST_MASK_PRECISE);
  cv::distanceTransform(~inside, outside, cv::DIST_L2, cv::DIST_MASK_PRECISE);
  return depth - outside;
}

}  // namespace

// cv::watershed floods by differences of colour and needs markers, so the flooding is done here: from the
// deepest pixel outwards, and a basin that hardly rises above its pass joins its neighbour.
Maps threshold_and_watershed(const io::Image& image, bool has_ground) {
  constexpr float kLeastRise = 1;
  constexpr float kLeastDepth = 2;
  constexpr int kDry = -1;
  const Stopwatch stopwatch;
  const cv::Mat_<float> depth = depth_inside(image, has_ground);
  const int width = depth.cols, height = depth.rows;
  std::vector<int> order;
  for (int pixel = 0; pixel < width * height; ++pixel) {
    if (!has_ground || depth(pixel) > 0) order.push_back(pixel);
  }
  std::ranges::stable_sort(order, std::greater{}, [&](int pixel) { return depth(pixel); });

  std::vector<int> parents(depth.total(), kDry);
  const auto peak_of = [&](int pixel) {
    while (parents[pixel] != pixel) pixel = parents[pixel] = parents[parents[pixel]];
    return pixel;
  };
  for (const int pixel : order) {
    parents[pixel] = pixel;
    const int x = pixel % width, y = pixel / width;
    std::array around{y * width + std::max(x - 1, 0), y * width + std::min(x + 1, width - 1),
                      std::max(y - 1, 0) * width + x, std::min(y + 1, height - 1) * width + x};
    std::ranges::stable_sort(around, std::greater{}, [&](int next) { return depth(next); });
    for (const int next : around) {
      if (parents[next] == kDry) continue;
      int high = peak_of(next), low = peak_of(pixel);
      if (depth(low) > depth(high)) std::swap(low, high);
      if (depth(low) - depth(pixel) < kLeastRise || depth(low) < kLeastDepth) parents[low] = high;
    }
  }
  eval::Labels labels(width, height, [&](int x, int y) {
    const int pixel = y * width + x;
    return parents[pixel] == kDry || depth(peak_of(pixel)) < kLeastDepth ? 0 : peak_of(pixel) + 1;
  });
  return {.milliseconds = stopwatch.milliseconds(), .regions = std::move(labels)};
}

}  // namespace aco_edges::cli
