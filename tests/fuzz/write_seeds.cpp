// Writes the fuzzers' first inputs into the current folder.
#include <fstream>

#include "cli/eval/matlab_files.hpp"
#include "support/encoders.hpp"

int main() try {
  using namespace aco_edges::test;
  std::vector<std::string> files = sample_files();
  files.push_back(exif_block(6));
  const std::string imagej = "ImageJ=1\nimages=6\nchannels=2\nslices=3\nunit=um\nyunit=nm\nspacing=2\n";
  const std::string ome =
      R"(<?xml version="1.0"?><OME UUID="a"><Image Name="one"><Pixels DimensionOrder="XYZCT"
    SizeX="6" SizeC="2" SizeZ="2" SizeT="1" PhysicalSizeX="2" PhysicalSizeXUnit="&#xB5;m" PhysicalSizeY="2"
    PhysicalSizeZ="3" TimeIncrement="1"><TiffData IFD="1" FirstC="1" FirstZ="0" PlaneCount="2"><UUID FileName="a.tif">a
    </UUID></TiffData><TiffData/></Pixels></Image><Image Name="label"><Pixels SizeX="2" SizeC="3"/></Image></OME>)";
  const Picture small = noise(6, 4, 1);
  files.insert(
      files.end(),
      {imagej, ome,
       imagej + "# map: edges\nformat-version = 1\npreset = \"deep\"\nweights = \"\\u00E9\"\nants = 64\nrho "
                "= 0.5\nno_ants = true\nrange = \"0:9\"\n",
       R"({"shape": [2, 4, 6], "truncated": true})",
       tiff_file(
           {{.picture = small, .description = ome}, {small}, {.picture = small, .thumbnail = true}, {small}}),
       tiff_file({{small}}) + std::string(3, '\0') + tiff_file({{small}}) + gif_file(small) + "junk" +
           gif_file(small),
       "P5 6 4 255\ncut offP5 6 4 255\n" + std::string(24, 'a'), bmp_file(noise(2, 2, 1), 40, 2),
       tiff_file({{.picture = small, .bits = 32, .sample_format = 3, .no_data = "-3,4e38"}}),
       "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\nabcdefgh"});
  const std::vector<Patch> patches{{0, 4, 9}, {1, 2, 5, 2}, {0, 1, 6, 1}, {2, 2, 0}};
  files.insert(
      files.end(),
      {animated_gif_file(4, patches), animated_png_file(4, patches),
       webp_file({noise(3, 2, 4), noise(3, 2, 4, 9)}),
       png_file(small) + jpeg_file(small) + "P5 1 1 9 # a\n\1P2 1 1 9 4 " + bmp_file(noise(2, 2, 3)),
       tiff_file({{.picture = small,
                   .description = "ImageJ=1\nimages=4\nchannels=2\nunit=um\n",
                   .resolution = 4,
                   .resolution_unit = 1}}),
       tiff_file({{.picture = small, .description = R"({"shape": [2, 4, 6], "truncated": true})"}}),
       tiff_file({{.picture = small,
                   .description =
                       R"(<Pixels DimensionOrder="XYZCT" SizeC="2" PhysicalSizeX="2" PhysicalSizeY="2">)"},
                  {small}}),
       tiff_file({{.picture = noise(20, 4, 1),
                   .tile = 16,
                   .no_data = "7",
                   .absent_block = 0,
                   .tie_points = {0, 0, 0, 1, 2, 0},
                   .geo_keys = {1, 1, 0, 0}},
                  {.picture = noise(20, 4, 1, 1), .bits = 1, .photometric = 4, .mask = true}})});
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (!(std::ofstream(std::to_string(i), std::ios::binary) << files[i])) return 1;
  }
  const auto line = aco_edges::eval::EdgeMap::where(6, 4, [](int x, int) { return x == 2; });
  for (const matio_compression compression : {MAT_COMPRESSION_NONE, MAT_COMPRESSION_ZLIB}) {
    write_matlab("mat" + std::to_string(compression), matlab_ground_truth({matlab_matrix(line)}),
                 compression);
  }
  return 0;
} catch (const std::exception&) {
  return 1;
}
