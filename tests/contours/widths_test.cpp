// The sub-pixel centres and widths of drawn lines.
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "support/strokes.hpp"

namespace aco_edges::testing {
namespace {

// Of the points, away from the image's border.
struct Errors {
  double centre = 0;  // The largest, in pixels.
  double width = 0;   // The largest, as a share of the width.
  double mean_centre = 0;
  double mean_width = 0;
  int points = 0;
};

Errors errors_of(const std::string& parameters, const Drawing& drawing, float border = 6) {
  Errors errors;
  for (const Contour& contour :
       Detector(parameters_from(parameters), {"cpu"}).contours(drawing.paint().view())) {
    for (const Contour::Point& point : contour.points) {
      const float inside = std::min({point.x, point.y, static_cast<float>(drawing.width - 1) - point.x,
                                     static_cast<float>(drawing.height - 1) - point.y});
      if (inside < border) continue;
      const double centre = drawing.distance_to({point.x, point.y});
      const double width = std::abs(point.width / drawing.strokes[0].width - 1);
      errors = {std::max(errors.centre, centre), std::max(errors.width, width), errors.mean_centre + centre,
                errors.mean_width + width, errors.points + 1};
    }
  }
  errors.mean_centre /= errors.points;
  errors.mean_width /= errors.points;
  return errors;
}

Drawing straight(int side, double degrees, double width) {
  const double angle = degrees * std::numbers::pi / 180;
  const Dot centre{side / 2.0 + width / 7, side / 2.0 - degrees / 200};
  const Dot way{side * std::cos(angle), side * std::sin(angle)};
  return {
      side, side, {{{{centre.x - way.x, centre.y - way.y}, {centre.x + way.x, centre.y + way.y}}, width}}};
}

TEST(LineWidths, EveryPointOfACleanLineIsRight) {
  for (const double width : {2.0, 2.5, 3.0, 4.3, 5.0, 6.6, 8.0}) {
    for (const double degrees : {0, 3, 14, 27, 36, 45, 52, 70, 90, 101, 123, 135, 158, 176}) {
      SCOPED_TRACE(::testing::Message() << "width " << width << ", angle " << degrees);
      const Errors errors = errors_of("lines", straight(64, degrees, width));
      EXPECT_GE(errors.points, 45);
      EXPECT_LT(errors.centre, 0.05);
      EXPECT_LT(errors.width, 0.05);
    }
  }
}

TEST(LineWidths, NoiseMovesThemLittle) {
  for (const double width : {2, 5, 8}) {
    for (const double degrees : {0, 20, 45, 110}) {
      Drawing drawing = straight(64, degrees, width);
      drawing.noise = 4;
      const Errors errors = errors_of("lines", drawing);
      EXPECT_LT(errors.mean_centre, 0.06) << width << ", " << degrees;
      EXPECT_LT(errors.mean_width, 0.06) << width << ", " << degrees;
    }
  }
}

TEST(LineWidths, ABendIsNotPulledInwards) {
  for (const double width : {2, 6}) {
    const Errors errors = errors_of("lines", {80, 80, {ring({40.2, 39.7}, 24, width)}});
    EXPECT_LT(errors.mean_centre, 0.1) << width;
    EXPECT_LT(errors.mean_width, 0.05) << width;
  }
}

TEST(LineWidths, BrightInkIsMeasuredAlike) {
  Drawing drawing = straight(64, 33, 3.5);
  drawing.paper = 30;
  drawing.strokes[0].darkness = -170;
  for (const char* parameters : {"lines ink=bright", "lines ink=both"}) {
    const Errors errors = errors_of(parameters, drawing);
    EXPECT_GE(errors.points, 45);
    EXPECT_LT(errors.centre, 0.05) << parameters;
    EXPECT_LT(errors.width, 0.05) << parameters;
  }
}

TEST(LineWidths, AtALargerScaleTheyAreInTheImagesPixels) {
  for (const auto& [parameters, width] :
       {std::pair{"lines scale=2.5", 4.0}, {"lines scale=3", 20}, {"lines scale=5", 30}}) {
    const Errors errors = errors_of(parameters, straight(240, 25, width), 30);
    EXPECT_GE(errors.points, 30);
    EXPECT_LT(errors.mean_centre, 0.2) << parameters;
    EXPECT_LT(errors.width, 0.05) << parameters;
  }
}

TEST(LineWidths, ACrossingHasTheWidthOfItsLines) {
  Drawing drawing = straight(90, 8, 4);
  drawing.strokes.push_back(straight(90, 98, 4).strokes[0]);
  const Errors errors = errors_of("lines", drawing);
  EXPECT_LT(errors.mean_width, 0.05);
  EXPECT_LT(errors.mean_centre, 0.1);
}

}  // namespace
}  // namespace aco_edges::testing
