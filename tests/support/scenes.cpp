#include "support/scenes.hpp"

#include <algorithm>
#include <cstring>
#include <span>
#include <sstream>

#include "aco_edges/scores.hpp"
#include "detector/devices.hpp"

namespace aco_edges::testing {

Picture<> busy_scene(int width, int height, int channels, unsigned seed) {
  std::mt19937 random(seed);
  const auto below = [&](int limit) { return static_cast<int>(random() % static_cast<unsigned>(limit)); };
  Picture<> picture{width, height, channels};
  std::ranges::fill(picture.samples, 110);
  for (int shape = 0; shape < 12; ++shape) {
    const int centre_x = below(width);
    const int centre_y = below(height);
    const int radius = 2 + below(1 + std::min(width, height) / 3);
    const int colour[4] = {20 + below(200), 20 + below(200), 20 + below(200), 20 + below(200)};
    for (int y = std::max(0, centre_y - radius); y < std::min(height, centre_y + radius); ++y) {
      for (int x = std::max(0, centre_x - radius); x < std::min(width, centre_x + radius); ++x) {
        const int dx = x - centre_x;
        const int dy = y - centre_y;
        if (shape % 2 == 0 && dx * dx + dy * dy > radius * radius) continue;
        const int stripe = shape % 3 == 0 && (x + 2 * y) % 9 < 4 ? 20 : 0;
        for (int channel = 0; channel < channels; ++channel) {
          picture.at(x, y, channel) = static_cast<std::uint8_t>(colour[channel] + stripe);
        }
      }
    }
  }
  for (std::uint8_t& sample : picture.samples) sample = static_cast<std::uint8_t>(sample + below(9) - 4);
  return picture;
}

Parameters parameters_from(const std::string& text) {
  std::istringstream words(text);
  std::string word;
  words >> word;
  Parameters parameters(word);
  while (words >> word) parameters.set(word.substr(0, word.find('=')), word.substr(word.find('=') + 1));
  return parameters;
}

Result detect_on(const std::string& device, const std::string& parameters, const ImageView& image,
                 MapKind map) {
  return Detector(parameters_from(parameters), {.device = device, .threads = 1}).detect(image, {.map = map});
}

std::uint64_t fingerprint(const Result& result) {
  std::uint64_t hash = 0xCBF29CE484222325U ^ static_cast<std::uint64_t>(result.edge_pixels);
  for (const auto bytes : {std::as_bytes(std::span(result.edges)), std::as_bytes(std::span(result.values)),
                           std::as_bytes(std::span(result.labels))}) {
    for (const std::byte byte : bytes) hash = (hash ^ std::to_integer<std::uint64_t>(byte)) * 0x100000001B3U;
  }
  return hash;
}

std::uint64_t fingerprint(const std::vector<Contour>& contours) {
  Result numbers;
  for (const Contour& contour : contours) {
    numbers.values.push_back(contour.closed ? -1 : -2);
    for (const auto& [x, y, strength, width] : contour.points)
      numbers.values.insert(numbers.values.end(), {x, y, strength, width});
  }
  return fingerprint(numbers);
}

std::uint64_t fingerprint(const std::vector<Region>& regions) {
  Result numbers;
  for (const Region& region : regions) {
    numbers.values.insert(numbers.values.end(), {static_cast<float>(region.area),
                                                 static_cast<float>(region.mean), region.confidence});
    for (const Region::Point& point : region.outline)
      numbers.values.insert(numbers.values.end(), {point.x, point.y});
  }
  return fingerprint(numbers);
}

double agreement_of(const Result& found, const Result& reference) {
  return compare({found.edges.data(), found.width, found.height},
                 ImageView{reference.edges.data(), reference.width, reference.height},
                 {.tolerance = {2, Tolerance::Unit::pixels}})
      .f;
}

std::string why_no_gpu() { return list_devices().why_no_gpu; }

}  // namespace aco_edges::testing
