#include "io/windows.hpp"

#include <gtest/gtest.h>

#include "aco_edges/errors.hpp"
#include "io/video/containers.hpp"
#include "support/encoders.hpp"

namespace aco_edges::test {
namespace {

Picture part_of(const Picture& whole, const Area& area) {
  return draw(area.width, area.height, whole.channels,
              [&](int x, int y, int channel) { return whole.at(area.left + x, area.top + y, channel); });
}

io::Windows windows_in(const io::ImageFile& file, const Area& wanted) {
  return {[&file](const Area& window) { return file.read({.window = window}); }, wanted};
}

TEST(Windows, ShowThePartOfTheUprightPageInEveryLayout) {
  const Picture upright = noise(53, 41, 3);
  for (int orientation = 1; orientation <= 8; ++orientation) {
    for (const int tile : {0, 16}) {
      const std::string bytes = tiff_file({{.picture = stored_for(upright, orientation),
                                            .planar = orientation % 3 == 0,
                                            .tile = tile,
                                            .orientation = orientation}});
      const io::ImageFile file(io::to_bytes(bytes), "a.tif");
      io::Windows windows = windows_in(file, {17, 9, 100, 20});
      EXPECT_EQ(to_picture(windows.read_all().image), part_of(upright, {17, 9, 36, 20}))
          << orientation << " " << tile;
      EXPECT_EQ(to_picture(io::Image(windows.read({3, 5, 20, 7}).view)), part_of(upright, {20, 14, 20, 7}))
          << orientation << " " << tile;
    }
  }
}

TEST(Windows, AreCutFromOtherFormatsAndMustMeetThePage) {
  const Picture whole = noise(30, 20, 1);
  const std::string bytes = png_file(whole);
  const io::ImageFile file(io::to_bytes(bytes), "a.png");
  EXPECT_EQ(to_picture(windows_in(file, {4, 5, 6, 7}).read_all().image), part_of(whole, {4, 5, 6, 7}));
  EXPECT_THROW(windows_in(file, {30, 0, 6, 7}), ImageError);
}

TEST(Windows, OfAPageThatMayHaveGapsAreAllFloats) {
  const std::string bytes = tiff_file({{.picture = noise(32, 32, 1, 200), .tile = 16, .no_data = "255"}});
  const io::ImageFile file(io::to_bytes(bytes), "a.tif");
  const io::Decoded part = file.read({.max_pixels = 100, .window = Area{20, 20, 10, 10}});
  EXPECT_EQ(part.image.type(), PixelType::float32);
  EXPECT_EQ(part.image.view().full_scale, 255U);
}

TEST(Windows, KeepTheirPlaceOnTheMap) {
  io::Calibration calibration;
  calibration.georeference.numbers = {{33922, {0, 0, 0, 500, 900, 0}},
                                      {34264, {2, 1, 0, 500, 0, -2, 0, 900, 0, 0, 0, 0, 0, 0, 0, 1}}};
  auto numbers = io::for_window(calibration, {10, 20, 5, 5}).georeference.numbers;
  EXPECT_EQ(numbers[33922], (std::vector<double>{-10, -20, 0, 500, 900, 0}));
  EXPECT_EQ(numbers[34264], (std::vector<double>{2, 1, 0, 540, 0, -2, 0, 860, 0, 0, 0, 0, 0, 0, 0, 1}));
}

TEST(VideoContainers, TellACutFromTheirOwnLengths) {
  const std::string boxes = number(16, 4) + "ftypisom0000" + number(20, 4) + "mdat" + std::string(12, 'x');
  const std::string riff = "RIFF" + number(12, 4, std::endian::little) + "AVI " + std::string(8, 'x');
  const std::string matroska = "\x1A\x45\xDF\xA3\x84xxxx\x18\x53\x80\x67\x88" + std::string(8, 'x');
  for (const std::string& whole : {boxes, riff, matroska}) {
    EXPECT_TRUE(io::begins_as_video(io::to_bytes(whole)));
    EXPECT_FALSE(io::is_cut_off_video(io::to_bytes(whole)));
    EXPECT_TRUE(io::is_cut_off_video(io::to_bytes(whole).first(whole.size() - 1)));
  }
  EXPECT_FALSE(io::begins_as_video(io::to_bytes(number(16, 4) + "ftypheic0000")));
  EXPECT_FALSE(io::begins_as_video(io::to_bytes("#EXTM3U\n#EXT-X-VERSION:3\n")));
}

}  // namespace
}  // namespace aco_edges::test
