#include <gtest/gtest.h>

#include <limits>

#include "aco_edges/errors.hpp"
#include "support/scenes.hpp"

namespace aco_edges::testing {
namespace {

constexpr float kNan = std::numeric_limits<float>::quiet_NaN();

std::uint64_t bits(const ImageView& image, const std::string& more = "") {
  return fingerprint(detect("photo no-ants=true " + more, image, MapKind::heuristic));
}

TEST(Pixels, WidenedBytesGiveTheSameBits) {
  for (const int channels : {1, 2, 3, 4}) {
    const Picture<> bytes = busy_scene(70, 50, channels);
    const std::uint64_t expected = bits(bytes.view());
    EXPECT_EQ(bits(converted<std::uint16_t>(bytes, PixelType::uint16, [](int v) { return v * 257; }).view()),
              expected);
    EXPECT_EQ(
        bits(converted<std::uint32_t>(bytes, PixelType::uint32, [](unsigned v) { return v * 0x01010101U; })
                 .view()),
        expected);
    EXPECT_EQ(bits(converted<float>(bytes, PixelType::float32, [](int v) { return v / 255.0; }).view()),
              expected);
    EXPECT_EQ(bits(converted<double>(bytes, PixelType::float64, [](int v) { return v / 255.0; }).view()),
              expected);
  }
}

// Far from the one pixel without data.
template <class T, class Value>
void expect_read_as_without_a_gap(PixelType type, const Value& value_of_byte) {
  Picture<T> whole = converted<T>(busy_scene(70, 50, 1), type, [](int byte) { return byte; });
  Picture<T> integers = whole;
  Picture<float> floats = converted<float>(busy_scene(70, 50, 1), PixelType::float32, [](int) { return 0; });
  for (int y = 0; y < 50; ++y) {
    for (int x = 0; x < 70; ++x)
      floats.at(x, y) = integers.at(x, y) = value_of_byte(x, y, static_cast<int>(whole.at(x, y)));
  }
  ImageView view = floats.view();
  view.full_scale = std::numeric_limits<T>::max();
  for (const char* range : {"range=auto", "range=full", "range=0:90"})
    EXPECT_EQ(bits(view, range), bits(integers.view(), range)) << range;
  floats.at(0, 0) = kNan;
  const auto rest = [](const ImageView& image) {
    const std::vector<std::uint8_t> edges = detect("fine no-ants=true", image, MapKind::edges).edges;
    return std::vector(edges.begin() + 10 * 70, edges.end());
  };
  EXPECT_EQ(rest(view), rest(integers.view()));
}

TEST(Pixels, IntegersWithGapsAreReadAsWithoutThem) {
  const auto labels = [](int x, int y, int) { return y > 30 && x < 30 ? 300 : 1 + x / 10; };
  expect_read_as_without_a_gap<std::uint16_t>(PixelType::uint16, labels);
  expect_read_as_without_a_gap<std::uint16_t>(PixelType::uint16,
                                              [](int, int, int byte) { return 200 * byte; });
  expect_read_as_without_a_gap<std::uint8_t>(PixelType::uint8,
                                             [](int, int, int byte) { return 60 + byte / 4; });
  expect_read_as_without_a_gap<std::uint8_t>(PixelType::uint8, [](int x, int, int) { return x / 35; });
}

TEST(Pixels, TheLayoutDoesNotMatter) {
  Picture<> rgb = busy_scene(70, 50);
  Picture<> bgr = rgb;
  Picture<> planar_upside_down = rgb;
  Picture<> grey = busy_scene(70, 50, 1);
  Picture<> grey_as_rgb = rgb;
  for (int y = 0; y < 50; ++y) {
    for (int x = 0; x < 70; ++x) {
      for (int channel = 0; channel < 3; ++channel) {
        bgr.at(x, y, 2 - channel) = rgb.at(x, y, channel);
        planar_upside_down.samples[(channel * 50 + 49 - y) * 70 + x] = rgb.at(x, y, channel);
        grey_as_rgb.at(x, y, channel) = grey.at(x, y);
      }
    }
  }
  for (const char* scale : {"scale=1", "scale=1.6"}) {
    const std::uint64_t expected = bits(rgb.view(), scale);
    EXPECT_EQ(bits({bgr.samples.data(), 70, 50, 3, PixelType::uint8, 0, 0, 0, ChannelOrder::bgr}, scale),
              expected);
    EXPECT_EQ(bits({&planar_upside_down.samples[49 * 70], 70, 50, 3, PixelType::uint8, -70, 1, 3500}, scale),
              expected);
    EXPECT_EQ(bits(grey_as_rgb.view(), scale), bits(grey.view(), scale));
  }
}

TEST(Pixels, AMaskOfOnesIsBlackAndWhite) {
  const Picture<> scene = busy_scene(70, 50, 1);
  const auto mask = [&](int on) {
    return converted<std::uint8_t>(scene, PixelType::uint8, [=](int v) { return v > 130 ? on : 0; });
  };
  EXPECT_EQ(bits(mask(1).view()), bits(mask(255).view()));
  EXPECT_NE(bits(mask(1).view(), "range=full"), bits(mask(255).view()));
}

TEST(Pixels, ANarrowRangeIsStretchedDespiteHotPixels) {
  const Picture<> bytes = busy_scene(120, 90, 1);
  auto narrow = converted<std::uint16_t>(bytes, PixelType::uint16, [](int v) { return 30000 + v; });
  const Result clean = detect("fine", narrow.view());
  EXPECT_GT(agreement_of(clean, detect("fine", bytes.view())), 0.9);
  EXPECT_EQ(bits(narrow.view(), "range=30000:30255"), bits(bytes.view()));
  EXPECT_EQ(detect("fine range=full", narrow.view()).edge_pixels, 0);
  narrow.at(3, 3) = narrow.at(4, 3) = narrow.at(100, 70) = 65535;
  narrow.at(60, 5) = 0;
  EXPECT_GT(agreement_of(detect("fine", narrow.view()), clean), 0.95);
}

TEST(Pixels, FloatsOfAnyRangeGiveTheSameEdges) {
  const Picture<> bytes = busy_scene(120, 90, 1);
  const auto edges = [&](double unit) {
    return detect(
        "fine", converted<double>(bytes, PixelType::float64, [=](int v) { return (v - 128) * unit; }).view());
  };
  for (const double unit : {1e-200, 1e-9, 1e306})
    EXPECT_GT(agreement_of(edges(unit), edges(1)), 0.99) << unit;
}

TEST(Pixels, WhatIsNotFiniteMakesNoEdges) {
  Picture<float> ramp{120, 90, 1, PixelType::float32};
  for (int y = 0; y < 90; ++y) {
    for (int x = 0; x < 120; ++x) ramp.at(x, y) = x > 70 && y > 30 && y < 70 ? kNan : static_cast<float>(x);
  }
  ramp.at(20, 20) = std::numeric_limits<float>::infinity();
  for (const char* parameters : {"photo", "fine", "fine scale=2"})
    EXPECT_EQ(detect(parameters, ramp.view()).edge_pixels, 0) << parameters;
  std::ranges::fill(ramp.samples, kNan);
  EXPECT_THROW(detect("photo", ramp.view()), ImageError);
}

TEST(Pixels, ColourUnderTransparencyDoesNotShow) {
  Picture<> junk = busy_scene(70, 50, 4);
  Picture<> black = junk;
  for (int y = 0; y < 50; ++y) {
    for (int x = 0; x < 30; ++x) {
      junk.at(x, y, 3) = 0;
      std::fill_n(&black.at(x, y), 4, 0);
    }
  }
  EXPECT_EQ(bits(junk.view()), bits(black.view()));
}

}  // namespace
}  // namespace aco_edges::testing
