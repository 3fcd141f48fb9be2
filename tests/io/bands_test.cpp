#include "io/bands.hpp"

#include <cmath>

#include "io/decoding.hpp"

namespace aco_edges::test {
namespace {

Picture bands_of(const std::string& file, const std::array<int, 3>& channels, int page = 0) {
  const io::ImageFile image({reinterpret_cast<const std::uint8_t*>(file.data()), file.size()}, "file");
  return to_picture(io::read_bands(image, {.page = page}, channels).image).mapped([](double value) {
    return std::isnan(value) ? -1 : value;
  });
}

TEST(Bands, AreChosenFromAnyNumberInAnyOrder) {
  const Picture five = noise(7, 5, 5, 60000);
  const std::string file =
      tiff_file({{.picture = five, .bits = 16, .photometric = 1, .extra_samples = {0, 0, 0, 0}}});
  const std::array order{5, 3, 3};
  EXPECT_EQ(bands_of(file, order),
            draw(7, 5, 3, [&](int x, int y, int c) { return five.at(x, y, order[c] - 1); }));
  EXPECT_THROW(bands_of(file, {1, 2, 6}), io::FileError);
  EXPECT_EQ(bands_of(png_file({1, 1, 3, {7, 8, 9}}), {3, 2, 1}).samples, (std::vector<double>{9, 8, 7}));
}

TEST(Bands, ComeFromAHyperstacksPages) {
  std::vector<TiffPage> pages;
  pages.reserve(6);
  for (int page = 0; page < 6; ++page) pages.push_back({.picture = {1, 1, 1, {10.0 * page}}});
  pages[0].description = "ImageJ=1.54f\nimages=6\nchannels=3\nslices=2\n";
  EXPECT_EQ(bands_of(tiff_file(pages), {3, 1, 2}, 2).samples, (std::vector<double>{50, 30, 40}));
}

TEST(Bands, HaveNoDataOnlyWhereAllThreeHaveNone) {
  const std::string file = tiff_file({{.picture = {2, 1, 3, {0, 0, 0, 0, 5, 6}}, .no_data = "0"}});
  EXPECT_EQ(bands_of(file, {3, 2, 1}).samples, (std::vector<double>{-1, -1, -1, 6, 5, 0}));
}

}  // namespace
}  // namespace aco_edges::test
