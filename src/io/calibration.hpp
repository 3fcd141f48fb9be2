#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace aco_edges::io {

// GeoTIFF's tags as they were read. A map has its image's pixels, so they hold for it unchanged.
struct Georeference {
  std::map<std::uint32_t, std::vector<double>> numbers;  // By tag.
  std::vector<std::uint16_t> keys;
  std::string text;
  bool operator==(const Georeference&) const = default;
};

// Where a page lies in a microscope's stack.
struct StackPlace {
  int series = 0;                           // From 1; 0 if the file describes no stack.
  std::array<std::uint64_t, 3> position{};  // Frame, slice and channel, from 0.
  std::string scales{};             // Lines as ImageJ writes them: the units, the spacing, the interval.
  double centimetres_per_unit = 0;  // Of the unit there, if it is a known one.
};

// How large a file's pixels are, and where on earth.
struct Calibration {
  static constexpr double kSizeTolerance = 1e-3;
  enum class Unit { unnamed, inch, centimetre };
  double across = 0;  // Pixels in a unit; 0 if the file does not say.
  double down = 0;
  Unit unit = Unit::unnamed;
  Georeference georeference{};
  StackPlace stack{};
  double named_centimetres = 0;  // The unit in which a microscope gave the size; 0 if none did.

  static Calibration per_metre(double across, double down) {
    return {across / 100, down / 100, Unit::centimetre};
  }

  [[nodiscard]] bool has_size() const { return across > 0 && down > 0; }

  // For formats that count pixels in whole numbers: those in `centimetres`, or 0 if unknown, over `most`, or
  // so few that rounding would falsify them.
  [[nodiscard]] std::pair<std::uint32_t, std::uint32_t> pixels_in(double centimetres,
                                                                  std::uint32_t most) const {
    const double units = unit == Unit::inch ? centimetres / 2.54 : centimetres;
    const double x = std::round(across * units), y = std::round(down * units);
    const auto fits = [&](double whole, double exact) {
      return whole >= 1 && whole <= most && std::abs(whole - exact) <= kSizeTolerance * exact;
    };
    if (unit == Unit::unnamed || !fits(x, across * units) || !fits(y, down * units)) return {};
    return {static_cast<std::uint32_t>(x), static_cast<std::uint32_t>(y)};
  }
};

}  // namespace aco_edges::io
