#include <gtest/gtest.h>

#include "aco_edges/errors.hpp"
#include "aco_edges/units.hpp"

namespace aco_edges::test {
namespace {

auto sides_and_unit(const char* text) {
  const Units units = pixel_size(text);
  return std::tuple(units.right.x, units.down.y, units.name);
}

TEST(PixelSizeText, IsReadAsPeopleTypeIt) {
  for (const char* text : {"0.25um", "0.25 µm", "0.25μm", " .25 UM ", "2.5E-1um", "0,25 um", "0.25 microns",
                           "0.25 µm/px", "0.25\xC2\xA0Micrometres per pixel"})
    EXPECT_EQ(sides_and_unit(text), std::tuple(0.25, 0.25, "um")) << text;
  EXPECT_EQ(sides_and_unit("300 DPI"), std::tuple(25.4 / 300, 25.4 / 300, "mm"));
  EXPECT_EQ(sides_and_unit("0.01in"), std::tuple(0.01, 0.01, "in"));
  EXPECT_EQ(sides_and_unit("1.2 Å"), std::tuple(1.2, 1.2, "angstrom"));
  EXPECT_EQ(sides_and_unit("10x20m"), std::tuple(10, 20, "m"));
  EXPECT_EQ(sides_and_unit("4 nm × 5 nm"), std::tuple(4, 5, "nm"));
}

TEST(PixelSizeText, ThatIsUnclearIsRefused) {
  for (const char* text : {"", "0.25", "um", "0um", "-1um", "nanum", "infm", "1,200dpi", "1px", "1nm x 1um",
                           "1x2x3m", "4px/um", "1ms"})
    EXPECT_THROW(sides_and_unit(text), ParameterError) << text;
}

}  // namespace
}  // namespace aco_edges::test
