#include "cli/program.hpp"

namespace aco_edges::test {
namespace {

class Batch : public InScratchFolder {
 protected:
  // Each gets a scene of its own.
  static void put_scenes(const Names& names) {
    for (std::size_t i = 0; i < names.size(); ++i) put(names[i], png_file(scene(1, static_cast<int>(i))));
  }

  static std::string alone(const std::string& arguments) { return run_ok(arguments + " -o -").out; }
};

TEST_F(Batch, ABadFileIsReportedAndTheRestGoOn) {
  put_scenes({"in/a.png", "in/c.png"});
  put("in/b.jpg", jpeg_file(scene()).substr(0, 400));
  put("in/Thumbs.db", "other");
  const Outcome outcome = run("in -o out --json");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_CONTAINS(outcome.err, "in/b.jpg: the JPEG file is cut off");
  EXPECT_TRUE(outcome.err.ends_with("2 images written, 1 failed, 1 other file skipped\n")) << outcome.err;
  EXPECT_EQ(files_in("out"), (Names{"a.png", "c.png"}));
  EXPECT_EQ(outcome.json_lines().at(1).at("output"), "out/c.png");
}

TEST_F(Batch, MirrorsATreeAndLeavesItsOwnOutputOut) {
  put_scenes({"in/a.png", "in/sub/a.png", "in/sub/deep/b.png"});
  run_ok("in/ -o flat");
  EXPECT_EQ(files_in("flat"), Names{"a.png"});
  for (int again = 0; again < 2; ++again) run_ok("in --recursive -o in/edges --format tif");
  EXPECT_EQ(files_in("in/edges"), (Names{"a.tif", "sub/a.tif", "sub/deep/b.tif"}));
}

TEST_F(Batch, InputsWithOneStemGetOutputsOfTheirOwn) {
  put_scenes({"x/a.jpg", "x/a.png", "y/a.jpg", "x/b.png", "x/a.png.tif"});
  run_ok("x y ./x/b.png -o out");
  EXPECT_EQ(files_in("out"), (Names{"a.png.tif.png", "b.png", "x_a.jpg.png", "x_a.png.png", "y_a.jpg.png"}));
  EXPECT_EQ(text_of("out/y_a.jpg.png"), alone("y/a.jpg"));
}

TEST_F(Batch, KeepsInputsWhenWritingAmongThem) {
  put_scenes({"a.png", "b.jpg"});
  const std::string original = text_of("a.png");
  for (int again = 0; again < 2; ++again) run_ok(".");
  EXPECT_EQ(files_in("."), (Names{"a-edges.png", "a.png", "b-edges.png", "b.jpg"}));
  const Outcome outcome = run(". -o .");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_CONTAINS(outcome.err, "a.png: is an input");
  EXPECT_EQ(text_of("a.png"), original);
  EXPECT_EQ(text_of("b.png"), text_of("b-edges.png"));
}

TEST_F(Batch, KeepsAnOriginalThatIsNoInputButLiesAmongThem) {
  put_scenes({"in/a.jpg", "in/b.jpg"});
  for (const std::string format : {"png", "tif", "bmp", "svg", "geojson", "csv"}) {
    put("in/a." + format, "an original");
    const Outcome outcome = run("in/a.jpg in/b.jpg -o in --skip-existing --format " + format);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_CONTAINS(outcome.err, "in/a." + format + ": lies among the inputs");
    EXPECT_EQ(text_of("in/a." + format), "an original");
    if (format != "bmp") run_ok("in/b.jpg -o in/ --format " + format);  // Its own map it replaces.
  }
  expect_error("in/a.jpg -o in", 1, "in/a.png: lies among the inputs");
  run_ok("in/a.jpg -o in/a.png");
}

TEST_F(Batch, TakesAFileOnceHoweverItsFolderIsReached) {
  put_scenes({"in/a.png"});
  std::filesystem::create_directory_symlink("in", "link");
  run_ok("in link link/a.png -o out");
  EXPECT_EQ(files_in("out"), Names{"a.png"});
}

TEST_F(Batch, AFullDiskStopsIt) {
  put_scenes({"in/a.png", "in/b.png", "in/c.png", "in/d.png"});
  std::filesystem::create_directory("out");
  std::filesystem::create_symlink("/dev/full", "out/b.png");
  const Outcome outcome = run("in -o out --threads 1 --json");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.err,
            "aco-edges: out/b.png: cannot write: No space left on device\n"
            "aco-edges: 1 image written, 1 failed, 2 left for --skip-existing, as the disk is full\n");
  EXPECT_EQ(outcome.json_lines().size(), 1U);
  EXPECT_EQ(files_in("out"), (Names{"a.png", "b.png"}));
}

TEST_F(Batch, FindsEachImagesHeuristicMapByItsStem) {
  put_scenes({"in/a.jpg", "in/sub/a.jpg", "in/c.jpg"});
  for (const auto& [name, row] : {std::pair{"maps/a.png", 10}, {"maps/sub/a.png", 40}})
    put(name, png_file(draw(64, 48, 1, [row = row](int, int y, int) { return y == row ? 255 : 0; })));
  const Outcome outcome = run("in -r --heuristic-map maps -o out");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_CONTAINS(outcome.err, "in/c.jpg: no heuristic map with this stem in maps");
  EXPECT_EQ(picture_in("out/a.png").at(32, 10), 255);
  EXPECT_EQ(text_of("out/sub/a.png"), alone("in/sub/a.jpg --heuristic-map maps/sub/a.png"));
  EXPECT_EQ(text_of("out/a.png"), alone("in/a.jpg --heuristic-map maps"));
  expect_error("in/a.jpg --heuristic-map maps -o maps", 1, "is an input");
  expect_error("in --heuristic-map maps/a.png", 2, "--heuristic-map: several images need a folder");
}

TEST_F(Batch, NoTwoImagesTakeOneHeuristicMap) {
  put_scenes({"in/x/a.png", "in/y/a.png", "in/y/b.png", "in/x/c.png", "in/c.png", "maps/a.png", "maps/b.png",
              "maps/c.png"});
  const Outcome outcome = run("in -r --heuristic-map maps -o out");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_CONTAINS(outcome.err, "in/x/a.png: would share the heuristic map maps/a.png with in/y/a.png");
  EXPECT_EQ(files_in("out"), (Names{"c.png", "y/b.png"}));
}

TEST_F(Batch, Resumes) {
  put_scenes({"in/a.png", "in/b.png"});
  put("out/a.png", "done before");
  EXPECT_CONTAINS(run_ok("in -o out --skip-existing").err, "1 image written, 1 already done");
  EXPECT_CONTAINS(run_ok("in -o out --skip-existing").err, "0 images written, 2 already done");
  EXPECT_EQ(text_of("out/a.png"), "done before");
}

TEST_F(Batch, ShardsTakeEachImageOnceCountedFromZeroOrOne) {
  const Names inputs{"in/a.jpg", "in/a.png", "in/b.png", "in/c.png", "in/d.png"};
  put_scenes(inputs);
  for (const int first : {0, 1}) {
    const std::string output = std::to_string(first);
    Names taken;
    for (int shard = first; shard < first + 3; ++shard) {
      const auto lines =
          run_ok("in --json --skip-existing -o " + output + " --shard " + std::to_string(shard) + "/3")
              .json_lines();
      EXPECT_TRUE(lines.size() == 1 || lines.size() == 2);
      for (const nlohmann::json& line : lines) taken.push_back(line.at("input"));
    }
    std::ranges::sort(taken);
    EXPECT_EQ(taken, inputs);
    EXPECT_EQ(files_in(output).size(), inputs.size());
  }
  expect_error("in --shard 4/3", 2, "--shard");
}

TEST_F(Batch, RefusesWhatSuitsOnlyOneImage) {
  put_scenes({"in/a.png", "in/b.png"});
  put("empty/notes.txt", "");
  expect_error("in -o out.png", 2, "need a folder");
  expect_error("in -o out.mpg", 2, "need a folder");
  expect_error("in/a.png --page all -o anim.webp", 2, "anim.webp names a file; --stack");
  expect_error("in -o -", 2, "need a folder");
  expect_error("in --reference in/a.png", 2, "--reference");
  expect_error("in --timelapse t.gif", 2, "--timelapse");
  expect_error("in -o out --device cuda:99", 1, "--device: ");
  expect_error("empty", 1, "empty: no images");
}

}  // namespace
}  // namespace aco_edges::test
