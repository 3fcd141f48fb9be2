// Streams, videos, tiles and windows.
#include "cli/program.hpp"

namespace aco_edges::test {
namespace {

class Frames : public Command {
 protected:
  Frames() {
    put("b.png", png_file(scene(1, 1)));
    run_ok("a.png -o a.pgm --map strength");
    run_ok("b.png -o b.pgm --map strength");
  }

  static bool has_video() {
    return std::filesystem::exists(std::filesystem::path(ACO_EDGES_PROGRAM).parent_path() /
                                   "aco-edges-video.so");
  }
};

// The writer goes on only once the reader has seen a whole map.
TEST_F(Frames, ComeOutBeforeThePipeEnds) {
  const std::string reader = " | (head -c " + std::to_string(text_of("a.pgm").size()) + "; : > seen; cat)";
  for (const std::string threads : {"1", "6"}) {
    const Outcome outcome = shell(
        "rm -f seen; mkfifo seen; (cat a.png; cat seen; cat b.png) | timeout 60 aco-edges - --page all "
        "--map strength --format pgm -o - --threads " +
        (threads + reader));
    EXPECT_EQ(outcome.out, text_of("a.pgm") + text_of("b.pgm")) << outcome.err;
  }
}

TEST_F(Frames, EndQuietlyWhenTheReaderGoes) {
  for (const std::string threads : {"1", "6"}) {
    const Outcome outcome = shell(
        "(while cat a.png; do :; done 2>/dev/null | timeout 60 aco-edges - --page all --format pgm -o - "
        "--threads " +
        threads + "; echo $? > status) | head -c 2");
    EXPECT_EQ(outcome.out + outcome.err + text_of("status"), "P50\n");
  }
}

TEST_F(Frames, GetNumbersOfOneLengthAndALoneOneGetsNone) {
  const Outcome many =
      shell("printf 'P5 1 1 255 x%.0s' $(seq 1000) | aco-edges - --page all --no-ants --format pgm -o many");
  EXPECT_EQ(many.status, 0) << many.err;
  EXPECT_TRUE(std::filesystem::exists("many/stdin-p0001.pgm"));
  EXPECT_TRUE(std::filesystem::exists("many/stdin-p1000.pgm"));
  EXPECT_FALSE(std::filesystem::exists("many/stdin-p001.pgm"));
  shell("cat a.png | aco-edges - --page all -o one");
  EXPECT_TRUE(std::filesystem::exists("one/stdin.png"));
}

TEST_F(Frames, CarryAlikeFromAPipeAndFromFiles) {
  put("c.png", png_file(scene().mapped([](double grey) { return grey * 0.98; })));
  run_ok("a.png c.png --carry 0.8 --map strength --format pgm -o files");
  const Outcome piped =
      shell("cat a.png c.png | aco-edges - --page all --carry 0.8 --map strength --format pgm -o -");
  EXPECT_EQ(piped.out, text_of("files/a.pgm") + text_of("files/c.pgm"));
  run_ok("c.png -o c.pgm --map strength");
  EXPECT_NE(text_of("files/c.pgm"), text_of("c.pgm"));
  expect_error("a.png c.png --carry 0.8 --preset classic -o files", 2, "--carry");
}

TEST_F(Frames, MakeAGifOfOneSize) {
  run_ok("a.png b.png -o both.gif");
  run_ok("b.png -o second.png");
  const io::ImageFile gif("both.gif");
  ASSERT_EQ(gif.page_count(), 2);
  EXPECT_EQ(to_picture(gif.read({.page = 2, .channel = 1}).image), picture_in("second.png"));
  put("c.png", png_file(noise(9, 9, 1)));
  expect_error("a.png c.png -o mixed.gif", 1, "9x9");
  EXPECT_FALSE(std::filesystem::exists("mixed.gif"));
}

TEST_F(Frames, GoInAndOutOfAVideo) {
  if (!has_video()) GTEST_SKIP() << "built without OpenCV's videoio";
  ASSERT_EQ(shell("for i in 1 2 3 4 5 6 7 8; do cat a.png b.png; done | aco-edges - -o 'a:b.avi'").status, 0);
  EXPECT_EQ(run_ok("a:b.avi --page all --json -o all").json_lines().size(), 16U);
  EXPECT_EQ(run_ok("a:b.avi --page 3-5 --json -o part.mp4").json_lines().size(), 3U);
  EXPECT_EQ(run_ok("part.mp4 --stack --json -o part.tif").json_lines().size(), 3U);
  EXPECT_CONTAINS(run_ok("part.mp4 -o first.png").err, "first frame");
  expect_error("part.mp4 --page 4 -o fourth.png", 1, "has no page 4, only 3");

  const std::string whole = text_of("a:b.avi");
  put("cut.avi", whole.substr(0, whole.rfind("idx1") - 20));
  const Outcome cut = run("cut.avi --page all --json -o cut");
  EXPECT_EQ(cut.status, 1);
  EXPECT_CONTAINS(cut.err, "cut.avi: the video is cut off");
  EXPECT_GE(cut.json_lines().size(), 10U);
  EXPECT_LT(cut.json_lines().size(), 16U);
}

TEST_F(Frames, OfAVideoNeedTheModule) {
  const Outcome outcome =
      shell("mkdir bin && cp '" ACO_EDGES_PROGRAM "' bin && bin/aco-edges a.png b.png -o out.mp4");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_CONTAINS(outcome.err, "videoio");
}

class Large : public Command {
 protected:
  Large() {
    const Picture discs = draw(300, 200, 1, [](int x, int y, int /*channel*/) {
      return std::hypot(x - 128, y - 120) < 40 || std::hypot(x - 250, y - 50) < 20 ? 200 : 50;
    });
    put("tiled.tif",
        tiff_file({{.picture = discs, .compression = 8, .tile = 64, .tie_points = {0, 0, 0, 500, 900, 0}}}));
    put("striped.tif", tiff_file({{.picture = discs}}));
    put("whole.png", png_file(discs));
  }
};

TEST_F(Large, FilesOfEveryLayoutGiveOneMap) {
  run_ok("tiled.tif --preset fine --tile 128 -o out.tif");
  for (const std::string input : {"striped.tif", "whole.png"}) {
    run_ok(input + " --preset fine --tile 128 -o out.png");
    EXPECT_EQ(picture_in("out.png"), picture_in("out.tif")) << input;
  }
  EXPECT_EQ(text_of("out.tif").substr(0, 3), "II+");
  EXPECT_EQ(io::read_image("out.tif", io::ReadOptions{}).calibration.georeference,
            io::read_image("tiled.tif", io::ReadOptions{}).calibration.georeference);
}

TEST_F(Large, VectorsAreOneDocument) {
  EXPECT_EQ(run_ok("tiled.tif --preset fine --tile 128 --json -o out.geojson").json_lines().at(0)["contours"],
            2);
  const auto features = nlohmann::json::parse(text_of("out.geojson"))["features"];
  ASSERT_EQ(features.size(), 2U);
  EXPECT_EQ(features[1]["properties"]["contour"], 1);
  EXPECT_CONTAINS(run_ok("tiled.tif --preset fine --tile 128 --map regions -o out.csv").err,
                  "are cut where tiles meet");
  EXPECT_EQ(text_of("out.csv").rfind("region,"), 0U);
}

TEST_F(Large, ARefusedTiffIsToldOfTiles) {
  expect_error("tiled.tif --max-pixels 50000", 1, "`--tile 2048`");
  run_ok("tiled.tif --max-pixels 50000 --tile 2048");
  EXPECT_TRUE(std::filesystem::exists("tiled-edges.tif"));
  expect_error("tiled.tif --tile 128 --overlay", 2, "--tile");
  expect_error("tiled.tif --tile 128 --preset classic", 2, "--tile");
}

TEST_F(Large, AFailureLeavesTheOldOutputAlone) {
  std::string damaged = text_of("tiled.tif");
  damaged.replace(300, 200, 200, 'x');
  put("damaged.tif", damaged);
  put("out/old.tif", "old");
  expect_error("damaged.tif --tile 128 -o out/old.tif", 1, "damaged.tif");
  EXPECT_EQ(text_of("out/old.tif"), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator("out"), {}), 1);
}

TEST_F(Large, AWindowHasItsOwnSizeAndTheImagesCoordinates) {
  for (const std::string flags : {"", " --tile 128"}) {
    run_ok("tiled.tif --preset fine --window 210,10,200,80 -o part.tif" + flags);
    const io::Decoded part = io::read_image("part.tif", io::ReadOptions{});
    EXPECT_EQ(part.image.width(), 90);
    EXPECT_EQ(part.calibration.georeference.numbers.at(33922)[0], -210);
    run_ok("tiled.tif --preset fine --window 210,10,200,80 --map regions -o part.geojson" + flags);
    const auto disc = nlohmann::json::parse(text_of("part.geojson"))["features"].at(1)["properties"];
    EXPECT_NEAR(disc["x"], 250, 0.1);
    EXPECT_NEAR(disc["y"], 50, 0.1);
  }
  expect_error("tiled.tif --window 300,0,5,5", 1, "outside its 300x200");
  expect_error("tiled.tif --window 1,2,3", 2, "--window");
}

TEST_F(Command, WhiteFixesTheGreysOfASoftMap) {
  run_ok("a.png --map heuristic -o eta.tif");
  run_ok("a.png --map heuristic --white 0.25 -o eta.png");
  EXPECT_EQ(picture_in("eta.png"), picture_in("eta.tif").mapped([](double eta) {
    return std::round(std::min(255 * eta / 0.25, 255.0));
  }));
  expect_error("a.png --white 1", 2, "--white");
}

}  // namespace
}  // namespace aco_edges::test
