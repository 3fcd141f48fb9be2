// Whole detections from host pixels to labels: regions of photos, and objects of a drawn field of nuclei.
#include <opencv2/imgproc.hpp>

#include "photos.hpp"
#include "timing.hpp"

namespace aco_edges::benchmarks {
namespace {

// Ellipses about 22 pixels long, of which many touch.
cv::Mat nuclei(Size size) {
  constexpr int kPitch = 40;
  cv::RNG random(1);
  cv::Mat grey(size.height, size.width, CV_8U, cv::Scalar(25));
  for (int y = 0; y < size.height; y += kPitch) {
    for (int x = 0; x < size.width; x += kPitch) {
      const cv::Point centre{x + random.uniform(0, 28), y + random.uniform(0, 28)};
      const cv::Size axes{random.uniform(9, 14), random.uniform(7, 11)};
      const int angle = random.uniform(0, 180);
      cv::ellipse(grey, centre, axes, angle, 0, 360, random.uniform(90, 200), cv::FILLED, cv::LINE_AA);
    }
  }
  cv::GaussianBlur(grey, grey, {}, 1);
  cv::Mat noise(grey.size(), CV_8U);
  random.fill(noise, cv::RNG::NORMAL, 15, 4);
  return grey + noise;
}

void add_labels(const Place& place, const Case& what, bool wants_polygons) {
  const std::string kind = wants_polygons ? "polygons/" : "labels/";
  add_benchmark(kind + place.name + "/" + what.name(), [=](benchmark::State& state) {
    const std::vector<cv::Mat> images =
        what.preset == "objects" ? std::vector{nuclei(what.size)} : photos(what.size.width, what.size.height);
    Detector detector(what.parameters(), place.device);
    time_calls(state, [&](std::size_t turn, Medians& medians) {
      const cv::Mat& image = images[turn % images.size()];
      const ImageView view =
          image.channels() == 1 ? ImageView{image.data, image.cols, image.rows} : view_of(image);
      const Detection found = detector.detect_all(view, {.labels = true, .regions = wants_polygons});
      medians.add("regions", static_cast<double>(found.region_count));
    });
  });
}

}  // namespace

void add_label_benchmarks(const Place& place) {
  for (const Case& what : {Case{"photo", kPhotoSize}, {"deep", kPhotoSize}, {"objects", {512, 512}}}) {
    add_labels(place, what, false);
    add_labels(place, what, true);
  }
  if (place.device.threads == 1) return;
  for (const char* preset : {"fine", "objects"}) {
    for (const Size size : {Size{2000, 1500}, Size{6325, 4743}}) add_labels(place, {preset, size}, false);
  }
}

}  // namespace aco_edges::benchmarks
