// --map regions in each of its forms, and the units of all vectors.
#include <tiff.h>

#include <cmath>
#include <numbers>

#include "aco_edges/errors.hpp"
#include "cli/detect/map_file.hpp"
#include "cli/program.hpp"
#include "io/write_vectors.hpp"

namespace aco_edges::test {
namespace {

// 4 by 3 pixels, less one.
std::vector<Region> pierced_block(const Units& units = {}) {
  std::vector<Region> regions{{.outline = {{-0.5F, -0.5F}, {3.5F, -0.5F}, {3.5F, 2.5F}, {-0.5F, 2.5F}},
                               .holes = {{{0.5F, 0.5F}, {0.5F, 1.5F}, {1.5F, 1.5F}, {1.5F, 0.5F}}},
                               .mean = 200,
                               .border = true,
                               .confidence = 0.75F}};
  measure(regions, units);
  return regions;
}

nlohmann::json as_geojson(const std::vector<Region>& regions, const io::VectorOptions& options = {}) {
  return nlohmann::json::parse(io::encode_regions(regions, io::VectorFormat::geojson, options));
}

TEST(RegionFiles, CsvHasARowForEach) {
  const std::string header = "region,x,y,area,perimeter,diameter,feret_max,feret_min,mean,holes,border,unit";
  EXPECT_EQ(io::encode_regions(pierced_block(), io::VectorFormat::csv, {}),
            header + "\n1,1.5455,1.0000,11.0000,18.0000,3.7424,5.0000,3.0000,200.0,1,1,px\n");
  const Units tiny = pixel_size("0.001mm");
  EXPECT_EQ(io::encode_regions(pierced_block(tiny), io::VectorFormat::csv,
                               {.world = {tiny}, .has_confidence = true}),
            header +
                ",confidence\n1,0.0015455,0.0010000,0.0000110000,0.0180000,0.0037424,0.0050000,0.0030000,200."
                "0,1,1,mm,0.7500\n");
}

TEST(RegionFiles, GeoJsonHasPolygonsAndMeasurementsForQuPath) {
  std::vector<Region> regions = pierced_block();
  regions[0].mean = NAN;
  const auto feature = as_geojson(regions).at("features").at(0);
  EXPECT_EQ(feature.at("geometry"), nlohmann::json::parse(R"({"type": "Polygon", "coordinates": [
      [[0, 0], [4, 0], [4, 3], [0, 3], [0, 0]], [[1, 1], [1, 2], [2, 2], [2, 1], [1, 1]]]})"));
  const auto& properties = feature.at("properties");
  EXPECT_EQ(properties.at("unit"), "px");
  EXPECT_TRUE(properties.at("mean").is_null());
  EXPECT_EQ(properties.at("measurements").size(), 10U);
  for (const auto& [name, value] : properties.at("measurements").items()) {
    EXPECT_TRUE(value.is_number()) << name;
    EXPECT_EQ(value, properties.at(name));
  }
}

TEST(RegionFiles, OnAMapOutlinesStillRunAnticlockwise) {
  const io::World world{{{500005, 3999995}, {10, 0}, {0, -10}, "m"}, true, 32633};
  const auto file = as_geojson(pierced_block(world.units), {.world = world});
  EXPECT_EQ(file.at("crs").at("properties").at("name"), "urn:ogc:def:crs:EPSG::32633");
  EXPECT_EQ(
      file.at("features").at(0).at("geometry").at("coordinates").at(0),
      nlohmann::json::parse(
          "[[500000, 3999970], [500040, 3999970], [500040, 4000000], [500000, 4000000], [500000, 3999970]]"));
}

TEST(RegionFiles, SvgHasAFilledPathForEachAndItsSizeInMillimetres) {
  const std::vector<io::Rgb> colours{{255, 16, 0}};
  const std::string svg = io::encode_regions(
      pierced_block(), io::VectorFormat::svg,
      {.width = 4, .height = 3, .world = {pixel_size("0.25x10000um")}, .on_white = true, .colours = colours});
  for (const char* part : {R"(width="0.001mm" height="30mm" preserveAspectRatio="none" viewBox="0 0 4 3")",
                           R"(<rect width="4" height="3" fill="white"/>)", R"(fill="#ff1000")",
                           R"(d="M0,0 L4,0 4,3 0,3 Z M1,1 L1,2 2,2 2,1 Z")"})
    EXPECT_CONTAINS(svg, part);
}

TEST(ContourFiles, WidthsAreTakenAcrossTheLineInOblongPixels) {
  const std::vector<Contour> lines{{{{0, 0, 1, 2}, {3, 0, 1, 2}}}, {{{0, 0, 1, 2}, {0, 3, 1, 2}}}};
  EXPECT_EQ(
      io::encode_contours(lines, io::VectorFormat::csv, {.world = {pixel_size("1x5um")}, .has_widths = true}),
      "contour,x,y,strength,closed,width,length,area,unit\n"
      "0,0,0,1,0,10,0,0,um\n0,3,0,1,0,10,0,0,um\n1,0,0,1,0,2,0,0,um\n1,0,15,1,0,2,0,0,um\n");
}

class Regions : public InScratchFolder {
 protected:
  static constexpr double kDiscArea = std::numbers::pi * 15 * 15;
  static Picture disc() {
    return draw(64, 48, 1, [](int x, int y, int) {
      return std::round(60 + 140 * std::clamp(15.5 - std::hypot(x - 30.3, y - 24.6), 0.0, 1.0));
    });
  }
  Regions() { put("in/disc.png", png_file(disc())); }

  static Outcome run_regions(const std::string& arguments) {
    return run_ok(arguments + " --preset fine --map regions");
  }

  // The properties of the region that does not touch the image's edge.
  static nlohmann::json measures_of(const std::string& arguments) {
    run_regions(arguments + " -o out.geojson");
    const auto features = nlohmann::json::parse(text_of("out.geojson")).at("features");
    EXPECT_EQ(features.size(), 2U);
    return features.at(features.at(0).at("properties").at("border").get<int>()).at("properties");
  }
};

TEST_F(Regions, LabelImagesHave16BitsAndTheJsonCountsThem) {
  for (const std::string file : {"l.png", "l.tif", "l.pgm"}) {
    EXPECT_EQ(run_regions("in/disc.png --json -o " + file).json_lines().at(0).at("regions"), 2);
    EXPECT_EQ(io::read_image(file).type(), PixelType::uint16);
    EXPECT_EQ(picture_in(file).at(0, 0) + picture_in(file).at(30, 24), 3);
  }
}

TEST_F(Regions, AreTheSameInAFileAFolderAndAStack) {
  for (const std::string format : {"png", "svg", "geojson", "csv"}) {
    run_regions("in/disc.png -o d." + format);
    run_regions("in -o out --format " + format);
    EXPECT_EQ(text_of("out/disc." + format), text_of("d." + format));
  }
  put("pages.tif", tiff_file({{.picture = scene()}, {.picture = disc()}}));
  run_regions("pages.tif --stack -o stack.tif");
  EXPECT_EQ(to_picture(io::read_image("stack.tif", {.page = 2}).image), picture_in("d.png"));
}

TEST_F(Regions, AreDrawnForTheEye) {
  run_regions("in/disc.png -o colours.bmp");
  EXPECT_NEAR(picture_in("colours.bmp").at(30, 24), 200, 4);
  run_regions("in/disc.png --invert -o borders.png");
  run_regions("in/disc.png --overlay -o overlay.png");
  const Picture borders = picture_in("borders.png"), overlay = picture_in("overlay.png");
  EXPECT_NEAR(std::ranges::count(borders.samples, 0), 100, 10);
  EXPECT_EQ(draw(64, 48, 1, [&](int x, int y, int) { return overlay.at(x, y, 2) == 0 ? 0 : 255; }), borders);
}

TEST_F(Regions, AreMeasuredBeforeTheyAreSimplified) {
  const auto whole = measures_of("in/disc.png --pixel-size '0.5 x 2 µm'");
  const std::size_t size = text_of("out.geojson").size();
  EXPECT_NEAR(whole.at("area"), kDiscArea, 5);
  EXPECT_NEAR(whole.at("feret_max"), 60, 0.5);
  EXPECT_NEAR(whole.at("feret_min"), 15, 0.2);
  EXPECT_EQ(measures_of("in/disc.png --pixel-size 0.5x2um --simplify 2"), whole);
  EXPECT_LT(text_of("out.geojson").size(), size / 2);
}

TEST_F(Regions, ComeInTheUnitOfAMicroscopesFile) {
  put("cells.tif", tiff_file({{.picture = disc(),
                               .description = "ImageJ=1.54f\nunit=nm\n",
                               .resolution = 0.01,
                               .resolution_unit = RESUNIT_NONE}}));
  const auto measures = measures_of("cells.tif --units world");
  EXPECT_EQ(measures.at("unit"), "nm");
  EXPECT_NEAR(measures.at("area").get<double>() / (100 * 50), kDiscArea, 5);
  const auto line = run_ok("cells.tif --preset fine --pixel-size 2um -o c.csv --json").json_lines().at(0);
  EXPECT_NEAR(line.at("length"), 60 * std::numbers::pi, 2);
  EXPECT_EQ(line.at("unit"), "um");
}

TEST_F(Regions, LieOnTheMapOrGetANotice) {
  io::Decoded map = io::read_image("in/disc.png", io::ReadOptions{});
  map.calibration.georeference = {
      {{33550, {10, 10, 0}}, {33922, {0, 0, 0, 5e5, 4e6, 0}}}, {1, 1, 0, 1, 3072, 0, 1, 32633}, ""};
  io::write_image("map.tif", map.image.view(), {.calibration = map.calibration});
  const auto measures = measures_of("map.tif --units world");
  EXPECT_NEAR(measures.at("x"), 5e5 + 308, 0.5);
  EXPECT_NEAR(measures.at("y"), 4e6 - 251, 0.5);
  EXPECT_CONTAINS(run_ok("map.tif --preset fine -o lines.geojson").err, "`--units world`");
  EXPECT_EQ(run_regions("map.tif --units pixels -o table.csv").err + run_regions("map.tif -o labels.tif").err,
            "");
  EXPECT_EQ(io::read_image("labels.tif", io::ReadOptions{}).calibration.georeference,
            map.calibration.georeference);
}

TEST_F(Regions, WhatCannotBeWrittenIsRefused) {
  expect_error("in/disc.png -o d.csv --units world", 1, "disc.png: has no pixel size");
  expect_error("in/disc.png -o d.csv --pixel-size 0.25", 2, "--pixel-size: ");
  expect_error("in/disc.png -o d.csv --pixel-size 1um --units pixels", 2, "--pixel-size: ");
  expect_error("in/disc.png -o d.png --map regions --line-width 2", 2, "--line-width: ");
  expect_error("in/disc.png -o d.csv --map regions --overlay", 2, "--overlay: ");
  expect_error("in/disc.png -o d.png --map strength --overlay", 2, "--overlay: ");
  EXPECT_EQ(files_in("."), Names{"in/disc.png"});
}

TEST_F(Regions, TooManyFor16BitsNeedATiffAndWidenTheirStack) {
  const io::Decoded input{io::Image(300, 300, 1)};
  Detection few, many;
  few.width = few.height = many.width = many.height = 300;
  few.labels.assign(90000, 1);
  few.region_count = 1;
  for (std::uint32_t label = 1; label <= 90000; ++label) many.labels.push_back(label);
  many.region_count = 90000;
  const auto writer = [](io::OutputFormat format) {
    return cli::MapWriter({.map = "regions"}, format, Parameters());
  };
  EXPECT_THROW(writer(io::OutputFormat::png).write("many.png", input, {}, many), ImageError);
  const cli::MapWriter tiff = writer(io::OutputFormat::tiff);
  std::array pages{tiff.pack(input, few), tiff.pack(input, many)};
  tiff.write_stack("stack.tif", pages, 1);
  for (const auto& [page, last] : {std::pair{1, 1}, {2, 90000}}) {
    const io::Image labels = io::read_image("stack.tif", {.page = page}).image;
    EXPECT_EQ(labels.type(), PixelType::uint32);
    EXPECT_EQ(to_picture(labels).samples.back(), last);
  }
}

}  // namespace
}  // namespace aco_edges::test
