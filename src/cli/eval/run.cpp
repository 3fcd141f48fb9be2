#include "cli/eval/run.hpp"

#include <algorithm>

#include "cli/eval/each_sample.hpp"
#include "eval/thinning.hpp"

namespace aco_edges::cli {
namespace {

struct SampleScores {
  eval::Curve curve;
  std::optional<eval::Counts> binary;
  io::Polarity polarity = io::Polarity::bright;
  std::optional<double> milliseconds;
  std::string device;
  std::optional<eval::RegionCounts> regions{};
};

bool counts_thresholds(const EvalSet& set) {
  constexpr std::int64_t kLargeImage = 2'000'000;
  constexpr double kWideRadius = 15;
  return !set.holds_regions() && std::ranges::any_of(set.samples, [&](const Sample& sample) {
    const eval::EdgeMap& map = sample.reference.annotators.front();
    return std::int64_t{map.width()} * map.height() > kLargeImage ||
           eval::radius_in_pixels(set.protocol.tolerance, map.width(), map.height()) > kWideRadius;
  });
}

SampleScores score(const Maps& maps, const Reference& reference, const eval::Protocol& protocol,
                   const eval::OnStep& on_threshold) {
  SampleScores scores{{}, {}, maps.polarity, maps.milliseconds, maps.device};
  if (maps.graded)
    scores.curve = eval::score_curve(*maps.graded, reference.annotators, protocol, on_threshold);
  if (maps.binary) {
    scores.binary = eval::Comparison(reference.annotators, protocol.tolerance)
                        .match(protocol.thin ? eval::thinned(*maps.binary) : *maps.binary);
  }
  if (maps.regions) scores.regions = eval::count_regions(*maps.regions, reference.regions);
  return scores;
}

}  // namespace

double Evaluation::merit() const { return regions.empty() ? benchmark.ods.f : all_regions.merit(); }

std::string Evaluation::merit_name() const {
  if (regions.empty()) return "ODS";
  return merit() == all_regions.scores().f1 ? "F1" : "covering";
}

std::size_t progress_steps(const EvalSet& set) {
  return set.samples.size() * (counts_thresholds(set) ? set.protocol.thresholds : 1);
}

Evaluation evaluate(const EvalSet& set, const Method& method, Progress* progress) {
  const std::size_t count = set.samples.size();
  const int workers = static_cast<int>(std::min<std::size_t>(set.device.threads, count));
  const DeviceOptions share{set.device.device, set.device.threads / workers, count / workers};
  const eval::OnStep advance = [&] {
    if (progress != nullptr) progress->advance();
  };
  const eval::OnStep on_threshold = counts_thresholds(set) ? advance : nullptr;
  std::vector<SampleScores> all(count);
  std::vector<MapMaker> makers(workers);
  for_each_sample(count, workers, [&](int index, int thread) {
    MapMaker& maker = makers[thread];
    if (!maker) maker = method.start(share);
    const Sample& sample = set.samples[index];
    const Maps maps = naming_file(sample.source, [&] { return maker(read_source(set, sample)); });
    all[index] = score(maps, sample.reference, set.protocol, on_threshold);
    if (!on_threshold) advance();
  });

  Evaluation evaluation;
  evaluation.method = method;
  for (SampleScores& scores : all) {
    if (!scores.curve.empty()) evaluation.curves.push_back(std::move(scores.curve));
    if (scores.binary) evaluation.binary = evaluation.binary.value_or(eval::Counts()) += *scores.binary;
    if (scores.regions) evaluation.all_regions += evaluation.regions.emplace_back(*scores.regions);
    evaluation.polarities.push_back(scores.polarity);
  }
  if (!evaluation.curves.empty()) evaluation.benchmark = eval::summarise(evaluation.curves);
  if (method.explain) evaluation.note = method.explain(evaluation.benchmark.ods.threshold);
  std::ranges::sort(all, {}, &SampleScores::milliseconds);
  evaluation.milliseconds = all[count / 2].milliseconds;
  evaluation.device = all[count / 2].device;
  return evaluation;
}

}  // namespace aco_edges::cli
