// What the descriptions of OME and ImageJ say of a stack.
#include <tiff.h>

#include "io/decoding.hpp"
#include "io/formats/tiff_writer.hpp"

namespace aco_edges::test {
namespace {

using Values = std::vector<double>;

// Each directory has one pixel, which holds its number.
std::vector<TiffPage> numbered_pages(int count, const std::string& description) {
  std::vector<TiffPage> pages(count);
  for (int i = 0; i < count; ++i)
    pages[i] = {.picture = Picture{1, 1, 1, {1.0 * i}}, .resolution = 4, .resolution_unit = RESUNIT_NONE};
  pages[0].description = description;
  return pages;
}

std::string ome_file(int count, const std::string& images) {
  return tiff_file(numbered_pages(
      count, R"(<?xml version="1.0" encoding="UTF-8"?><OME UUID="urn:a">)" + images + "</OME>"));
}

std::string ome_image(const std::string& attributes, const std::string& inside,
                      const std::string& name = "") {
  return "<Image Name='" + name + "'><Pixels " + attributes + ">" + inside + "</Pixels></Image>";
}

Values directories_of(const std::string& file, int channel) {
  Values found;
  for (int page = 1; page <= pages_in(file, channel); ++page)
    found.push_back(pixels_of(file, {.page = page, .channel = channel}).at(0, 0));
  return found;
}

TEST(Ome, EachSeriesHasItsOwnChannelsAndPixelSize) {
  const std::string file =
      ome_file(8, ome_image("DimensionOrder='XYZCT' SizeC='2' SizeZ='2' PhysicalSizeX='1' PhysicalSizeY='1'",
                            "<TiffData/>") +
                      ome_image("DimensionOrder='XYCZT' SizeC='3' PhysicalSizeX='2' PhysicalSizeY='2'",
                                "<TiffData IFD='4' PlaneCount='3'/>") +
                      ome_image("DimensionOrder='XYCZT'", ""));
  EXPECT_EQ(directories_of(file, 1), (Values{0, 1, 4, 7}));
  EXPECT_EQ(directories_of(file, 2), (Values{2, 3, 5}));
  EXPECT_EQ(directories_of(file, 3), Values{6});
  EXPECT_EQ(refusal_of(file, {.channel = 4}), "name: has no channel 4, only 3");
  EXPECT_DOUBLE_EQ(decode(file, {.page = 4}).calibration.across, 10000);
  EXPECT_DOUBLE_EQ(decode(file, {.page = 5}).calibration.across, 5000);
  EXPECT_EQ(decode(file, {.page = 8}).calibration.unit, io::Calibration::Unit::unnamed);
}

TEST(Ome, TiffDataGivesTheOrderAndTheFile) {
  const std::string file = ome_file(4, ome_image("DimensionOrder='XYCZT' SizeC='3' SizeZ='2'", R"(
      <TiffData IFD="0" FirstC="2" FirstZ="1"/><TiffData IFD="1" FirstC="1" FirstZ="1"><UUID> urn:a </UUID></TiffData>
      <TiffData IFD="2" FirstC="1" PlaneCount="2"/><TiffData IFD="0"><UUID FileName="b.tif">urn:b</UUID></TiffData>)"));
  EXPECT_EQ(directories_of(file, 2), (Values{2, 1}));
  EXPECT_EQ(directories_of(file, 3), (Values{3, 0}));
  EXPECT_CONTAINS(refusal_of(file, {.channel = 1}), "in another file");
}

TEST(Ome, PreviewsAndLevelsAreNoPages) {
  std::vector<TiffPage> pages = numbered_pages(
      5, "<OME>" + ome_image("SizeX='9' SizeC='2'", "<TiffData IFD='0'/><TiffData IFD='2' FirstC='1'/>") +
             ome_image("SizeX='2'", "<TiffData IFD='3'/>", "Thumbnail") +
             ome_image("SizeX='9'", "<TiffData IFD='4'/>", "label") + "</OME>");
  pages[1].thumbnail = true;
  EXPECT_EQ(directories_of(tiff_file(pages), 0), (Values{0, 2, 4}));
  EXPECT_EQ(directories_of(tiff_file(pages), 2), Values{2});
}

TEST(Ome, UnitsMayBeSpelledInAnyWayThatXmlAllows) {
  const std::pair<std::string, double> units[] = {{"&#xB5;m", 1e4}, {"&#181;m", 1e4}, {"\u00B5m", 1e4},
                                                  {"\xB5m", 1e4},   {"\u00C5", 1e8},  {"&#x212B;", 1e8},
                                                  {"pm", 1e10}};
  for (const auto& [unit, in_centimetre] : units) {
    const std::string size = "PhysicalSizeX='1' PhysicalSizeY = \"1\"\nPhysicalSizeXUnit='" + unit + "'";
    EXPECT_DOUBLE_EQ(decode(ome_file(1, ome_image(size, ""))).calibration.across, in_centimetre) << unit;
  }
  EXPECT_CONTAINS(decode(ome_file(1, "<Image><Pixels SizeC=2>")).notices.at(0), "description is damaged");
}

TEST(Stacks, KeepTheirAxesAndSpacingForImagej) {
  const auto restacked = [](const std::string& file, int channel) {
    std::vector<io::PackedTiffPage> pages;
    for (int page = 1; page <= pages_in(file, channel); ++page) {
      const io::Decoded decoded = decode(file, {.page = page, .channel = channel});
      pages.push_back(io::pack_tiff_page(decoded.image.view(), decoded.calibration));
    }
    return std::string(io::as_text(io::encode_tiff(pages, "", "# ours")));
  };
  const std::string scales = "unit=micron\nspacing=2.5\nfinterval=3\n";
  const std::string imagej =
      tiff_file(numbered_pages(12, "ImageJ=1.54f\nimages=12\nchannels=2\nslices=3\nframes=2\n" + scales));
  EXPECT_CONTAINS(restacked(imagej, 0),
                  "images=12\nhyperstack=true\nframes=2\nslices=3\nchannels=2\n" + scales + "# ours");
  EXPECT_CONTAINS(restacked(imagej, 2), "images=6\nhyperstack=true\nframes=2\nslices=3\n" + scales);
  EXPECT_NEAR(decode(restacked(imagej, 2)).calibration.across, 40000, 0.01);
  const std::string ome =
      ome_file(4, ome_image("DimensionOrder='XYZCT' SizeC='2' SizeZ='2' PhysicalSizeX='1' PhysicalSizeY='1' "
                            "PhysicalSizeZ='300' PhysicalSizeZUnit='nm'",
                            ""));
  EXPECT_CONTAINS(restacked(ome, 1), "slices=2\nunit=micron\nspacing=0.3\n");
  EXPECT_EQ(restacked(ome, 0).find("ImageJ"), std::string::npos);  // It could not tell this order.
}

}  // namespace
}  // namespace aco_edges::test
