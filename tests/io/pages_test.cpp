// Files that hold several images or channels.
#include <tiff.h>

#include <thread>

#include "io/decoding.hpp"

namespace aco_edges::test {
namespace {

using namespace std::string_literals;

Picture channel_of(const Picture& picture, int channel) {
  return draw(picture.width, picture.height, 1, [&](int x, int y, int) { return picture.at(x, y, channel); });
}

// The index that each pixel of an animation of Patches shows.
std::vector<double> indices_of(const io::Decoded& frame) {
  return channel_of(to_picture(frame.image), 0).samples;
}

const std::vector<Patch> kPatches{{0, 4, 9}, {1, 2, 5, 2}, {0, 1, 6, 1}, {2, 2, 0}, {3, 1, 7}};

TEST(Animations, EachFrameIsDrawnOnWhatTheOneBeforeLeft) {
  const std::vector<std::vector<double>> shown{
      {9, 9, 9, 9}, {9, 5, 5, 9}, {6, 9, 9, 9}, {0, 9, 9, 9}, {0, 9, 9, 7}};
  for (const std::string& bytes : {animated_gif_file(4, kPatches), animated_png_file(4, kPatches)}) {
    const io::ImageFile file(io::to_bytes(bytes), "name");
    ASSERT_EQ(file.page_count(), 5);
    for (const int page : {2, 1, 5, 3, 3, 4, 5, 1})
      EXPECT_EQ(indices_of(file.read({.page = page})), shown[page - 1]) << page;
    EXPECT_EQ(file.read({}).notices,
              std::vector{"read the first of 5 frames; --page chooses another, or all"s});
  }
}

TEST(Animations, ServeSeveralThreads) {
  std::vector<Patch> patches;
  for (int index = 1; index <= 200; ++index) patches.push_back({0, 1, index});
  const std::string bytes = animated_gif_file(1, patches);
  const io::ImageFile file(io::to_bytes(bytes), "name");
  std::vector<std::jthread> threads;
  for (int first = 1; first <= 3; ++first) {
    threads.emplace_back([&file, first] {
      for (int page = first; page <= 200; page += 3)
        EXPECT_EQ(indices_of(file.read({.page = page})).at(0), page);
    });
  }
}

TEST(Animations, WebpHasFramesToo) {
  const std::string file = webp_file({scene(4), scene(4, 5)});
  EXPECT_EQ(pixels_of(file, {.page = 2}), scene(4, 5));
  EXPECT_CONTAINS(decode(file).notices.at(0), "first of 2 frames");
  EXPECT_TRUE(decode(webp_file({scene(4)})).notices.empty());
}

TEST(Animations, ACutLosesOnlyTheLaterFrames) {
  const std::string whole = animated_gif_file(4, kPatches);
  const std::string cut = whole.substr(0, whole.size() - 4);
  EXPECT_EQ(pixels_of(cut, {.page = 4}), pixels_of(whole, {.page = 4}));
  EXPECT_CONTAINS(refusal_of(cut, {.page = 5}), "cut off");
}

TEST(Sequences, ImagesThatFollowOneAnotherArePages) {
  const std::vector<std::string> parts{
      png_file(scene(1, 1)), jpeg_file(noise(40, 30, 3), true), jpeg_file(scene()),    "P5 2 1 255\nP5",
      "P2 1 1 9 4\n",        bmp_file(noise(5, 3, 3)),          webp_file({scene(4)}), png_file(scene(3, 2))};
  std::string all;
  for (const std::string& part : parts) all += part;
  ASSERT_EQ(pages_in(all), 8);
  for (int page = 1; page <= 8; ++page)
    EXPECT_EQ(pixels_of(all, {.page = page}), pixels_of(parts[page - 1])) << page;
  EXPECT_CONTAINS(decode(all).notices.at(0), "first of 8 images");
  EXPECT_CONTAINS(refusal_of(all.substr(0, all.size() - 20), {.page = 8}), "cut off");
}

std::vector<std::string> frames_of_each_format(int variant) {
  const Picture grey = noise(9, 7, 1, 200 + variant), colour = noise(9, 7, 3, 200 + variant);
  return {png_file(grey),
          jpeg_file(grey),
          bmp_file(colour),
          gif_file(grey),
          tiff_file({{grey}}),
          webp_file({noise(9, 7, 4, 200 + variant)}),
          "P5 9 7 255\n" + std::string(63, static_cast<char>(variant))};
}

TEST(Sequences, NoFrameIsLostBehindPaddingJunkOrACut) {
  const std::vector<std::string> first = frames_of_each_format(0), second = frames_of_each_format(1);
  for (std::size_t format = 0; format < first.size(); ++format) {
    SCOPED_TRACE(format);
    const std::string &a = first[format], &b = second[format];
    for (const std::string& gap : {""s, "\0\0\0"s, "frame 2\n"s}) {
      const std::string stream = std::string(a).append(gap).append(b).append(gap).append(a);
      ASSERT_EQ(pages_in(stream), 3) << gap;
      EXPECT_EQ(pixels_of(stream, {.page = 2}), pixels_of(b));
      EXPECT_EQ(decode(stream, {.page = 1}).notices.size(), gap.size() > 3 ? 1U : 0U);
    }
    EXPECT_EQ(pixels_of(a + second[0], {.page = 2}), pixels_of(second[0]));
    const std::string cut = std::string(a).append(b, 0, b.size() - 12).append(a).append(b);
    ASSERT_EQ(pages_in(cut), 4);
    EXPECT_CONTAINS(refusal_of(cut, {.page = 2}), "cut off");
    EXPECT_EQ(pixels_of(cut, {.page = 3}), pixels_of(a));
  }
}

TEST(Sequences, CountThePagesOfEachFile) {
  const std::string stream =
      animated_gif_file(4, kPatches) + tiff_file({{scene()}, {scene(1, 1)}}) + png_file(scene());
  ASSERT_EQ(pages_in(stream), 8);
  EXPECT_EQ(pixels_of(stream, {.page = 7}), scene(1, 1));
}

TEST(Sequences, WhatACameraAppendsIsNoPage) {
  const std::string photo = jpeg_file(scene(3));
  EXPECT_EQ(pages_in(photo + "a trailer"), 1);
  EXPECT_EQ(pages_in(std::string(photo).insert(2, "\xFF\xE2\0\6MPF\0"s) + photo), 1);
  EXPECT_EQ(pages_in(jpeg_file(scene(3), false, exif_block(1) + photo)), 1);
}

// Written as one tall page, whose height is then cut down to a slice's.
std::string one_directory_stack(const Picture& slices, int height, const std::string& description) {
  std::string file = tiff_file({{.picture = slices, .bits = 16, .description = description}}, "wb");
  const std::string entry = number(TIFFTAG_IMAGELENGTH, 2) + number(TIFF_SHORT, 2) + number(1, 4);
  return file.replace(file.find(entry) + entry.size(), 2, number(height, 2));
}

TEST(Stacks, OneDirectoryMayStandForAllSlices) {
  const Picture slices = noise(5, 6, 1, 65535);
  for (const char* description : {"ImageJ=1.54f\nimages=3\n", R"({"shape": [3, 2, 5], "truncated": true})"}) {
    const std::string bytes = one_directory_stack(slices, 2, description);
    const io::ImageFile file(io::to_bytes(bytes), "name");
    ASSERT_EQ(file.page_count(), 3) << description;
    for (const int page : {3, 1, 2}) {
      EXPECT_EQ(to_picture(file.read({.page = page}).image),
                draw(5, 2, 1, [&](int x, int y, int) { return slices.at(x, 2 * page - 2 + y); }));
    }
  }
  EXPECT_CONTAINS(refusal_of(one_directory_stack(slices, 2, "ImageJ=1.54f\nimages=900\n")), "cut off");
}

TEST(Channels, OneCanBeChosenInAnyFormat) {
  const Picture rgb = noise(6, 4, 3);
  for (const std::string& file :
       {png_file(rgb), bmp_file(rgb), tiff_file({{rgb}}), tiff_file({{.picture = rgb, .planar = true}})}) {
    for (const int channel : {1, 3})
      EXPECT_EQ(pixels_of(file, {.channel = channel}), channel_of(rgb, channel - 1));
    EXPECT_EQ(refusal_of(file, {.channel = 4}), "name: has no channel 4, only 3");
  }
  const Picture bands = noise(6, 4, 6, 65535);
  const io::Decoded fifth = decode(tiff_file({{.picture = bands,
                                               .bits = 16,
                                               .photometric = PHOTOMETRIC_MINISBLACK,
                                               .extra_samples = {0, 0, 0, 0, 0}}}),
                                   {.channel = 5});
  EXPECT_EQ(to_picture(fifth.image), channel_of(bands, 4));
  EXPECT_TRUE(fifth.notices.empty());
}

TEST(Channels, AMicroscopesLieOnPagesOfTheirOwn) {
  const std::pair<std::string, std::vector<double>> cases[] = {
      {"ImageJ=1.54f\nimages=6\nchannels=2\nslices=3\n", {1, 3, 5}},
      {R"(<OME><Image><Pixels DimensionOrder="XYZCT" SizeC="2" SizeT="1" SizeZ="3"/></Image></OME>)",
       {3, 4, 5}},
  };
  for (const auto& [description, planes] : cases) {
    std::vector<TiffPage> pages;
    for (const double plane : {0, 1, 2, 3, 4, 5}) pages.push_back({Picture{1, 1, 1, {plane}}});
    pages.front().description = description;
    const std::string file = tiff_file(pages);
    ASSERT_EQ(pages_in(file, 2), 3);
    for (int page = 1; page <= 3; ++page)
      EXPECT_EQ(pixels_of(file, {.page = page, .channel = 2}).at(0, 0), planes[page - 1]);
    EXPECT_CONTAINS(decode(file).notices.at(0), "--channel");
    EXPECT_CONTAINS(refusal_of(file, {.channel = 3}), "only 2");
  }
}

TEST(Channels, OneOnItsOwnPageIsReadWithoutItsFalseColours) {
  std::vector<std::uint16_t> reds(768);
  std::fill_n(reds.begin(), 256, 0xFFFF);
  std::vector<TiffPage> pages;
  for (const double value : {7, 9})
    pages.push_back({.picture = Picture{1, 1, 1, {value}}, .photometric = 3, .palette = reds});
  pages.front().description = "ImageJ=1.54f\nimages=2\nchannels=2\n";
  EXPECT_EQ(pixels_of(tiff_file(pages), {.channel = 2}).at(0, 0), 9);
}

}  // namespace
}  // namespace aco_edges::test
