// compare, eval and tune with --map regions.
#include <fstream>

#include "cli/eval/matlab_files.hpp"
#include "cli/eval/scoring.hpp"
#include "io/matlab_file.hpp"

namespace aco_edges::test {
namespace {

class ScoredRegions : public InScratchFolder {
 protected:
  // Two discs that touch and one apart, with the labels 1000, 2000 and 3000.
  static Picture three_discs(int shift = 0) {
    return draw(96, 72, 1, [=](int x, int y, int) {
      const std::array distances{std::hypot(x - 24 - shift, y - 24), std::hypot(x - 46 - shift, y - 26),
                                 std::hypot(x - 70 - shift, y - 52)};
      const auto nearest = std::ranges::min_element(distances);
      return *nearest < 13 ? 1000.0 * static_cast<double>(nearest - distances.begin() + 1) : 0;
    });
  }

  static void put_set(int count, bool all_one_tone = false) {
    const Picture grain = noise(96, 72, 1, 10);
    for (int i = 0; i < count; ++i) {
      const Picture labels = three_discs(2 * i);
      const auto tone = [&](double label) { return label == 0 ? 20 : all_one_tone ? 200 : 40 + label / 15; };
      put("images/" + std::to_string(i) + ".png", png_file(draw(96, 72, 1, [&](int x, int y, int) {
            return std::round(tone(labels.at(x, y))) + grain.at(x, y);
          })));
      put("truth/" + std::to_string(i) + ".png", png_file(labels, {.bits = 16}));
    }
  }

  const std::string on_set_ = " --images images --truth truth --map regions --preset fine --device cpu";
};

TEST_F(ScoredRegions, AgreeWithTheBerkeleyBenchmark) {
  const std::filesystem::path data = ACO_EDGES_SOURCE_DIR "/../shared/data";
  if (!std::filesystem::exists(data / "region-check")) GTEST_SKIP() << "needs " << data / "region-check";
  std::filesystem::create_directory_symlink(data / "evaluator-check/truth", "truth");
  for (const std::filesystem::path& file : io::list_maps(data / "region-check/segs")) {
    int level = 0;
    for (const io::Image& labels : io::read_matlab_maps(file, io::MatlabField::labels, 1 << 20).maps)
      put(std::to_string(++level) + "/" + file.stem().string() + ".png",
          png_file(to_picture(labels), {.bits = 16}));
  }
  std::ifstream coverings(data / "region-check/expected/eval_cover_th.txt");
  std::ifstream others(data / "region-check/expected/eval_RI_VOI_thr.txt");
  for (int level = 1; level <= 5; ++level) {
    double number = 0, covering = 0, pri = 0, vi = 0;
    coverings >> number >> covering;
    others >> number >> pri >> vi;
    const auto scores = json_of("eval --map regions --truth truth --maps " + std::to_string(level));
    EXPECT_NEAR(scores.at("covering"), covering, 0.001);
    EXPECT_NEAR(scores.at("pri"), pri, 0.001);
    EXPECT_NEAR(scores.at("vi"), vi, 0.001);
  }
}

TEST_F(ScoredRegions, LabelsMayBeNumbersColoursOrAMask) {
  const Picture labels = three_discs();
  put("numbers.png", png_file(labels, {.bits = 16}));
  put("colours.png", png_file(draw(96, 72, 3, [&](int x, int y, int c) {
        return labels.at(x, y) == 1000 * (c + 1) ? 255 : 0;
      })));
  put("mask.png", png_file(labels.mapped([](double label) { return label > 0 ? 255 : 0; })));
  put("on-white.png", png_file(labels.mapped([](double label) { return 255 - label / 20; })));
  EXPECT_EQ(json_of("compare numbers.png colours.png --map regions").at("f1_70"), 1);
  EXPECT_EQ(json_of("compare numbers.png on-white.png --map regions --polarity dark").at("f1_70"), 1);
  const auto joined = json_of("compare numbers.png mask.png --map regions --diff diff.png");
  EXPECT_EQ(joined.at("reference_regions"), 2);
  EXPECT_DOUBLE_EQ(joined.at("f1_70"), 0.4);
  const Picture diff = picture_in("diff.png");
  EXPECT_EQ(diff.at(82, 52, 0) + diff.at(82, 52, 2), 0);  // The rim of the lone disc, matched.
  EXPECT_EQ(diff.at(70, 52, 0), 255);
}

TEST_F(ScoredRegions, WhatIsForEdgesIsRefused) {
  put_set(1);
  expect_error("compare truth/0.png truth/0.png --map regions --tolerance 2px", 2, "--tolerance: ");
  expect_error("eval --nms" + on_set_, 2, "--nms: ");
  write_matlab("lines.mat", matlab_ground_truth({matlab_matrix(eval::EdgeMap(96, 72))}));
  expect_error("compare truth/0.png lines.mat --map regions", 1, "no field Segmentation");
  put("small.png", line_png(3));
  expect_error("compare truth/0.png small.png --map regions", 1, "40x30");
}

TEST_F(ScoredRegions, EvalGivesWhatCompareGivesForTheWrittenLabels) {
  put_set(1);
  const auto scores = json_of("eval --csv each.csv --report report.html" + on_set_);
  const auto at_once =
      json_of("images/0.png --preset fine --map regions -o found.png --reference truth/0.png");
  const auto compared = json_of("compare found.png truth/0.png --map regions");
  for (const char* key : {"f1", "f1_70", "covering", "pri", "vi"}) {
    EXPECT_EQ(scores.at(key), compared.at(key));
    EXPECT_EQ(at_once.at(key), compared.at(key));
  }
  EXPECT_GT(scores.at("covering"), 0.95);
  EXPECT_TRUE(text_of("each.csv").starts_with("file,f1,f1_70,covering,pri,vi,"));
  EXPECT_CONTAINS(text_of("report.html"), "threshold and watershed</b>: F1 ");
}

TEST_F(ScoredRegions, TheWatershedSplitsDiscsThatTouch) {
  put_set(2, true);
  const auto baselines = json_of("eval --baselines" + on_set_).at("baselines");
  ASSERT_EQ(baselines.size(), 2U);
  EXPECT_EQ(baselines[1].at("method"), "threshold and watershed");
  EXPECT_EQ(baselines[1].at("f1_70"), 1);
}

TEST_F(ScoredRegions, TuneMendsABadThreshold) {
  put_set(3);
  const auto held_out = json_of("tune -o tuned.toml --threshold 1 --budget 6" + on_set_).at("held_out");
  EXPECT_GT(held_out.at("after").at("f1"), held_out.at("before").at("f1").get<double>() + 0.2);
}

}  // namespace
}  // namespace aco_edges::test
