// What a file says besides its pixels: their size, their place, and which have no data.
#include <tiff.h>

#include <cfloat>

#include "io/decoding.hpp"
#include "io/write_image.hpp"

namespace aco_edges::test {
namespace {

using Unit = io::Calibration::Unit;

io::Decoded written_and_read(const io::Decoded& decoded, io::OutputFormat format) {
  return decode(std::string(
      io::as_text(io::encode_image(decoded.image.view(), format, {.calibration = decoded.calibration}))));
}

// NaN equals nothing, so it is shown as -1.
std::vector<double> with_gaps_shown(const std::string& file) {
  return pixels_of(file).mapped([](double value) { return std::isnan(value) ? -1 : value; }).samples;
}

TEST(PixelSize, SurvivesEveryFormatThatHasOne) {
  const io::Decoded scan = decode(tiff_file({{.picture = scene(), .resolution = 600}}));
  for (const auto format :
       {io::OutputFormat::tiff, io::OutputFormat::png, io::OutputFormat::jpeg, io::OutputFormat::bmp}) {
    EXPECT_EQ(written_and_read(scan, format).calibration.pixels_in(2.54, 9999), std::pair(600U, 1200U));
    EXPECT_FALSE(written_and_read(decode(png_file(scene())), format).calibration.has_size());
  }
}

TEST(PixelSize, IsLeftOutWhereItCannotBeHeld) {
  using Format = io::OutputFormat;
  const std::tuple<double, Format, bool> cases[] = {
      {1 / 70.0, Format::png, false}, {1 / 70.0, Format::bmp, false}, {1 / 70.0, Format::tiff, true},
      {1.5, Format::jpeg, false},     {3, Format::jpeg, true},        {1e5, Format::jpeg, false},
      {1e8, Format::png, false},      {1e8, Format::tiff, true},      {1e10, Format::tiff, false}};
  for (const auto& [in_centimetre, format, is_held] : cases) {
    SCOPED_TRACE(in_centimetre);
    io::Decoded image = decode(png_file(scene()));
    image.calibration = {in_centimetre, in_centimetre, Unit::centimetre};
    EXPECT_EQ(io::loses_pixel_size(format, image.calibration), !is_held);
    EXPECT_NEAR(written_and_read(image, format).calibration.across / in_centimetre, is_held ? 1 : 0, 1e-6);
  }
}

TEST(PixelSize, TurnsWithTheImage) {
  EXPECT_EQ(decode(tiff_file({{.picture = scene(), .orientation = 6, .resolution = 600}})).calibration.across,
            1200);
}

TEST(PixelSize, ComesFromAMicroscopesDescription) {
  for (const char* description :
       {"ImageJ=1.54f\nunit=micron\n", "ImageJ=1.54f\nunit=\\u00B5m\n",
        R"(<Pixels PhysicalSizeX="250" PhysicalSizeXUnit="nm" PhysicalSizeY="0.125">)"}) {
    const io::Calibration size = decode(tiff_file({{.picture = scene(),
                                                    .description = description,
                                                    .resolution = 4,
                                                    .resolution_unit = RESUNIT_NONE}}))
                                     .calibration;
    EXPECT_EQ(size.unit, Unit::centimetre);
    EXPECT_NEAR(size.across, 40000, 1e-6) << description;
    EXPECT_NEAR(size.down, 80000, 1e-6) << description;
  }
}

TEST(Georeference, GoesFromTiffToTiff) {
  TiffPage page{.picture = scene(),
                .tie_points = {0, 0, 0, 500000.125, 4100000.0625, 0},
                .geo_keys = {1, 1, 0, 1, 3072, 0, 1, 32633}};
  const io::Georeference place =
      written_and_read(decode(tiff_file({page}, "wb")), io::OutputFormat::tiff).calibration.georeference;
  EXPECT_EQ(place.numbers.at(33922), page.tie_points);
  EXPECT_EQ(place.keys, page.geo_keys);
  page.orientation = ORIENTATION_BOTLEFT;
  const io::Decoded turned = decode(tiff_file({page}));
  EXPECT_EQ(turned.calibration.georeference, io::Georeference{});
  EXPECT_CONTAINS(turned.notices.at(0), "place on earth");
}

TEST(NoData, BecomesNanInEveryType) {
  const auto file = [](double marker, const char* text, int bits, int format) {
    return tiff_file(
        {{.picture = Picture{2, 1, 1, {marker, 7}}, .bits = bits, .sample_format = format, .no_data = text}});
  };
  for (const std::string& tagged :
       {file(-9999, "-9999", 32, SAMPLEFORMAT_IEEEFP),
        file(-FLT_MAX, "-3.40282e+38", 32, SAMPLEFORMAT_IEEEFP), file(0.1, " 0,1", 32, SAMPLEFORMAT_IEEEFP),
        file(-3.4028230607370965e+38, "-3.4028230607370965e+38", 32, SAMPLEFORMAT_IEEEFP),
        file(-FLT_MAX, "-1.797693e+308", 32, SAMPLEFORMAT_IEEEFP),
        file(-FLT_MAX, "-3.4e38", 64, SAMPLEFORMAT_IEEEFP),
        file(-1.79769e308, "-1.79769e+308", 64, SAMPLEFORMAT_IEEEFP),
        file(DBL_MAX, "1.797693134862316e+308", 64, SAMPLEFORMAT_IEEEFP),
        file(-9999.9F, "-9999.9", 64, SAMPLEFORMAT_IEEEFP), file(-32768, "-32768", 16, SAMPLEFORMAT_INT),
        file(4294967295, "4294967295", 32, SAMPLEFORMAT_UINT), file(0, "0", 8, SAMPLEFORMAT_UINT)}) {
    EXPECT_EQ(with_gaps_shown(tagged), (std::vector<double>{-1, 7}));
    EXPECT_FALSE(std::isnan(pixels_of(tagged, {.blanks_no_data = false}).at(0, 0)));
  }
  for (const char* unused : {"-9999", "nan", "3", "none"})
    EXPECT_EQ(decode(file(241, unused, 8, SAMPLEFORMAT_UINT)).image.type(), PixelType::uint8);
}

TEST(NoData, LeavesWordOfTheIntegersThatWereStored) {
  TiffPage page{.picture = Picture{2, 1, 1, {0, 7}}, .bits = 16, .orientation = 6, .no_data = "0"};
  EXPECT_EQ(decode(tiff_file({page})).image.view().full_scale, 65535U);
  page.bits = 32;
  page.sample_format = SAMPLEFORMAT_IEEEFP;
  EXPECT_EQ(decode(tiff_file({page})).image.view().full_scale, 0U);
}

TEST(NoData, NeedsAllColoursOrAMask) {
  const Picture colours{2, 1, 3, {0, 0, 0, 0, 5, 6}};
  const std::vector<double> expected{-1, -1, -1, 0, 5, 6};
  EXPECT_EQ(with_gaps_shown(tiff_file({{.picture = colours, .no_data = "0"}})), expected);
  EXPECT_EQ(
      with_gaps_shown(tiff_file(
          {{colours},
           {.picture = Picture{2, 1, 1, {0, 1}}, .bits = 1, .photometric = PHOTOMETRIC_MASK, .mask = true}})),
      expected);
}

TEST(NoData, FillsTheBlocksThatASparseFileLeavesOut) {
  for (const int tile : {0, 16}) {
    const auto expected = [&](double fill) {
      return draw(16, 48, 1, [&](int, int y, int) { return y / std::max(tile, 8) == 1 ? fill : 9; }).samples;
    };
    TiffPage page{.picture = draw(16, 48, 1, [](int, int, int) { return 9; }),
                  .compression = COMPRESSION_LZW,
                  .tile = tile,
                  .absent_block = 1};
    EXPECT_EQ(with_gaps_shown(tiff_file({page})), expected(0));
    page.no_data = "255";
    EXPECT_EQ(with_gaps_shown(tiff_file({page})), expected(-1));
  }
}

}  // namespace
}  // namespace aco_edges::test
