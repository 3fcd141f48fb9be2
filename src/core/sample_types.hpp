// From a PixelType to the C++ type of its samples.
#pragma once

#include <cstdint>
#include <type_traits>

#include "aco_edges/image.hpp"
#include "core/portable.hpp"

namespace aco_edges {

// Returns visit(T{}), where T is the type of a sample.
ACO_EITHER_SIDE
template <class Visit>
ACO_RULE decltype(auto) with_sample_type(PixelType type, const Visit& visit) {
  switch (type) {  // clang-format off
    case PixelType::int8: return visit(std::int8_t{});
    case PixelType::uint16: return visit(std::uint16_t{});
    case PixelType::int16: return visit(std::int16_t{});
    case PixelType::uint32: return visit(std::uint32_t{});
    case PixelType::int32: return visit(std::int32_t{});
    case PixelType::float32: return visit(float{});
    case PixelType::float64: return visit(double{});
    case PixelType::uint8: break;
  }  // clang-format on
  return visit(std::uint8_t{});
}

template <class T>
constexpr PixelType pixel_type_of() {
  using enum PixelType;
  if (std::is_floating_point_v<T>) return sizeof(T) == 4 ? float32 : float64;
  if (std::is_signed_v<T>) return sizeof(T) == 1 ? int8 : (sizeof(T) == 2 ? int16 : int32);
  return sizeof(T) == 1 ? uint8 : (sizeof(T) == 2 ? uint16 : uint32);
}

inline bool is_floating(PixelType type) { return type == PixelType::float32 || type == PixelType::float64; }

}  // namespace aco_edges
