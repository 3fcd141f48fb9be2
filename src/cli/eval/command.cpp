// aco-edges eval: the scores of a folder of maps, or of our detector on a folder of images.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/eval/baselines.hpp"
#include "cli/eval/output.hpp"
#include "cli/eval/report.hpp"
#include "cli/eval/score_files.hpp"
#include "cli/options.hpp"
#include "io/files.hpp"

namespace aco_edges::cli {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> parse_presets(const std::string& text) {
  std::vector<std::string> known = preset_names();
  if (text == "all") return known;
  std::vector<std::string> presets;
  for (const std::string& name : CLI::detail::split(text, ',')) {
    const std::string preset = CLI::detail::trim_copy(name);
    if (std::ranges::count(known, preset) == 0)
      throw UsageError("'" + preset + "' is not all, or one of " + join(known));
    if (std::ranges::count(presets, preset) == 0) presets.push_back(preset);
  }
  return presets;
}

EvalResults evaluate_all(const EvalSet& set, const Lineup<Method>& lineup) {
  std::size_t runs = lineup.baselines.size();
  for (const auto& entry : lineup.entries) runs += 1 + entry.other_seeds.size();
  Progress progress("scoring", runs * progress_steps(set));
  EvalResults results;
  for (const auto& [main, other_seeds, baselines] : lineup.entries) {
    results.entries.push_back({evaluate(set, main, &progress), {}, baselines});
    for (const Method& method : other_seeds)
      results.entries.back().other_seeds.push_back(evaluate(set, method, &progress));
  }
  for (const Method& method : lineup.baselines) results.baselines.push_back(evaluate(set, method, &progress));
  return results;
}

// Whether over a third of the references is ground. Lines between cells are less.
bool has_ground(const EvalSet& set) {
  double balance = 0;
  for (const Sample& sample : set.samples) {
    for (const eval::Labels& labels : sample.reference.regions) {
      for (const auto [length, label] : labels.runs()) balance += (label == 0 ? 2.0 : -1.0) * length;
    }
  }
  return balance > 0;
}

class EvalCommand : public Command {
 public:
  void add_options(CLI::App& app) override {
    app.footer(
        "Examples:\n"
        "  aco-edges eval --maps their-maps --truth truth --nms --berkeley scores\n"
        "  aco-edges eval --images photos --truth truth --baselines --seeds 3\n"
        "  aco-edges eval --images nuclei --truth labels --preset objects --map regions --baselines\n"
        "  aco-edges eval --images photos --truth truth --presets all --report report.html --csv table.csv");
    app.add_option("--maps", maps_, "Edge maps or labels from any detector: images or .mat files")
        ->type_name("DIR");
    app.add_option("--images", images_, "Images to run our detector on")->type_name("DIR");
    CLI::Option* presets = add_parsed(app, "--presets", "A,B", "Score each of these presets, or all",
                                      [this](const std::string& text) { presets_ = parse_presets(text); });
    app.add_flag("--baselines", baselines_, "Also score our heuristic without ants, and the classic methods");
    add_number(app, "--canny-blur", canny_blur_, 0, 100, "The Gaussian blur before Canny, in pixels");
    add_number(app, "--seeds", seeds_, 1, 1000, "Give the spread over N seeds, counted up from --seed");
    app.add_option("--report", report_, "Write one HTML page with the scores, curves and diffs")
        ->type_name("PATH");
    app.add_option("--csv", csv_, "Write each image's best scores; with --presets, the table of methods")
        ->type_name("PATH");
    app.add_option("--berkeley", berkeley_, "Write the Berkeley benchmark's three eval_bdry files")
        ->type_name("DIR");
    flags_.add_to(app);
    presets->excludes("--preset", "--config");
    CLI::Option* nms =
        app.add_flag("--nms", nms_, "Thin soft maps by non-maximum suppression first, as the papers do");
    nms->group(kScoringGroup);
    add_number(app, "--nms-radius", nms_radius_, 1, 100, "How far --nms looks across an edge, in pixels")
        ->needs(nms)
        ->group(kScoringGroup);
    add_polarity(app, "--map-polarity", map_polarity_, "a map of --maps");
  }

  int run() override {
    check_usage();
    const std::vector<Parameters> presets = chosen_parameters();
    const EvalSet set = maps_.empty() ? flags_.load(images_) : flags_.load(maps_, Sources::maps);
    check_outputs();
    if (!maps_.empty() && !nms_ && set.protocol.thin && !set.holds_regions()) suggest_suppression(set);
    EvalResults results = evaluate_all(set, line_up(presets, set));
    results.nms_radius = nms_ ? nms_radius_ : 0;
    results.compares_presets = !presets_.empty();

    // The scores come first, so that a file that fails does not lose them.
    if (flags_.json) {
      for (const auto& entry : results.entries) print_line(json_text(to_json(set, results, entry)));
    } else {
      print_line(to_text(score_table(results)) + "\n");
      for (const std::string& line : settings_lines(set, results)) print_line(line);
    }
    write_files(set, results);
    return 0;
  }

 private:
  void check_usage() const {
    if (maps_.empty() == images_.empty()) throw UsageError("eval needs either --maps or --images");
    check_report_and_csv(report_, csv_);
    if (maps_.empty()) {
      if (map_polarity_ != io::Polarity::automatic) throw UsageError("--map-polarity: needs --maps");
      return;
    }
    if (baselines_) throw UsageError("--baselines: needs --images");
    if (seeds_ > 1) throw UsageError("--seeds: needs --images");
    if (!presets_.empty()) throw UsageError("--presets: needs --images");
    if (!flags_.heuristic_maps.empty()) throw UsageError("--heuristic-map: needs --images");
    if (flags_.detector.sets_parameters()) throw UsageError("--maps: takes no preset, config or parameters");
  }

  [[nodiscard]] std::vector<Parameters> chosen_parameters() const {
    std::vector<Parameters> all;
    if (maps_.empty() && presets_.empty()) all.push_back(flags_.detector.parameters());
    for (const std::string& preset : presets_) all.push_back(flags_.detector.parameters(preset));
    return all;
  }

  void check_outputs() const {
    for (const fs::path& output : {report_, csv_}) {
      if (!output.empty()) io::check_writable(output);
    }
    if (!berkeley_.empty()) io::make_folder(berkeley_);
  }

  // One detector made all the maps, so the first speaks for them.
  void suggest_suppression(const EvalSet& set) const {
    const Sample& sample = set.samples.front();
    const io::Image map = read_source(set, sample).image;
    const BinaryEdges edges = naming_file(sample.source, [&] { return to_binary_edges(map, map_polarity_); });
    if (!edges.had_shades || eval::likely_kind(edges.map) == eval::TruthAs::lines) return;
    print_message(sample.source.string() +
                  ": a soft map with wide lines; published scores are taken after `--nms`");
  }

  [[nodiscard]] Method as_scored(const Method& method) const {
    return nms_ ? with_suppression(method, nms_radius_) : method;
  }

  [[nodiscard]] Lineup<Method> line_up(const std::vector<Parameters>& presets, const EvalSet& set) const {
    Lineup<Method> lineup;
    if (!maps_.empty())
      lineup.entries.push_back({as_scored(given_maps_method(maps_.string(), map_polarity_, set.wanted()))});
    for (const Parameters& parameters : presets) {
      lineup.entries.push_back({as_scored(detector_method(parameters.preset(), parameters, set.wanted()))});
      auto& entry = lineup.entries.back();
      for (int offset = 1; offset < seeds_; ++offset) {
        const Parameters seeded = with_later_seed(parameters, offset);
        entry.other_seeds.push_back(as_scored(detector_method(parameters.preset(), seeded, set.wanted())));
      }
      if (!baselines_ && report_.empty()) continue;
      const BaselineOptions options{.thresholds = set.protocol.thresholds,
                                    .canny_blur = canny_blur_,
                                    .has_heuristic_maps = !flags_.heuristic_maps.empty(),
                                    .names_presets = presets.size() > 1,
                                    .rivals_only = !baselines_,
                                    .wanted = set.wanted(),
                                    .has_ground = has_ground(set)};
      for (const Method& method : baseline_methods(parameters, options)) {
        const auto known = std::ranges::find(lineup.baselines, method.name, &Method::name);
        entry.baselines.push_back(known - lineup.baselines.begin());
        // Our own without ants is treated as it is with them. The classic methods are thin already.
        if (known == lineup.baselines.end())
          lineup.baselines.push_back(method.settings.empty() ? method : as_scored(method));
      }
    }
    return lineup;
  }

  void write_files(const EvalSet& set, const EvalResults& results) const {
    if (!csv_.empty()) {
      io::write_file(
          csv_, results.compares_presets ? methods_csv(results) : images_csv(set, results.entries[0].main));
    }
    for (const auto& entry : results.entries) {
      if (berkeley_.empty()) break;
      const fs::path folder = results.compares_presets ? berkeley_ / entry.main.method.name : berkeley_;
      io::make_folder(folder);
      for (const auto& [name, text] : berkeley_files(entry.main.benchmark))
        io::write_file(folder / name, text);
    }
    if (!report_.empty()) io::write_file(report_, html_report(set, results));
  }

  EvalSetFlags flags_;
  fs::path maps_;
  fs::path images_;
  std::vector<std::string> presets_;
  io::Polarity map_polarity_ = io::Polarity::automatic;
  bool nms_ = false;
  int nms_radius_ = 1;
  bool baselines_ = false;
  double canny_blur_ = 2;
  int seeds_ = 1;
  fs::path report_;
  fs::path csv_;
  fs::path berkeley_;
};

}  // namespace

std::unique_ptr<Command> make_eval_command() { return std::make_unique<EvalCommand>(); }

}  // namespace aco_edges::cli
