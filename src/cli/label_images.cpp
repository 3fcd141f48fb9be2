#include "cli/label_images.hpp"

#include <algorithm>
#include <limits>
#include <opencv2/imgproc.hpp>

#include "eval/truth.hpp"
#include "io/matlab_file.hpp"
#include "io/read_image.hpp"

namespace aco_edges::cli {
namespace {

eval::Labels connected_parts(const eval::Raster<double>& mask) {
  cv::Mat_<int> parts;
  cv::connectedComponents(cv::Mat(mask.values).reshape(1, mask.height) != 0, parts, 4);
  return {mask.width, mask.height, [&](int x, int y) { return parts(y, x); }};
}

}  // namespace

FoundLabels to_labels(const io::Image& image, io::Polarity polarity) {
  constexpr double kClear = std::numeric_limits<double>::lowest();
  eval::Raster<double> values{image.width(), image.height(), io::find_labels(image)};
  const double ground = polarity == io::Polarity::dark ? std::ranges::max(values.values) : 0;
  for (double& value : values.values) value = value == kClear ? 0 : value - ground;
  FoundLabels found{{values.width, values.height, values.values}};
  if (found.labels.count() == 1) found.labels = connected_parts(values);
  if (eval::has_blends(values))
    found.doubt =
        "has blended shades, and each counts as a region; labels need a lossless file without smoothing";
  return found;
}

io::Image read_label_image(const std::filesystem::path& path, std::uint64_t max_pixels) {
  if (!io::is_matlab_file(path)) return io::read_map_image(path, max_pixels);
  std::vector<io::Image> images = io::read_matlab_maps(path, io::MatlabField::labels, max_pixels).maps;
  if (images.size() > 1)
    throw io::FileError(path, "holds several label images, which only a reference may do");
  return std::move(images.front());
}

}  // namespace aco_edges::cli
