// Each kind of image that can come out blank is found by the defaults or by their advice.
#include "detector/advice.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <functional>

#include "aco_edges/scores.hpp"
#include "support/scenes.hpp"

namespace aco_edges::testing {
namespace {

using Shape = std::function<bool(int x, int y)>;

Shape discs(int spacing, int radius) {
  return
      [=](int x, int y) { return std::hypot(x % spacing - spacing / 2, y % spacing - spacing / 2) < radius; };
}

template <class T = std::uint8_t>
Picture<T> drawn(int side, int channels, PixelType type, double noise,
                 const std::function<double(int x, int y, int channel)>& sample) {
  Picture<T> picture{side, side, channels, type};
  std::mt19937 random(1);
  std::normal_distribution normal;
  for (int index = 0; index < std::ssize(picture.samples); ++index) {
    const int pixel = index / channels;
    const double value = sample(pixel % side, pixel / side, index % channels) + noise * normal(random);
    picture.samples[index] = static_cast<T>(
        std::clamp<double>(value, std::numeric_limits<T>::lowest(), std::numeric_limits<T>::max()));
  }
  return picture;
}

Picture<> grey(int side, const Shape& shape, double outside, double inside, double noise = 0) {
  return drawn(side, 1, PixelType::uint8, noise,
               [&](int x, int y, int) { return shape(x, y) ? inside : outside; });
}

std::optional<Advice> advice_on(const ImageView& image, const std::string& parameters = "photo") {
  return advise(image, parameters_from(parameters), detect(parameters, image));
}

// Follows the advice, if there is any, as a user of the command would.
double recall_with_advice(const ImageView& image, const Shape& shape, std::string parameters = "photo") {
  for (const auto& [name, value] : advice_on(image, parameters).value_or(Advice{}).remedy) {
    if (name == "preset") {
      parameters.replace(0, parameters.find(' '), value);
    } else {
      parameters.append(" ").append(name).append("=").append(value);
    }
  }
  const Result found = detect(parameters, image);
  const Picture<> outline = grey(
      image.width,
      [&](int x, int y) {
        return shape(x, y) && !(shape(x + 1, y) && shape(x - 1, y) && shape(x, y + 1) && shape(x, y - 1));
      },
      0, 255);
  return compare({found.edges.data(), image.width, image.height}, outline.view(),
                 {{3, Tolerance::Unit::pixels}})
      .recall;
}

TEST(Advice, SmallThingsInALargeImageAreFound) {
  for (const Shape& shape : {discs(20, 4), discs(26, 7), discs(300, 3)})
    EXPECT_GT(recall_with_advice(grey(900, shape, 20, 140, 3).view(), shape), 0.85);
}

TEST(Advice, ADensePatternIsNoNoise) {
  const Shape board = [](int x, int y) { return ((x + 3) / 9 + (y + 5) / 9) % 2 == 0; };
  EXPECT_GT(recall_with_advice(grey(200, board, 0, 255).view(), board), 0.6);
}

TEST(Advice, AMeshThatFineLosesIsFound) {
  for (const int pitch : {7, 8, 9}) {
    const Shape mesh = [=](int x, int y) { return x % pitch < 2 || y % pitch < 2; };
    EXPECT_GT(recall_with_advice(grey(240, mesh, 255, 0).view(), mesh, "fine"), 0.55) << pitch;
  }
}

TEST(Advice, FaintThingsAreFound) {
  const Shape shape = discs(100, 30);
  EXPECT_GT(recall_with_advice(grey(200, shape, 2, 7).view(), shape), 0.85);
  EXPECT_GT(recall_with_advice(grey(200, shape, 200, 208).view(), shape, "fine"), 0.85);
  EXPECT_GT(recall_with_advice(grey(200, shape, 120, 130, 3).view(), shape), 0.85);
}

TEST(Advice, ThingsInOneColourAreFound) {
  const Shape shape = discs(26, 7);
  const auto blue = [&](int x, int y, int channel) { return channel == 2 && shape(x, y) ? 160 : 10; };
  EXPECT_GT(recall_with_advice(drawn(780, 3, PixelType::uint8, 2, blue).view(), shape), 0.85);
}

TEST(Advice, ASaturatedSpeckHidesNothing) {
  const Shape shape = discs(60, 15);
  const auto sample = [&](int x, int y, int) { return x < 4 && y < 4 ? 65535 : (shape(x, y) ? 900 : 500); };
  EXPECT_GT(
      recall_with_advice(drawn<std::uint16_t>(600, 1, PixelType::uint16, 10, sample).view(), shape, "fine"),
      0.85);
}

TEST(Advice, InkAsGreyAsTheBackgroundIsFound) {
  const Shape shape = discs(100, 30);
  const auto ink = [&](int x, int y, int channel) { return channel == 0 ? 128 : (shape(x, y) ? 255 : 0); };
  EXPECT_GT(recall_with_advice(drawn(200, 2, PixelType::uint8, 0, ink).view(), shape), 0.85);
}

TEST(Advice, NamesTheOtherInk) {
  const Shape lines = [](int x, int y) { return (x + y / 4) % 90 < 2; };
  const Picture<> picture = grey(200, lines, 40, 200, 2);
  const Summary blank{.width = 200, .height = 200, .device = "", .notice = ""};
  EXPECT_EQ(as_notice(advise(picture.view(), Parameters("lines"), blank).value_or(Advice{})),
            "nearly blank: the image's lines are bright; try `--ink bright`");
}

TEST(Advice, NamesTheUsersOwnParameterThatIsTooStrict) {
  const Picture<> picture = grey(200, discs(100, 30), 40, 200);
  EXPECT_EQ(as_notice(advice_on(picture.view(), "photo min-length=9000").value_or(Advice{})),
            "nearly blank: these parameters are too strict for the image; try `--min-length " +
                Parameters().get("min-length") + "`");
}

TEST(Advice, SaysThatAlphaHidesEverything) {
  const auto sample = [](int x, int, int channel) { return channel == 1 ? 0 : x / 20 * 9000; };
  const auto picture = drawn<std::uint16_t>(64, 2, PixelType::uint16, 0, sample);
  EXPECT_EQ(as_notice(advice_on(picture.view()).value_or(Advice{})),
            "nearly blank: the alpha channel hides everything: no pixel is more than 0% opaque");
}

TEST(Advice, NoneForAnImageWithoutStructure) {
  const Shape nothing = [](int, int) { return false; };
  for (const int side : {1, 5, 200, 600}) {
    for (const double noise : {0.0, 0.6, 2.0, 8.0}) {
      for (const double level : {0.0, 120.0})
        EXPECT_FALSE(advice_on(grey(side, nothing, level, 0, noise).view()))
            << side << " " << noise << " " << level;
    }
  }
  const auto blocky_sky = [](int x, int y, int channel) {
    return 100 + 40 * channel + 2 * ((x / 8 + y / 8) / 3);
  };
  EXPECT_FALSE(advice_on(drawn(240, 3, PixelType::uint8, 0, blocky_sky).view()));
  const auto ramp = [](int x, int y, int) { return 1e-3 * x + 1e-5 * y * y; };
  EXPECT_FALSE(advice_on(drawn<float>(200, 1, PixelType::float32, 0, ramp).view()));
  const Shape hot_pixels = [](int x, int y) { return (x * 7919 + y * y * 31) % 997 == 0; };
  EXPECT_FALSE(advice_on(grey(300, hot_pixels, 20, 255, 2).view()));
}

TEST(Advice, NoneWhereTheOneSmallThingWasFound) {
  const Picture<> picture = grey(400, discs(400, 20), 40, 200, 2);
  const Result result = detect("photo", picture.view());
  ASSERT_GT(result.edge_pixels, 80);
  ASSERT_TRUE(is_nearly_blank({}, result));
  EXPECT_FALSE(advise(picture.view(), {}, result));
}

TEST(Advice, NoneForThePublishedPresets) {
  const Picture<> picture = grey(64, discs(64, 20), 2, 7);
  EXPECT_FALSE(
      advise(picture.view(), Parameters("classic"), {.width = 64, .height = 64, .device = "", .notice = ""}));
}

}  // namespace
}  // namespace aco_edges::testing
