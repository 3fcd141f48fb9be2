#include "cli/eval/set.hpp"

#include <fmt/format.h>

#include <map>

#include "cli/console.hpp"
#include "cli/eval/each_sample.hpp"
#include "cli/label_images.hpp"
#include "cli/options.hpp"
#include "cli/same_size.hpp"
#include "io/matlab_file.hpp"

namespace aco_edges::cli {
namespace {

namespace fs = std::filesystem;

// One line for each kind of doubt.
void print_doubts(const std::vector<Sample>& samples) {
  std::map<std::string, std::vector<const Sample*>> doubted;
  for (const Sample& sample : samples) {
    if (!sample.reference.doubt.empty()) doubted[sample.reference.doubt].push_back(&sample);
  }
  for (const auto& [doubt, those] : doubted) {
    const std::string others = those.size() > 1 ? fmt::format(" (and {} more)", those.size() - 1) : "";
    print_message(fmt::format("{}{}: {}", those.front()->truth.string(), others, doubt));
  }
}

// One detector made all the maps, so the first speaks for them.
void doubt_heuristic_maps(const EvalSet& set) {
  const fs::path& path = set.samples.front().heuristic_map;
  if (path.empty() || !is_dark_on_bright(io::read_map(path, set.max_pixels))) return;
  print_message(path.string() + ": is mostly bright, but the ants take bright for an edge; invert the maps");
}

}  // namespace

SampleImages read_source(const EvalSet& set, const Sample& sample) {
  using Reader = io::Image (*)(const fs::path&, std::uint64_t);
  const auto read = [&](const fs::path& path, Reader reader) {
    io::Image image = reader(path, set.max_pixels);
    require_same_size(path, image, sample.truth.string(), sample.reference);
    return image;
  };
  const Reader read_given = set.holds_regions() ? read_label_image : io::read_map;
  SampleImages source{
      read(sample.source, set.sources == Sources::maps ? read_given : Reader(io::read_image))};
  if (!sample.heuristic_map.empty()) source.heuristic_map = read(sample.heuristic_map, io::read_map);
  return source;
}

void EvalSetFlags::add_to(CLI::App& app) {
  app.add_option("--truth", truth_, "References, paired by stem: images or .mat files")
      ->type_name("DIR")
      ->required();
  app.add_option("--heuristic-map", heuristic_maps,
                 "Maps for the ants to follow, paired by stem, bright on edges")
      ->type_name("DIR");
  app.add_flag("--paired-only", paired_only_,
               "Use the files that have a partner, and say how many have none");
  add_number(app, "--first", first_, 1, 1'000'000'000, "Use only the first N pairs by name");
  add_max_pixels(app, max_pixels_);
  add_json_flag(app, json);
  add_number(app, "--thresholds", thresholds_, 1, 9999, "Thresholds on a graded map")->group(kScoringGroup);
  scoring_.add_map_to(app);
  scoring_.add_to(app);
  detector.add_to(app);
}

EvalSet EvalSetFlags::load(const fs::path& folder, Sources sources) const {
  scoring_.check();
  PairedFiles paired = pair_by_stem({folder, truth_, heuristic_maps}, sources, paired_only_);
  if (first_ != 0 && first_ < paired.samples.size()) paired.samples.resize(first_);
  EvalSet set{{},
              sources,
              paired.unpaired,
              scoring_.reference,
              {thresholds_, scoring_.matching.tolerance, scoring_.matching.thin},
              max_pixels_,
              detector.device_options()};
  for (SamplePaths& paths : paired.samples) set.samples.push_back({std::move(paths)});
  Progress progress("references", set.samples.size());
  for_each_sample(set.samples.size(), set.device.threads, [&](int index, int /*thread*/) {
    Sample& sample = set.samples[index];
    sample.reference = read_reference(sample.truth, set.reference_options, max_pixels_);
    // A reference past the limit of pairing is refused now, and not after hours of the others.
    if (!set.holds_regions()) {
      naming_file(sample.truth,
                  [&] { const eval::Comparison trial(sample.reference.annotators, set.protocol.tolerance); });
    }
    progress.advance();
  });
  if (set.unpaired > 0) print_message("left out " + count_of(set.unpaired, "file") + " without a partner");
  print_doubts(set.samples);
  doubt_heuristic_maps(set);
  return set;
}

}  // namespace aco_edges::cli
