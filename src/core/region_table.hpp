// The columns that CSV, GeoJSON and Python give a region, between its number and the unit.
#pragma once

#include <array>

#include "aco_edges/regions.hpp"

namespace aco_edges {

struct RegionColumn {
  enum class Kind { place, length, area, value, count };
  const char* name;
  Kind kind;
  double (*of)(const Region&);
};

inline constexpr std::array kRegionColumns = [] {
  using enum RegionColumn::Kind;
  return std::array{
      RegionColumn{"x", place, [](const Region& region) { return region.x; }},
      RegionColumn{"y", place, [](const Region& region) { return region.y; }},
      RegionColumn{"area", area, [](const Region& region) { return region.area; }},
      RegionColumn{"perimeter", length, [](const Region& region) { return region.perimeter; }},
      RegionColumn{"diameter", length, [](const Region& region) { return region.diameter; }},
      RegionColumn{"feret_max", length, [](const Region& region) { return region.feret_max; }},
      RegionColumn{"feret_min", length, [](const Region& region) { return region.feret_min; }},
      RegionColumn{"mean", value, [](const Region& region) { return region.mean; }},
      RegionColumn{"holes", count,
                   [](const Region& region) { return static_cast<double>(region.holes.size()); }},
      RegionColumn{"border", count, [](const Region& region) { return region.border ? 1.0 : 0.0; }},
  };
}();

}  // namespace aco_edges
