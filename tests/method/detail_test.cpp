// Things that are finer or softer than a pixel of the grid, and what must not matter.
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "aco_edges/errors.hpp"
#include "detector/advice.hpp"
#include "support/drawings.hpp"
#include "support/same_bits.hpp"

namespace aco_edges::testing {
namespace {

Picture<> soft_disc(double blur, double contrast, double noise) {
  return drawn(
      220, 220,
      [=](double x, double y) {
        return 125 + contrast / 2 *
                         std::erf((70 - std::hypot(x - 110.3, y - 109.6)) / (blur * std::numbers::sqrt2));
      },
      noise);
}

Picture<> mirror_of(Picture<> picture) {
  for (int y = 0; y < picture.height; ++y) {
    for (int sample = 0; sample < picture.width / 2 * picture.channels; ++sample) {
      const int x = sample / picture.channels, channel = sample % picture.channels;
      std::swap(picture.at(x, y, channel), picture.at(picture.width - 1 - x, y, channel));
    }
  }
  return picture;
}

TEST(Detail, AFinerGridPartsStrokesOfOnePixel) {
  const Picture<> hatching = drawn(48, 40, [](double x, double y) {
    return x > 9.5 && x < 37 && std::abs(y - 20) < 10 && std::fmod(x - 9.5, 3.5) < 1.3 ? 40 : 220;
  });
  const auto is_closed = [](const Contour& contour) { return contour.closed; };
  EXPECT_EQ(std::ranges::count_if(contours_of("fine scale=0.25", hatching.view()), is_closed), 8);
  EXPECT_LT(std::ranges::count_if(contours_of("fine", hatching.view()), is_closed), 8);
}

TEST(Detail, AFinerGridKeepsTheImagesSizeAndMeasures) {
  const Picture<> round = disc(64, 31.3, 32.6, 30.4, 0);
  for (const std::string preset : {"photo", "fine", "deep", "objects"}) {
    Detector detector(parameters_from(preset + " scale=0.4"), {"cpu"});
    const Detection found =
        detector.detect_all(round.view(), {.edges = true, .pheromone = true, .regions = true});
    EXPECT_EQ(found.edges.size(), 64U * 64U);
    EXPECT_EQ(found.pheromone.size(), 64U * 64U);
    ASSERT_FALSE(found.regions.empty()) << preset;
    EXPECT_NEAR(found.regions.back().diameter, 30.4, 0.3) << preset;
  }
}

TEST(Detail, AGridOfOverTwoToTheThirtyPixelsIsRefused) {
  const std::vector<std::uint8_t> row(18000);
  EXPECT_THROW(detect("fine scale=0.25", {row.data(), 9000, 9000, 1, PixelType::uint8, 1}), ImageError);
}

TEST(Detail, ASoftDiscKeepsItsSizeWhetherDarkOrBright) {
  for (const double blur : {2.0, 3.0, 4.5}) {
    for (const double contrast : {190, -190}) {
      const std::vector<Contour> contours = contours_of("photo", soft_disc(blur, contrast, 1).view());
      ASSERT_EQ(contours.size(), 1U) << blur << " " << contrast;
      EXPECT_NEAR(2 * std::sqrt(contours[0].area / std::numbers::pi), 140, 0.15) << blur << " " << contrast;
    }
  }
}

TEST(Detail, BlurThatBreaksAContourGetsTheScaleThatMendsIt) {
  const Picture<> blurred = soft_disc(6, 190, 3);
  const std::optional<Advice> advice =
      advise(blurred.view(), Parameters("fine"), detect("fine", blurred.view()));
  EXPECT_EQ(as_notice(advice.value_or(Advice{})),
            "ragged contours: the image's edges are soft; try `--scale 4`");
  EXPECT_GT(contours_of("fine", blurred.view()).size(), 5U);
  EXPECT_EQ(contours_of("fine scale=4", blurred.view()).size(), 1U);
  const Picture<> crisp = soft_disc(1, 190, 3);
  EXPECT_FALSE(advise(crisp.view(), Parameters("fine"), detect("fine", crisp.view())));
}

TEST(Detail, ACrossingInAGivenMapHoldsAtAnyWidth) {
  for (int wide = 3; wide <= 12; ++wide) {
    const Picture<> cross = drawn(90, 90, [=](double x, double y) {
      const auto bar = [=](double at) {
        return 0.5 * (std::erf((at - 39.5) / 1.4) - std::erf((at - 39.5 - wide) / 1.4));
      };
      return 255 * (1 - (1 - bar(x)) * (1 - bar(y)));
    });
    const Result found = Detector({}, {"cpu"}).detect(cross.view(), {.heuristic_map = cross.view()});
    EXPECT_EQ(regions_of(found), 4) << wide;
  }
}

// At this size a mirror image has the same blocks at every level, so only the thinning can differ.
TEST(Detail, AMirroredImageHasMirroredEdges) {
  const Picture<> scene = busy_scene(192, 128);
  Result mirrored = detect("photo no-ants=true", mirror_of(scene).view());
  mirrored.edges = mirror_of({192, 128, 1, PixelType::uint8, mirrored.edges}).samples;
  EXPECT_LT(changed_share(detect("photo no-ants=true", scene.view()), mirrored), 0.06);
}

TEST(Detail, FewAntsKeepTheEdgesThatNeedNone) {
  const Picture<> scene = busy_scene(240, 160);
  for (const std::string preset : {"photo", "fine", "deep"}) {
    const auto without = static_cast<double>(detect(preset + " no-ants=true", scene.view()).edge_pixels);
    EXPECT_NEAR(static_cast<double>(detect(preset + " ants=1", scene.view()).edge_pixels) / without, 1, 0.25)
        << preset;
  }
}

TEST(Detail, DeepKeepsItsEdgesAtHalfTheExposure) {
  const Picture<> scene = busy_scene(160, 128);
  const Picture<> dark = converted<std::uint8_t>(scene, PixelType::uint8, [](int byte) { return byte / 2; });
  EXPECT_LT(changed_share(detect("deep", scene.view()), detect("deep", dark.view())), 0.1);
}

TEST(Detail, MoreViewsAgreeBetterWithTheMirrorImage) {
  const Picture<> scene = busy_scene(96, 64);
  const auto difference = [&](const std::string& parameters) {
    const std::vector<float> plain = detect(parameters, scene.view(), MapKind::heuristic).values;
    const std::vector<float> mirrored =
        detect(parameters, mirror_of(scene).view(), MapKind::heuristic).values;
    double sum = 0;
    for (int pixel = 0; pixel < 96 * 64; ++pixel)
      sum += std::abs(plain[pixel] - mirrored[pixel - pixel % 96 + 95 - pixel % 96]);
    return sum;
  };
  EXPECT_LT(difference("deep detail=3"), difference("deep") / 2);
}

TEST(Detail, ALargeImageGetsAFinerGridWithMoreDetail) {
  const Picture<> scene = busy_scene(800, 600, 1);
  EXPECT_EQ(detect("deep ants=1 detail=2 scale=8", scene.view()).scale, 8);
  EXPECT_NEAR(detect("deep ants=1 detail=2", scene.view()).scale, std::sqrt(800.0 * 600 / (481 * 321)) / 1.5,
              1e-9);
}

TEST(Detail, DeepIsNotCalledBlankWhenItHasFoundAllTheLines) {
  const Picture<> ruled = drawn(
      400, 300,
      [](double x, double y) {
        return std::abs(x - 200) < 170 && (std::abs(y - 100 - x / 20) < 1.5 || std::abs(y - 200) < 1.5) ? 30
                                                                                                        : 230;
      },
      1);
  const Result found = detect("deep", ruled.view());
  ASSERT_GT(found.edge_pixels, 600);
  EXPECT_FALSE(advise(ruled.view(), Parameters("deep"), found));
}

TEST_F(Gpu, GivesTheDetailOfTheCpu) {
  const Picture<> scene = busy_scene(203, 151);
  for (const char* parameters :
       {"deep detail=2", "deep detail=3 scale=1.7", "fine scale=0.25", "lines scale=0.5", "photo scale=0.7"})
    expect_cpu_bits(parameters, scene.view());
  expect_cpu_bits("fine scale=2", soft_disc(6, 190, 3).view());
  expect_cpu_bits("photo", soft_disc(4, 190, 1).view());
}

}  // namespace
}  // namespace aco_edges::testing
