// Where contours lie, how they meet, and how little they move.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "detector/jobs.hpp"
#include "detector/resolve.hpp"
#include "support/drawings.hpp"
#include "support/gpu_forms.hpp"
#include "support/same_bits.hpp"

namespace aco_edges::testing {
namespace {

constexpr double kPi = std::numbers::pi;

TEST(Placement, AStraightEdgeIsExactAtAnyAngleAndReachesTheBorder) {
  for (const char* parameters : {"photo", "fine", "fine scale=2.5"}) {
    for (int step = 0; step < 24; ++step) {
      SCOPED_TRACE(std::string(parameters) + ", step " + std::to_string(step));
      const double angle = step * kPi / 12 + (step < 12 ? 0 : 0.1);
      const auto across = [&](double x, double y) {
        return (x - 55 - 0.13 * step) * std::cos(angle) + (y - 50.3) * std::sin(angle);
      };
      const Picture<> image =
          drawn(112, 100, [&](double x, double y) { return across(x, y) > 0 ? 200 : 50; });
      const std::vector<Contour> contours = contours_of(parameters, image.view());
      ASSERT_EQ(contours.size(), 1U);
      const auto inset = [](const Contour::Point& point) {
        return std::min({point.x, point.y, 111 - point.x, 99 - point.y});
      };
      double worst = 0;
      for (const Contour::Point& point : contours[0].points)
        worst = std::max(worst, inset(point) > 4 ? std::abs(across(point.x, point.y)) : 0);
      EXPECT_LT(worst, 0.03);
      EXPECT_EQ(inset(contours[0].points.front()), 0);
      EXPECT_EQ(inset(contours[0].points.back()), 0);
      EXPECT_EQ(regions_of(detect(parameters, image.view())), 2);
    }
  }
}

TEST(Placement, ADiscIsMeasuredToATenthOfAPixel) {
  for (const char* parameters : {"photo", "fine", "photo scale=2"}) {
    for (const double diameter : {17.3, 33.0, 90.6}) {
      SCOPED_TRACE(std::string(parameters) + ", " + std::to_string(diameter));
      const std::vector<Contour> contours =
          contours_of(parameters, disc(200, 99.2, 97.7, diameter, 2).view());
      ASSERT_EQ(contours.size(), 1U);
      EXPECT_TRUE(contours[0].closed);
      // The smallest disc has two dozen points at scale 2. Even with each on the circle, their polygon is a
      // tenth of a pixel smaller, so there the polygon is the measure.
      const double side = 2 * kPi / static_cast<double>(contours[0].points.size());
      const double of_polygon = contours[0].points.size() < 32 ? std::sqrt(std::sin(side) / side) : 1;
      EXPECT_NEAR(std::sqrt(4 * contours[0].area / kPi), diameter * of_polygon, 0.1);
      EXPECT_NEAR(contours[0].length / (kPi * diameter), 1, 0.01);
      double worst = 0;
      for (const Contour::Point& point : contours[0].points)
        worst = std::max(worst, std::abs(std::hypot(point.x - 99.2, point.y - 97.7) - diameter / 2));
      EXPECT_LT(worst, 0.15);
    }
  }
}

TEST(Placement, ADiscKeepsItsSizeInTheMap) {
  for (const auto& [side, diameter] : {std::pair{200, 9.6}, {200, 12.5}, {200, 26.0}, {900, 70.0}}) {
    const double centre = side / 2.0 + 0.2;
    const Result found = detect("photo", disc(side, centre, centre, diameter, 2).view());
    double radii = 0;
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x)
        radii += found.edges[y * side + x] != 0 ? std::hypot(x - centre, y - centre) : 0;
    }
    // The map's pixels lie on the blurred gradient's ridge, which a tight bend pulls inwards.
    EXPECT_NEAR(2 * radii / static_cast<double>(found.edge_pixels), diameter, diameter < 10 ? 0.6 : 0.5);
  }
}

TEST(Placement, AThinBarKeepsItsWidth) {
  const Picture<> bar =
      drawn(100, 100, [](double x, double /*y*/) { return x > 48.2 && x < 51.6 ? 200 : 40; });
  const std::vector<Contour> sides = contours_of("fine", bar.view());
  ASSERT_EQ(sides.size(), 2U);
  EXPECT_NEAR(std::abs(sides[0].points[50].x - sides[1].points[50].x), 3.4, 0.05);
}

TEST(Placement, NoiseBesideAStrongEdgeIsNoContour) {
  const Picture<> box = drawn(
      300, 200,
      [](double x, double y) { return std::abs(x - 150) < 130 && std::abs(y - 100) < 80 ? 60 : 200; }, 5);
  for (const char* preset : {"photo", "fine"})
    EXPECT_EQ(contours_of(preset, box.view()).size(), 1U) << preset;
}

TEST(Junctions, ABoardHasItsSquaresAndNoOtherRegion) {
  for (const double angle : {0.0, 0.2, 0.5, kPi / 4}) {
    for (const double side : {17.0, 22.5}) {
      const Picture<> board = drawn(
          170, 170,
          [&](double x, double y) {
            const double column =
                std::floor(((x - 84.5) * std::cos(angle) + (y - 84.5) * std::sin(angle)) / side);
            const double row =
                std::floor(((y - 84.5) * std::cos(angle) - (x - 84.5) * std::sin(angle)) / side);
            if (std::max(std::abs(column + 0.5), std::abs(row + 0.5)) > 2) return 125;
            return std::fmod(column + row, 2) == 0 ? 40 : 210;
          },
          2);
      EXPECT_EQ(regions_of(detect("fine", board.view())), 17) << angle << " " << side;
    }
  }
}

TEST(Junctions, AFineMeshIsNoSlab) {
  for (const double angle : {0.0, 0.35, kPi / 4}) {
    for (const double pitch : {4, 5, 6, 7, 8}) {
      SCOPED_TRACE(std::to_string(angle) + " " + std::to_string(pitch));
      const Picture<> mesh = drawn(120, 90, [&](double x, double y) {
        const auto is_wire = [&](double at) { return std::abs(std::remainder(at, pitch)) < 0.5; };
        return is_wire(x * std::cos(angle) + y * std::sin(angle)) ||
                       is_wire(y * std::cos(angle) - x * std::sin(angle))
                   ? 0
                   : 255;
      });
      const Detection found =
          Detector(Parameters("fine"), {"cpu", 1}).detect_all(mesh.view(), {.edges = true, .contours = true});
      int solid = 0;
      for (int pixel = 0; pixel < 120 * 88 - 2; ++pixel) {
        int ink = 0;
        for (int tap = 0; tap < 9; ++tap) ink += found.edges[pixel + tap / 3 * 120 + tap % 3] / 255;
        solid += ink / 9;
      }
      EXPECT_EQ(solid, 0);
      double longest = 0;
      for (const Contour& contour : found.contours) {
        for (std::size_t point = 1; point < contour.points.size(); ++point) {
          const Contour::Point& from = contour.points[point - 1];
          longest = std::max<double>(
              longest, std::hypot(contour.points[point].x - from.x, contour.points[point].y - from.y));
        }
      }
      EXPECT_LE(longest, 6);
      const Settings settings = resolve(Parameters("fine"), mesh.width, mesh.height);
      EXPECT_TRUE(run_on(*make_gpu_forms_backend(), settings, mesh.view(), {.edges = true}).edges ==
                  found.edges);
    }
  }
}

TEST(Junctions, ACrossInAGivenMapIsFourArmsFromOnePoint) {
  for (const double angle : {0.0, 0.3, kPi / 4}) {
    for (const double width : {1.0, 3.0}) {
      SCOPED_TRACE(std::to_string(angle) + " " + std::to_string(width));
      const Picture<> map = drawn(101, 101, [&](double x, double y) {
        const double along = std::abs((x - 50) * std::cos(angle) + (y - 50) * std::sin(angle));
        const double across = std::abs((y - 50) * std::cos(angle) - (x - 50) * std::sin(angle));
        return std::min(along, across) < width / 2 && std::max(along, across) < 35 ? 255 : 0;
      });
      const std::vector<Contour> arms =
          Detector({}, {"cpu"}).contours(map.view(), 0, {.heuristic_map = map.view()});
      ASSERT_EQ(arms.size(), 4U);
      for (const Contour& arm : arms) {
        const auto from_centre = [](const Contour::Point& point) {
          return std::hypot(point.x - 50, point.y - 50);
        };
        EXPECT_LT(std::min(from_centre(arm.points.front()), from_centre(arm.points.back())), 1);
        EXPECT_NEAR(arm.length, 35, 3);
      }
    }
  }
}

TEST(Steadiness, NoiseAFarPatchAndHalfTheExposureChangeLittle) {
  const Picture<> scene = busy_scene(300, 260);
  std::mt19937 random(1);
  const Picture<> noisy =
      converted<std::uint8_t>(scene, PixelType::uint8, [&](int byte) { return byte + random() % 3 - 1; });
  const Picture<> dark = converted<std::uint8_t>(scene, PixelType::uint8, [](int byte) { return byte / 2; });
  Picture<> patched = scene;
  for (int y = 20; y < 40; ++y) std::fill_n(&patched.at(20, y), 60, 250);
  for (const char* preset : {"photo", "fine"}) {
    const Result usual = detect(preset, scene.view());
    EXPECT_LT(changed_share(usual, detect(preset, noisy.view())), 0.1) << preset;
    // The patch also moves photo's image-wide measures, which takes it to 2.1%. With those held, 2% holds.
    const double bound = preset == std::string("photo") ? 0.025 : 0.02;
    EXPECT_LT(changed_share(usual, detect(preset, patched.view()), 130), bound) << preset;
    Settings held = resolve(Parameters(preset), scene.width, scene.height);
    held.reports_measures = true;
    held.given_measures = run_on_cpu(held, scene.view(), {}).measures;
    const Result far = as_result(run_on_cpu(held, patched.view(), {.edges = true}));
    EXPECT_LT(changed_share(usual, far, 130), 0.02) << preset;
    const Result dim = detect(preset, dark.view());
    EXPECT_LT(changed_share(usual, dim), 0.1) << preset;
    EXPECT_NEAR(static_cast<double>(dim.edge_pixels) / static_cast<double>(usual.edge_pixels), 1, 0.08)
        << preset;
  }
}

TEST(Steadiness, TheSeamsOfBlocksAreNoEdgesButAFaintShapeIs) {
  Picture<> sky{320, 240};
  for (int y = 0; y < sky.height; ++y) {
    for (int x = 0; x < sky.width; ++x)
      sky.at(x, y) = static_cast<std::uint8_t>(120 + ((x + 3) / 8 + 3 * ((y + 5) / 8)) / 7 * 4);
  }
  for (const char* parameters : {"photo", "fine", "fine scale=1.5"})
    EXPECT_EQ(detect(parameters, sky.view()).edge_pixels, 0) << parameters;
  const Picture<> faint =
      drawn(320, 240, [](double x, double y) { return std::hypot(x - 150, y - 110) < 60 ? 126 : 120; });
  EXPECT_EQ(regions_of(detect("fine", faint.view())), 2);
}

TEST(NeverBlank, LabelsAreToldApartHoweverCloseTheirNumbers) {
  for (const int columns : {2, 9}) {
    Picture<> bytes{24 * columns, 24 * columns + 72};
    for (int y = 0; y < bytes.height; ++y) {
      for (int x = 0; x < bytes.width; ++x)
        bytes.at(x, y) = static_cast<std::uint8_t>(y / 24 * columns + x / 24);
    }
    const auto wide = converted<std::int32_t>(bytes, PixelType::int32, [](int label) { return label; });
    for (const char* preset : {"photo", "fine"}) {
      const int regions = regions_of(detect(preset, bytes.view()));
      // Labels' colours differ by chance, and under photo a faint border may stop short of a much stronger
      // one.
      const int leaks = preset == std::string("photo") && columns == 9 ? 2 : 0;
      EXPECT_NEAR(regions, columns * (columns + 3), leaks) << preset;
      EXPECT_EQ(regions_of(detect(preset, wide.view())), regions) << preset;
    }
  }
  const Picture<> ramp = drawn(600, 100, [](double x, double /*y*/) { return std::floor((x + 0.5) / 3); });
  EXPECT_EQ(detect("photo", ramp.view()).edge_pixels, 0);
}

TEST(NeverBlank, AShapeInATinyImageIsFound) {
  for (const int side : {12, 16, 28, 48, 64, 90}) {
    EXPECT_EQ(regions_of(detect("photo", disc(side, side / 2.0, side / 2.0, side / 2.0, 2).view())), 2)
        << side;
    EXPECT_EQ(detect("photo", disc(side, 0, 0, 0, 5).view()).edge_pixels, 0) << side;
  }
}

}  // namespace
}  // namespace aco_edges::testing
