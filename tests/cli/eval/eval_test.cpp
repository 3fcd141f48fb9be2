#include <iterator>

#include "aco_edges/parameters.hpp"
#include "cli/eval/matlab_files.hpp"
#include "cli/eval/scoring.hpp"

namespace aco_edges::test {
namespace {

namespace fs = std::filesystem;

std::vector<double> numbers_in(const fs::path& file) {
  std::istringstream text(text_of(file));
  return {std::istream_iterator<double>(text), {}};
}

using Eval = InScratchFolder;

TEST_F(Eval, AgreesWithTheBerkeleyBenchmark) {
  const fs::path check = ACO_EDGES_SOURCE_DIR "/../shared/data/evaluator-check";
  if (!fs::exists(check)) GTEST_SKIP() << "needs " << check;
  fs::create_directory_symlink(check, "check");
  run_ok("eval --maps check/maps --truth check/truth --thresholds 5 --berkeley out");
  for (const char* file : {"eval_bdry.txt", "eval_bdry_thr.txt", "eval_bdry_img.txt"}) {
    const std::vector<double> expected = numbers_in(check / "expected" / file),
                              actual = numbers_in("out" / fs::path(file));
    ASSERT_EQ(actual.size(), expected.size());
    for (std::size_t i = 0; i < actual.size(); ++i)
      EXPECT_NEAR(actual[i], expected[i], file == std::string_view("eval_bdry_img.txt") ? 0.002 : 0.001)
          << file << " " << i;
  }
}

class EvalMaps : public InScratchFolder {
 protected:
  // One map has all of its line at 0.4, and the other half of it at 0.8, in black on white.
  EvalMaps() {
    put("maps/a.png", line_png(10, 25, 102));
    put("maps/b.png", line_png(20, 15, 51, 255));
    put("truth/a.png", line_png(10));
    put("truth/b.png", line_png(20));
    put("truth/Thumbs.db", "not an image");
  }
  const std::string eval_ = "eval --maps maps --truth truth --thresholds 3";
};

TEST_F(EvalMaps, GivesTheScoresWorkedOutByHand) {
  const auto scores = json_of(eval_ + " --berkeley out --csv each.csv");
  EXPECT_NEAR(scores["ods"], 6.0 / 7, 1e-5);
  EXPECT_NEAR(scores["ois"], 6.0 / 7, 1e-5);
  EXPECT_NEAR(scores["ap"], 0.51, 1e-5);
  EXPECT_EQ(scores["r50"], 0.75);
  EXPECT_EQ(scores["images"], 2);
  EXPECT_EQ(scores["map_polarities"], (nlohmann::json{{"bright", 1}, {"dark", 1}}));
  EXPECT_EQ(numbers_in("out/eval_bdry_thr.txt"),
            (std::vector{0.25, 0.75, 1., 0.857143, 0.5, 0.25, 1., 0.4, 0.75, 0.25, 1., 0.4}));
  EXPECT_CONTAINS(text_of("each.csv"), "\n\"b.png\",0.25,0.5,1,0.666667\n");
  EXPECT_CONTAINS(run_ok(eval_).out, "Thresholds: 3. Tolerance: 0.0075 of the diagonal. Thinning: on");
  EXPECT_EQ(json_of(eval_ + " --first 1")["ods"], 1);
}

TEST_F(EvalMaps, NothingIsSkippedSilently) {
  put("maps/c.png", line_png(1));
  expect_error(eval_, 1, "maps/c.png: no partner");
  fs::rename("maps/c.png", "truth/c.png");
  expect_error(eval_, 1, "truth/c.png: no partner");
  put("maps/c.png", "damaged");
  expect_error(eval_, 1, "maps/c.png");
  put("maps/c.png", png_file(noise(30, 40, 1)));
  expect_error(eval_, 1, "maps/c.png: is 30x40 but truth/c.png is 40x30");
  put("maps/c.bmp", "");
  expect_error(eval_, 1, "same stem");
  fs::remove("maps/c.bmp");
  fs::create_directory("empty");
  expect_error("eval --maps empty --truth truth", 1, "empty: holds no images");
  expect_error("eval --maps maps --truth absent", 1, "absent");
}

TEST_F(EvalMaps, PairedOnlySaysWhatItLeftOut) {
  put("maps/c.png", line_png(1));
  fs::remove("maps/b.png");
  const Outcome outcome = run_ok(eval_ + " --paired-only --json");
  EXPECT_CONTAINS(outcome.err, "left out 2 files");
  EXPECT_EQ(outcome.json_lines().at(0)["images"], 1);
  EXPECT_EQ(outcome.json_lines().at(0)["ods"], 1);
  fs::remove("maps/a.png");
  expect_error(eval_ + " --paired-only", 1, "maps: no file here has a partner");
}

TEST_F(EvalMaps, AMatFileCountsWhereThereIsNoImage) {
  const auto whole_line =
      eval::EdgeMap::where(40, 30, [](int x, int y) { return y == 20 && x >= 5 && x < 25; });
  write_matlab("maps/b.mat", matlab_matrix(whole_line, "result"));
  write_matlab("maps/settings.mat", matlab_matrix(whole_line, "weights"));
  EXPECT_NEAR(json_of(eval_)["ods"], 6.0 / 7, 1e-5);
  fs::remove("maps/b.png");
  EXPECT_EQ(json_of(eval_)["ods"], 1);
}

TEST_F(EvalMaps, ThickReferencesGetOneNoticeAndCountByTheirCentres) {
  for (const auto& [file, row] : {std::pair{"truth/a.png", 10}, {"truth/b.png", 20}}) {
    const auto stroke = [at = row](int x, int y, int) {
      return std::abs(y - at) < 2 && x >= 4 && x < 26 ? 255 : 0;
    };
    put(file, png_file(draw(40, 30, 1, stroke)));
  }
  EXPECT_CONTAINS(run_ok(eval_).err, "truth/a.png (and 1 more): looks like thick strokes");
  EXPECT_NEAR(json_of(eval_ + " --truth-as centres")["ods"], 6.0 / 7, 1e-5);
}

TEST_F(Eval, SuppressionIsSuggestedForSoftMapsAndFindsTheirCrest) {
  // The crest is at column 12, and the middle of the band is not.
  const auto soft = [](int x, int y, int) {
    return (20 + 8 * y) * std::max(0.0, x < 12 ? (x - 10) / 2.0 : (26 - x) / 14.0);
  };
  put("maps/a.png", png_file(draw(40, 30, 1, [&](int x, int y, int) { return std::round(soft(x, y, 0)); })));
  put("truth/a.png", png_file(draw(40, 30, 1, [](int x, int, int) { return x == 12 ? 255 : 0; })));
  const std::string command = "eval --maps maps --truth truth --tolerance 1px";
  EXPECT_CONTAINS(run_ok(command).err, "`--nms`");
  EXPECT_LT(json_of(command + " --nms=false")["ods"], 0.6);
  EXPECT_GT(json_of(command + " --nms")["ods"], 0.85);  // The border fades.
}

TEST_F(Eval, AToleranceTooWideToPairIsRefusedByTheFile) {
  put("maps/a.png", png_file(noise(400, 400, 1)));
  put("truth/a.png", png_file(noise(400, 400, 1)));
  expect_error("eval --maps maps --truth truth --tolerance 1", 1, "truth/a.png: a tolerance of 566 px");
}

TEST_F(EvalMaps, RefusesFlagsThatWouldDoNothingAndOutputsThatWouldHarm) {
  expect_error("eval --truth truth", 2, "--maps or --images");
  expect_error(eval_ + " --images maps", 2, "--maps or --images");
  expect_error(eval_ + " --baselines", 2, "--baselines");
  expect_error(eval_ + " --seeds 2", 2, "--seeds");
  expect_error(eval_ + " --ants 5", 2, "parameters");
  expect_error(eval_ + " --thresholds 0", 2, "--thresholds");
  expect_error(eval_ + " --presets all", 2, "--presets");
  expect_error(eval_ + " --heuristic-map maps", 2, "--heuristic-map");
  expect_error(eval_ + " --nms-radius 2", 2, "--nms");
  expect_error(eval_ + " --report r.pdf", 2, "--report: writes HTML");
  expect_error(eval_ + " --csv truth/a.png", 1, "truth/a.png");
}

TEST_F(EvalMaps, FileNamesStayText) {
  for (const fs::path folder : {"maps", "truth"}) fs::rename(folder / "a.png", folder / "=1,\"<script>&.png");
  run_ok(eval_ + " --report report.html --csv each.csv");
  EXPECT_CONTAINS(text_of("each.csv"), "\n\"'=1,\"\"<script>&.png\",");
  const std::string page = text_of("report.html");
  EXPECT_CONTAINS(page, "=1,&#34;&#60;script&#62;&#38;.png");
  EXPECT_EQ(page.find("<script"), std::string::npos);
}

TEST_F(EvalMaps, ALatin1NameLeavesTheFilesValidUtf8) {
  for (const fs::path folder : {"maps", "truth"}) fs::rename(folder / "a.png", folder / "caf\xe9\x1b.png");
  run_ok(eval_ + " --report report.html --csv each.csv");
  for (const char* file : {"report.html", "each.csv"}) {
    EXPECT_CONTAINS(text_of(file), "caf\\xe9\\x1b.png");
    EXPECT_EQ(text_of(file).find_first_of("\xe9\x1b"), std::string::npos);
  }
}

TEST_F(EvalMaps, TheReportHoldsItsOwnPictures) {
  run_ok(eval_ + " --report report.html");
  EXPECT_CONTAINS(text_of("report.html"), "<td>0.8571</td>");
  // The second picture is of the worse image.
  ASSERT_EQ(shell("grep -o 'base64,[^\"]*' report.html | sed -n '2s/.*,//p' | base64 -d > worst.png").status,
            0);
  run_ok("compare maps/b.png truth/b.png --diff diff.png");
  EXPECT_TRUE(picture_in("worst.png") == picture_in("diff.png"));
}

TEST_F(Eval, ImagesScoreAsTheirWrittenMapsDoOnAnyThreads) {
  put_discs(3);
  const auto direct = json_of("eval --threads 3" + on_discs);
  EXPECT_EQ(json_of("eval --threads 1" + on_discs), direct);
  run_ok("images -o strength --map strength");
  run_ok("images -o edges");
  const auto graded = json_of("eval --maps strength --truth truth --tolerance 2px");
  for (const char* key : {"ods", "ois", "ap", "ods_threshold"}) EXPECT_EQ(direct[key], graded[key]) << key;
  EXPECT_EQ(direct["binary_f"], json_of("eval --maps edges --truth truth --tolerance 2px")["ods"]);
}

TEST_F(Eval, AntsFollowEachImagesOwnHeuristicMap) {
  put_discs(2);
  run_ok("images --heuristic-map truth --map strength -o strength");
  const auto guided = json_of("eval --heuristic-map truth --baselines" + on_discs);
  const auto written = json_of("eval --maps strength --truth truth --tolerance 2px");
  for (const char* key : {"ods", "ap", "ods_threshold"}) EXPECT_EQ(guided[key], written[key]) << key;
  EXPECT_EQ(guided["baselines"].back()["ods"],
            json_of("eval --maps truth --truth truth --tolerance 2px --nms")["ods"]);
  put("strength/0.png", png_file(draw(96, 72, 1, [](int x, int, int) { return x == 40 ? 0 : 255; })));
  EXPECT_CONTAINS(run_ok("eval --heuristic-map strength" + on_discs).err, "strength/0.png: is mostly bright");
  fs::remove("strength/1.png");
  expect_error("eval --heuristic-map strength" + on_discs, 1,
               "images/1.png: no partner with this stem in strength");
}

TEST_F(Eval, PresetsShareOneTableAndOneReport) {
  put_discs(1);
  const auto rows =
      run_ok("eval --presets all --seed 3 --json --csv table.csv --report r.html --berkeley out" + on_discs)
          .json_lines();
  const std::vector<std::string> presets = preset_names();
  ASSERT_EQ(rows.size(), presets.size());
  const std::string table = text_of("table.csv"), page = text_of("r.html");
  for (std::size_t i = 0; i < rows.size(); ++i) {
    EXPECT_EQ(rows[i]["method"], presets[i]);
    EXPECT_GT(rows[i]["detect_ms"], 0);
    EXPECT_NEAR(numbers_in("out/" + presets[i] + "/eval_bdry.txt").at(3), rows[i]["ods"], 1e-5);
    EXPECT_CONTAINS(table, "\n\"" + presets[i] + "\",");
    EXPECT_CONTAINS(page, "<b>" + presets[i] + "</b>: F");
  }
  EXPECT_CONTAINS(page, "<b>Canny</b>: F");
  EXPECT_EQ(rows.back()["ap"], json_of("eval --seed 3 --preset " + presets.back() + on_discs)["ap"]);
  EXPECT_EQ(run_ok("eval --presets fine,photo --json" + on_discs).json_lines().at(0)["method"], "fine");
  expect_error("eval --presets photo,best" + on_discs, 2, "'best'");
  expect_error("eval --presets all --preset fine" + on_discs, 2, "--preset");
}

TEST_F(Eval, BaselinesAndSeedsAreRunsOfTheirOwn) {
  put_discs(2);
  const std::string few_ants = "eval --ants 2 --steps 20" + on_discs;
  const auto all = json_of(few_ants + " --baselines --seeds 2 --seed 7");
  const double first = all["ods"], second = json_of(few_ants + " --seed 8")["ods"];
  EXPECT_NEAR(all["seeds"]["mean"]["ods"], (first + second) / 2, 1e-5);
  EXPECT_NEAR(all["seeds"]["deviation"]["ods"], std::abs(first - second) / std::sqrt(2), 1e-5);
  ASSERT_EQ(all["baselines"].size(), 3);
  EXPECT_EQ(all["baselines"][0]["ap"], json_of("eval --no-ants" + on_discs)["ap"]);
  for (const auto& baseline : all["baselines"]) EXPECT_GT(baseline["ods"], 0.9) << baseline;
}

TEST_F(Eval, TheRivalOfLinesIsARidgeFilter) {
  const Picture grain = noise(96, 72, 1, 24);
  const auto aside = [](int x, int y) { return std::abs(y - 20 - (x + 1) / 3); };
  const auto image = [&](int x, int y, int) {
    return grain.at(x, y) + (aside(x, y) < 2 ? 180 : y > 62 ? 10 : 90);
  };
  put("images/a.png", png_file(draw(96, 72, 1, image)));
  put("truth/a.png",
      png_file(draw(96, 72, 1, [&](int x, int y, int) { return aside(x, y) == 0 ? 255 : 0; })));
  const auto baselines = json_of("eval --preset lines --ink bright --baselines" + on_discs)["baselines"];
  ASSERT_EQ(baselines.size(), 2);
  EXPECT_EQ(baselines[1]["method"], "ridge filter");
  EXPECT_GT(baselines[1]["ods"], 0.9);
  EXPECT_LT(json_of("eval --preset lines --baselines" + on_discs)["baselines"][1]["ods"], 0.5);
}

TEST_F(Eval, PagesOrAFolderForEachImageAreAnnotators) {
  const auto line = [](int row) {
    return draw(40, 30, 1, [=](int, int y, int) { return y == row ? 255 : 0; });
  };
  put("found/a.b.png", png_file(line(20)));
  put("pages/a.b.tif", tiff_file({{line(5)}, {line(20)}}));
  put("folders/a.b/first.png", png_file(line(5)));
  put("folders/a.b/second.png", png_file(line(20)));
  put("folders/notes/c.png", png_file(line(9)));
  for (const std::string truth : {"pages", "folders"}) {
    const nlohmann::json scores = json_of("eval --maps found --tolerance 1px --truth " + truth);
    EXPECT_NEAR(scores.at("ods_precision"), 1, 1e-6);
    EXPECT_NEAR(scores.at("ods_recall"), 0.5, 1e-6);
  }
  EXPECT_EQ(json_of("compare found/a.b.png folders/a.b").at("annotators"), 2);
  expect_error("eval --maps found --truth folders --csv folders/notes/c.png", 1, "is an input");
  put("folders/a.b/third.png", png_file(scene()));
  expect_error("eval --maps found --truth folders", 1, "third.png: ");
}

}  // namespace
}  // namespace aco_edges::test
