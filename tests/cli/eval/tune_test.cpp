#include <algorithm>

#include "cli/eval/scoring.hpp"
#include "cli/tune/checkpoint.hpp"
#include "cli/tune/search.hpp"

namespace aco_edges::test {
namespace {

double number_of(const Parameters& parameters, const char* name) { return std::stod(parameters.get(name)); }

// Peaks away from the preset's values, at alpha 1.7, beta 5 and threshold 0.6.
cli::Objectives hills(int& calls) {
  return {[&calls](const Parameters& parameters) {
            ++calls;
            const double alpha = number_of(parameters, "alpha"), beta = number_of(parameters, "beta");
            return cli::Objectives::Graded{1 / (1 + std::hypot(alpha - 1.7, (beta - 5) / 4)), 0.4};
          },
          [&calls](const Parameters& parameters) {
            ++calls;
            return 1 - std::abs(std::atof(parameters.get("threshold").c_str()) - 0.6);
          }};
}

TEST(Search, FindsThePeaksAndLeavesTheRest) {
  int calls = 0;
  const auto [best, trials] = cli::search_parameters({}, {}, hills(calls), {.trials = 150});
  EXPECT_NEAR(number_of(best, "alpha"), 1.7, 0.15);
  EXPECT_NEAR(number_of(best, "beta"), 5, 0.6);
  EXPECT_NEAR(number_of(best, "threshold"), 0.6, 0.05);
  EXPECT_EQ(best.get("rho"), Parameters().get("rho"));
  EXPECT_EQ(trials, calls);
}

TEST(Search, KeepsToItsBudgetAndToWhatIsKept) {
  for (const int budget : {1, 2, 9, 30}) {
    int calls = 0;
    const auto result =
        cli::search_parameters(Parameters().set("beta", 1), {"beta", "threshold"}, hills(calls), {budget});
    EXPECT_LE(calls, budget);
    EXPECT_EQ(number_of(result.best, "beta"), 1);
    EXPECT_EQ(result.best.get("threshold"), Parameters().get("threshold"));
  }
}

using Tune = InScratchFolder;

TEST_F(Tune, AnInterruptedSearchLeavesItsBestInTheFile) {
  const Parameters start;
  put("p.toml", "earlier");
  cli::Checkpoint checkpoint("p.toml", start);
  int calls = 0;
  cli::Objectives objectives = hills(calls);
  Parameters last_best;
  objectives.on_best = [&](const Parameters& best) { checkpoint.save(last_best = best); };
  objectives.on_trial = [&](double) {
    if (calls == 2) {
      EXPECT_EQ(text_of("p.toml"), "earlier");
    }
    if (calls == 40) throw std::runtime_error("interrupted");
  };
  EXPECT_THROW(cli::search_parameters(start, {}, objectives, {.trials = 150}), std::runtime_error);
  EXPECT_NE(last_best.get("alpha"), start.get("alpha"));
  EXPECT_CONTAINS(text_of("p.toml"), cli::to_toml(last_best));
}

TEST_F(Tune, AKilledRunLeavesAFileThatLoads) {
  put_discs(2);
  // The grid is far too large to end before the signal.
  shell("aco-edges tune -o p.toml --sweep seed=$(seq -s, 9999)" + on_discs +
        " & while kill -0 $! && ! test -e p.toml; do sleep 0.02; done; kill $!; wait");
  EXPECT_CONTAINS(text_of("p.toml"), "had not finished");
  run_ok("eval --config p.toml" + on_discs);
}

TEST_F(Tune, TakesHeuristicMaps) {
  put_discs(2);
  const std::string guided = " --heuristic-map truth" + on_discs;
  const auto before = json_of("tune -o p.toml --budget 1 --holdout 0" + guided)["tuned_on"]["before"];
  EXPECT_EQ(before["ap"], json_of("eval" + guided)["ap"]);
  EXPECT_NE(before["ap"], json_of("eval" + on_discs)["ap"]);
}

TEST_F(Tune, RecoversOnImagesThatItDidNotSeeAndWritesWhatItScored) {
  put_discs(4);
  const auto tuned =
      json_of("tune -o tuned.toml --budget 12 --holdout 0.5 --ants 2 --steps 8 --threshold 0.9" + on_discs);
  EXPECT_EQ(tuned["tuned_on"]["files"], (nlohmann::json{"0.png", "2.png"}));
  EXPECT_EQ(tuned["held_out"]["files"], (nlohmann::json{"1.png", "3.png"}));
  const auto& held_out = tuned["held_out"];
  EXPECT_GT(held_out["after"]["binary_f"], held_out["before"]["binary_f"].get<double>() + 0.5);

  shell("rm */0.png */2.png");
  const auto again = json_of("eval --config tuned.toml" + on_discs);
  EXPECT_EQ(again["ods"], held_out["after"]["ods"]);
  EXPECT_EQ(again["binary_f"], held_out["after"]["binary_f"]);
  EXPECT_GT(again["ods"], json_of("eval" + on_discs)["ods"].get<double>() - 0.01);
}

TEST_F(Tune, SweepsEveryCombination) {
  put_discs(2);
  const auto rows =
      run_ok("tune --sweep ants=1,64 --sweep steps=2,64 -o best.toml --json" + on_discs).json_lines();
  ASSERT_EQ(rows.size(), 4);
  EXPECT_EQ(rows[1]["ods"], json_of("eval --ants 1 --steps 64" + on_discs)["ods"]);
  EXPECT_GT(rows[1]["detect_ms"], 0);
  const auto best = std::ranges::max_element(rows, {}, [](const auto& row) -> double { return row["ods"]; });
  EXPECT_EQ(json_of("eval --config best.toml" + on_discs)["ods"], (*best)["ods"]);
}

TEST_F(Tune, SweepsSeedsIntoATableAndAReport) {
  put_discs(2);
  const auto rows =
      run_ok(
          "tune --sweep preset=photo,classic --sweep ants=8,64 --steps 16 --seeds 2 --csv all.csv "
          "--report all.html --json" +
          on_discs)
          .json_lines();
  ASSERT_EQ(rows.size(), 4);
  const std::string third = "eval --preset classic --ants 8 --steps 16" + on_discs;
  EXPECT_EQ(rows[2]["seeds"], json_of(third + " --seeds 2")["seeds"]);
  EXPECT_GT(rows[2]["seeds"]["deviation"]["ods"], 0);

  const std::string csv = text_of("all.csv");
  EXPECT_TRUE(csv.starts_with("preset,ants,seed,ods,ois,ap,r50,binary_f,detect_ms\n")) << csv;
  EXPECT_EQ(std::ranges::count(csv, '\n'), 1 + 4 * 2);
  const std::string start = "\"classic\",8,2,";
  ASSERT_NE(csv.find(start), std::string::npos) << csv;
  EXPECT_NEAR(std::stod(csv.substr(csv.find(start) + start.size())), json_of(third + " --seed 2")["ods"],
              1e-5);

  const std::string report = text_of("all.html");
  EXPECT_CONTAINS(report, "ODS over Milliseconds an image");
  EXPECT_EQ(shell("grep -o '<circle' all.html | wc -l").out, "4\n");
  EXPECT_EQ(report.find("nan"), std::string::npos);
}

TEST_F(Tune, RefusesBeforeItStarts) {
  put_discs(1);
  expect_error("tune" + on_discs, 2, "-o");
  expect_error("tune -o p.toml --budget soon" + on_discs, 2, "--budget");
  expect_error("tune -o p.toml --keep colour" + on_discs, 2, "--keep: colour");
  expect_error("tune -o p.toml --csv t.csv" + on_discs, 2, "--sweep");
  expect_error("tune --sweep ants=4 --report t.pdf" + on_discs, 2, "--report");
  expect_error("tune --sweep ants=4 --csv images/0.png" + on_discs, 1, "images/0.png");
  expect_error("tune --sweep ants" + on_discs, 2, "--sweep");
  expect_error("tune --sweep ants=4,0" + on_discs, 2, "ants");
  expect_error("tune -o images/0.png" + on_discs, 1, "images/0.png");
  expect_error("tune -o p.toml" + on_discs, 1, "--holdout 0");
  EXPECT_FALSE(json_of("tune -o p.toml --holdout 0 --budget 0.05s" + on_discs).contains("held_out"));
}

}  // namespace
}  // namespace aco_edges::test
