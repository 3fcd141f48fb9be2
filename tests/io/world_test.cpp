#include "io/world.hpp"

#include <gtest/gtest.h>

#include "aco_edges/errors.hpp"
#include "support/contains.hpp"

namespace aco_edges::io {
namespace {

using Place = Units::Vector;

// Pixels of 10 by 20, with the corner of the pixel (3, 4) tied to the map.
Calibration map_with(const std::vector<std::pair<std::uint16_t, std::uint16_t>>& keys) {
  Calibration calibration{72, 72, Calibration::Unit::inch};
  calibration.georeference.numbers = {{33550, {10, 20, 0}}, {33922, {3, 4, 0, 5e5, 4e6, 0}}};
  calibration.georeference.keys = {1, 1, 0, static_cast<std::uint16_t>(keys.size())};
  for (const auto& [key, value] : keys)
    calibration.georeference.keys.insert(calibration.georeference.keys.end(), {key, 0, 1, value});
  return calibration;
}

TEST(World, ATiePointIsAPixelsCornerOrItsCentre) {
  const World area = world_of(map_with({{1024, 1}, {1025, 1}, {3072, 32633}}));
  EXPECT_EQ(area.units.place(3, 5), (Place{5e5 + 5, 4e6 - 30}));
  EXPECT_EQ(std::tie(area.units.name, area.epsg_code, area.is_map, area.doubt),
            std::tuple("m", 32633, true, ""));
  EXPECT_EQ(world_of(map_with({{1025, 2}})).units.place(3, 5), (Place{5e5, 4e6 - 20}));
}

TEST(World, AGridMayBeTurned) {
  Calibration turned = map_with({{3072, 32633}});
  turned.georeference.numbers = {{34264, {4, 6, 0, 1000, 3, -8, 0, 2000, 0, 0, 0, 0, 0, 0, 0, 1}}};
  EXPECT_EQ(world_of(turned).units.place(1.5, 0.5), (Place{1000 + 8 + 6, 2000 + 6 - 8}));
}

TEST(World, AMapKeepsItsUnitButForDegrees) {
  EXPECT_EQ(world_of(map_with({{1024, 1}, {3072, 2263}, {3076, 9003}})).units.name, "us-ft");
  const World globe = world_of(map_with({{1024, 2}, {2048, 4326}, {2054, 9102}}));
  EXPECT_EQ(std::tie(globe.units.in_degrees, globe.units.name, globe.epsg_code), std::tuple(true, "m", 4326));
  EXPECT_THROW(world_of(map_with({{1024, 2}, {2048, 4807}, {2054, 9105}})), ImageError);
}

TEST(World, WhatAMapLeavesOpenIsSaid) {
  EXPECT_CONTAINS(world_of(map_with({{3072, 2263}})).doubt, "names no unit");
  // The code of the datum below a projection of one's own is not that of the coordinates.
  const World own = world_of(map_with({{1024, 1}, {2048, 4326}, {3072, 32767}, {3076, 9001}}));
  EXPECT_EQ(own.epsg_code, 0);
  EXPECT_CONTAINS(own.doubt, "no EPSG code");
  Calibration control_points = map_with({});
  control_points.georeference.numbers.erase(33550);
  EXPECT_THROW(world_of(control_points), ImageError);
}

TEST(World, APixelSizeComesInAFittingUnit) {
  const Units scan = world_of(Calibration::per_metre(11811, 5906)).units;
  EXPECT_EQ(scan.name, "mm");
  EXPECT_DOUBLE_EQ(scan.right.x, 25.4 / 300);
  EXPECT_DOUBLE_EQ(scan.down.y, 25.4 / 150);
  EXPECT_EQ(world_of(Calibration::per_metre(4e6, 4e6)).units.name, "um");
  Calibration overridden;
  set_pixel_size(overridden, pixel_size("250x500nm"));
  const Units given = world_of(overridden).units;
  EXPECT_EQ(given.name, "nm");
  EXPECT_NEAR(given.down.y, 500, 1e-9);
}

TEST(World, AProgramsDefaultSizeIsNotTrusted) {
  EXPECT_CONTAINS(world_of(Calibration::per_metre(2835, 2835)).doubt, "72 dpi");
  for (const Calibration& none :
       {Calibration{}, Calibration{4, 4}, Calibration{1, 1, Calibration::Unit::inch}})
    EXPECT_THROW(world_of(none), ImageError);
}

}  // namespace
}  // namespace aco_edges::io
