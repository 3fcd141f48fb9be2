#pragma once

#include <cmath>
#include <numbers>
#include <string>
#include <string_view>

namespace aco_edges {

/// Where an image's pixels lie in the world; by default, on themselves.
struct Units {
  struct Vector {
    double x = 0;
    double y = 0;
    bool operator==(const Vector&) const = default;
  };
  Vector origin = {0, 0};   ///< The place of the top left pixel's centre.
  Vector right = {1, 0};    ///< From a pixel to the next in its row,
  Vector down = {0, 1};     ///< and in its column.
  std::string name = "px";  ///< Of the unit of length.
  /// The vectors above are degrees of longitude and latitude. Lengths are then metres on the WGS 84
  /// ellipsoid.
  bool in_degrees = false;

  /// Of a contour's or a region's point.
  [[nodiscard]] Vector place(double x, double y) const {
    return {origin.x + x * right.x + y * down.x, origin.y + x * right.y + y * down.y};
  }

  /// The unit of length in one unit of each coordinate, at a place.
  [[nodiscard]] Vector scale_at(const Vector& where) const {
    if (!in_degrees) return {1, 1};
    constexpr double kRadians = std::numbers::pi / 180;
    constexpr double kEquatorRadius = 6378137;
    constexpr double kEccentricitySquared = 6.69437999014e-3;
    const double sine = std::sin(where.y * kRadians);
    const double squeeze = 1 - kEccentricitySquared * sine * sine;
    const double arc = kEquatorRadius * kRadians / std::sqrt(squeeze);
    return {arc * std::cos(where.y * kRadians), arc * (1 - kEccentricitySquared) / squeeze};
  }

  /// From one point of the image to another, in the unit of length.
  [[nodiscard]] Vector step(const Vector& from, const Vector& to) const {
    const Vector scale = scale_at(place((from.x + to.x) / 2, (from.y + to.y) / 2));
    const double x = to.x - from.x;
    const double y = to.y - from.y;
    return {(x * right.x + y * down.x) * scale.x, (x * right.y + y * down.y) * scale.y};
  }
};

/// From text such as "0.25um", "0.25 x 0.5 µm" or "300dpi". Throws ParameterError.
[[nodiscard]] Units pixel_size(std::string_view text);

}  // namespace aco_edges
