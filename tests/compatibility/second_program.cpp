// A user's program for the second release 1.0, with the names that it added. Its argument is a weights file.
#include <aco_edges/aco_edges.hpp>
#include <algorithm>
#include <cmath>
#include <iostream>

namespace {

using namespace aco_edges;

constexpr int kWidth = 96;
constexpr int kHeight = 64;

void require(bool holds, int line = __builtin_LINE()) {
  if (!holds) throw std::logic_error("line " + std::to_string(line) + " no longer holds");
}

std::vector<std::uint8_t> bright_box(int left, int top, int width, int height) {
  std::vector<std::uint8_t> pixels(std::size_t{kWidth} * kHeight, 50);
  for (int y = top; y < top + height; ++y) std::fill_n(&pixels[y * kWidth + left], width, 200);
  return pixels;
}

void use_contours() {
  const auto box = bright_box(20, 12, 56, 40);
  Detector detector(Parameters("fine"), {"cpu"});
  const std::vector<Contour> contours =
      detector.contours({box.data(), kWidth, kHeight}, 0.5, DetectOptions{});
  require(contours.size() == 1 && contours[0].closed && contours[0].points.size() < 20);
  require(std::abs(contours[0].area - 56 * 40) < 40 && std::abs(contours[0].length - 192) < 8);

  const Contour own{{{1, 2, 0.5F, 3}, {4, 6, 1, 3}}, false, 5, 0};
  const auto [x, y, strength, width] = own.points.front();
  require(x == 1 && y == 2 && strength == 0.5F && width == 3 && own.length == 5 && own.area == 0);
}

void use_several_outputs() {
  const auto box = bright_box(20, 12, 56, 40);
  const ImageView view{box.data(), kWidth, kHeight};
  Detector detector(Parameters("deep"), {"cpu"});
  const Detection all = detector.detect_all(view, Outputs{true, true, true, true, true, 0.1});
  require(all.edges == detector.detect(view).edges && all.edge_pixels > 150 && !all.contours.empty());
  require(all.strength == detector.detect(view, {MapKind::strength}).values);
  require(all.pheromone.size() == box.size() && all.heuristic.size() == box.size());

  const std::vector<ImageView> images{view, view};
  const std::vector<ImageView> maps(2, {all.edges.data(), kWidth, kHeight});
  const std::vector<Detection> batch =
      detector.detect_all(images, {.edges = true, .contours = true, .simplify = 1}, maps);
  require(batch.size() == 2 && batch[1].edge_pixels > 150 && batch[1].strength.empty());
}

void use_lines() {
  const auto bar = bright_box(0, 30, kWidth, 4);
  Detector detector(Parameters("lines").set("ink", "bright"), {"cpu"});
  const std::vector<Contour> lines = detector.contours({bar.data(), kWidth, kHeight});
  require(lines.size() == 1);
  const Contour::Point middle = lines[0].points[lines[0].points.size() / 2];
  require(std::abs(middle.y - 31.5F) < 0.1F && std::abs(middle.width - 4) < 0.2F);
}

void use_weights(const std::string& path) {
  const auto box = bright_box(20, 12, 56, 40);
  const auto eta = [&](const Parameters& parameters) {
    return Detector(parameters, {"cpu"}).detect({box.data(), kWidth, kHeight}, {MapKind::heuristic}).values;
  };
  require(Parameters("deep").get("weights") == "built-in");
  require(eta(Parameters("deep").set("weights", path)) != eta(Parameters("deep")));
}

// An overload would make this ambiguous.
[[maybe_unused]] constexpr auto kContours = &Detector::contours;

}  // namespace

int main(int argc, char** argv) try {
  require(argc == 2);
  for (const auto use : {use_contours, use_several_outputs, use_lines}) use();
  use_weights(argv[1]);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
