// Test images. They use integers and exact arithmetic only, so they are the same on every machine.
#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "aco_edges/detector.hpp"

namespace aco_edges::testing {

template <class T = std::uint8_t>
struct Picture {
  int width = 0;
  int height = 0;
  int channels = 1;
  PixelType type = PixelType::uint8;
  std::vector<T> samples = std::vector<T>(static_cast<std::size_t>(width) * height * channels);

  T& at(int x, int y, int channel = 0) { return samples[(y * width + x) * channels + channel]; }
  [[nodiscard]] ImageView view() const { return {samples.data(), width, height, channels, type}; }
};

// Overlapping discs and boxes of random colours, some striped, under slight noise.
Picture<> busy_scene(int width, int height, int channels = 3, unsigned seed = 1);

// The same picture with each sample as convert(byte).
template <class T, class Convert>
Picture<T> converted(const Picture<>& bytes, PixelType type, const Convert& convert) {
  Picture<T> result{bytes.width, bytes.height, bytes.channels, type};
  for (std::size_t index = 0; index < bytes.samples.size(); ++index) {
    result.samples[index] = static_cast<T>(convert(bytes.samples[index]));
  }
  return result;
}

// From "photo ants=7 steps=9".
Parameters parameters_from(const std::string& text);

Result detect_on(const std::string& device, const std::string& parameters, const ImageView& image,
                 MapKind map = MapKind::edges);

inline Result detect(const std::string& parameters, const ImageView& image, MapKind map = MapKind::edges) {
  return detect_on("cpu", parameters, image, map);
}

// FNV-1a over the map's bytes and the count of edges.
std::uint64_t fingerprint(const Result& result);

std::uint64_t fingerprint(const std::vector<Contour>& contours);

std::uint64_t fingerprint(const std::vector<Region>& regions);

// Of two binary maps, within two pixels.
double agreement_of(const Result& found, const Result& reference);

// Empty if there is one.
std::string why_no_gpu();

inline constexpr Outputs kAllOutputs{true, true, true, true, true};

}  // namespace aco_edges::testing
