// aco-edges tune: searches the parameters on the user's own images and references.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/eval/output.hpp"
#include "cli/eval/score_files.hpp"
#include "cli/options.hpp"
#include "cli/parameter_file.hpp"
#include "cli/tune/checkpoint.hpp"
#include "cli/tune/search.hpp"
#include "cli/tune/sweep.hpp"
#include "io/file_error.hpp"
#include "io/files.hpp"

namespace aco_edges::cli {
namespace {

namespace fs = std::filesystem;

Budget parse_budget(std::string_view text) {
  constexpr int kMost = 1'000'000;
  constexpr std::string_view kUnits = "smh";
  const std::size_t unit = kUnits.find(text.back());
  if (const int trials = to_number<int>(text).value_or(0); trials >= 1 && trials <= kMost)
    return {.trials = trials};
  const double count = to_number<double>(text.substr(0, text.size() - 1)).value_or(0);
  if (unit != kUnits.npos && count >= 0.001 && count <= kMost) return {.seconds = count * std::pow(60, unit)};
  throw UsageError(fmt::format("'{}' is not 1 to {} trials, or a time such as 90s, 10m or 2h", text, kMost));
}

// Moves `count` samples out of `set`, evenly spaced by name, since neighbours are often alike.
EvalSet hold_out(EvalSet& set, std::size_t count) {
  std::vector<Sample> samples = std::exchange(set.samples, {});
  EvalSet held_out = set;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const bool held = (i + 1) * count / samples.size() > i * count / samples.size();
    (held ? held_out : set).samples.push_back(std::move(samples[i]));
  }
  return held_out;
}

SearchResult search(const EvalSet& set, const Parameters& start, const std::vector<std::string>& kept,
                    const Budget& budget, Checkpoint& checkpoint) {
  constexpr int kPercent = 100;
  Progress progress("tuning", kPercent);
  long shown = 0;
  Objectives objectives{[&](const Parameters& parameters) {
                          const eval::OperatingPoint ods =
                              evaluate(set, detector_method("", parameters, Wanted::graded)).benchmark.ods;
                          return Objectives::Graded{ods.f, ods.threshold};
                        },
                        [&](const Parameters& parameters) {
                          if (set.holds_regions())
                            return evaluate(set, detector_method("", parameters, Wanted::regions)).merit();
                          return evaluate(set, detector_method("", parameters, Wanted::binary))
                              .binary.value_or(eval::Counts())
                              .f();
                        },
                        [&](double spent) {
                          const long now = std::lround(spent * kPercent);
                          progress.advance(now - std::exchange(shown, now));
                        },
                        [&](const Parameters& best) { checkpoint.save(best); }};
  if (set.holds_regions()) objectives.graded = nullptr;
  return search_parameters(start, kept, objectives, budget);
}

// What tune tells, for people and for programs.
struct Findings {
  Table scores;
  Json json;

  // Returns the gain in merit.
  double add(const std::string& label, const std::string& key, const EvalSet& set, const Parameters& start,
             const Parameters& tuned) {
    Progress progress(label, 2 * progress_steps(set));
    const Evaluation before = evaluate(set, detector_method("", start, set.wanted()), &progress);
    const Evaluation after = evaluate(set, detector_method("", tuned, set.wanted()), &progress);
    scores.push_back(score_cells({fmt::format("{} {}", set.samples.size(), label), "before"}, before));
    scores.push_back(score_cells({"", "after"}, after));
    std::vector<std::string> files;
    for (const Sample& sample : set.samples) files.push_back(sample.name());
    json[key] = {{"before", scores_json(before)}, {"after", scores_json(after)}, {"files", files}};
    return after.merit() - before.merit();
  }
};

class TuneCommand : public Command {
 public:
  void add_options(CLI::App& app) override {
    app.footer(
        "Examples:\n"
        "  aco-edges tune --images photos --truth truth -o params.toml --budget 5m\n"
        "  aco-edges photo.jpg --config params.toml\n"
        "  aco-edges tune --images photos --truth truth --sweep ants=256,1024,4096 --sweep steps=128,512");
    app.add_option("--images", images_, "Images to tune on")->type_name("DIR")->required();
    app.add_option("-o,--output", output_, "The TOML file to write, for --config")->type_name("PATH");
    add_parsed(app, "--budget", "N",
               fmt::format("Trials, or a time such as 90s, 10m or 2h (default {})", budget_.trials),
               [this](const std::string& text) { budget_ = parse_budget(text); });
    add_number(app, "--holdout", holdout_, 0, 0.9, "The share of the images that is only reported on");
    add_parsed(app, "--keep", "NAME,...",
               "Parameters to leave as they are; the others' flags only say where the search starts",
               [this](const std::string& text) {
                 for (const std::string& name : split_at_commas(text)) kept_.push_back(parameter_named(name));
               });
    sweep_.add_to(app, "Instead of searching, score these values on all images");
    add_number(app, "--seeds", seeds_, 1, 1000,
               "Score each combination under N seeds, counted up from --seed")
        ->needs("--sweep");
    app.add_option("--csv", csv_, "Write the scores and the time of each combination and seed")
        ->type_name("PATH")
        ->needs("--sweep");
    app.add_option("--report", report_, "Write one HTML page that plots the sweep's quality against time")
        ->type_name("PATH")
        ->needs("--sweep");
    flags_.add_to(app);
  }

  int run() override {
    if (output_.empty() && sweep_.empty()) throw UsageError("tune needs -o PARAMS.toml, or --sweep");
    if (io::is_stdio(output_)) throw UsageError("-o: needs a file, since the scores go to stdout");
    check_report_and_csv(report_, csv_);
    constexpr std::size_t kMostCombinations = 10000;
    const std::vector<Parameters> candidates = sweep_.combinations(flags_.detector, kMostCombinations);
    EvalSet set = flags_.load(images_);
    for (const fs::path& output : {output_, csv_, report_}) {
      if (!output.empty()) io::check_writable(output);
    }
    Checkpoint checkpoint(output_, candidates.front());
    if (sweep_.empty()) {
      tune(std::move(set), candidates.front(), checkpoint);
    } else {
      sweep(set, candidates, checkpoint);
    }
    return 0;
  }

 private:
  [[nodiscard]] std::size_t held_out_count(std::size_t images) const {
    if (holdout_ == 0) return 0;
    if (images < 2)
      throw io::FileError(images_, "one image leaves none to hold out; add more, or use --holdout 0");
    return std::clamp<std::size_t>(std::lround(holdout_ * static_cast<double>(images)), 1, images - 1);
  }

  void sweep(const EvalSet& set, const std::vector<Parameters>& candidates, Checkpoint& checkpoint) const {
    const std::vector<Swept> all = run_sweep(set, sweep_, candidates, seeds_, flags_.json, checkpoint);
    if (!flags_.json) print_line(to_text(sweep_table(sweep_, all)));
    if (!output_.empty()) io::write_file(output_, to_toml(best_of(all).parameters));
    if (!csv_.empty()) io::write_file(csv_, sweep_csv(sweep_, all));
    if (!report_.empty()) io::write_file(report_, sweep_report(set, sweep_, all));
  }

  void tune(EvalSet set, const Parameters& start, Checkpoint& checkpoint) const {
    const EvalSet held_out = hold_out(set, held_out_count(set.samples.size()));
    // A bad image among these must not wait for the end of the search to be found.
    for (const Sample& sample : held_out.samples) read_source(held_out, sample);
    const auto [tuned, trials] = search(set, start, kept_, budget_, checkpoint);
    io::write_file(output_, to_toml(tuned));

    Findings findings{{score_headings({"images", "parameters"}, set.holds_regions())},
                      {{"output", output_.string()}, {"trials", trials}}};
    findings.add("tuned on", "tuned_on", set, start, tuned);
    if (!held_out.samples.empty() && findings.add("held out", "held_out", held_out, start, tuned) < 0) {
      print_message(
          "the held-out images score worse than before; tune on more images, or keep the old values");
    }
    Table changes{{"parameter", "before", "after"}};
    Json& changed = findings.json["changed"] = Json::object();
    for (const std::string& name : tuned.names()) {
      if (tuned.get(name) == start.get(name)) continue;
      changes.push_back({name, start.get(name), tuned.get(name)});
      changed[name] = tuned.get(name);
    }
    print_line(flags_.json ? json_text(findings.json)
                           : fmt::format("{}\n\n{}\n\nWrote {} after {} trials.", to_text(findings.scores),
                                         changes.size() > 1 ? to_text(changes) : "No change scored better.",
                                         output_.string(), trials));
  }

  EvalSetFlags flags_;
  fs::path images_;
  fs::path output_;
  Budget budget_{.trials = 80};
  double holdout_ = 0.3;
  std::vector<std::string> kept_;
  Sweep sweep_;
  int seeds_ = 1;
  fs::path csv_;
  fs::path report_;
};

}  // namespace

std::unique_ptr<Command> make_tune_command() { return std::make_unique<TuneCommand>(); }

}  // namespace aco_edges::cli
