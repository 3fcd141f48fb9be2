#include "cli/scorer.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "cli/diff_picture.hpp"
#include "cli/options.hpp"
#include "eval/comparison.hpp"
#include "eval/region_counts.hpp"
#include "io/file_guard.hpp"
#include "io/write_image.hpp"

namespace aco_edges::cli {

void Scorer::add_to(CLI::App& app, const std::string& reference_option) {
  app.add_option(reference_option, reference_path_,
                 "Reference edges or labels to score against: an image or a .mat file")
      ->type_name("FILE")
      ->group(kScoringGroup)
      ->required(!reference_option.starts_with('-'));
  app.add_option("--diff", diff_path_,
                 "Draw matched edges in black, missed ones in blue and false ones in orange")
      ->type_name("PATH")
      ->group(kScoringGroup);
  flags_.add_to(app);
}

Outputs Scorer::with_needs(Outputs outputs) const {
  (scores_regions() ? outputs.labels : outputs.edges) |= !reference_path_.empty();
  return outputs;
}

void Scorer::print_doubt_once() {
  if (!reference_.doubt.empty())
    print_message(reference_path_.string() + ": " + std::exchange(reference_.doubt, ""));
}

void Scorer::prepare(std::uint64_t max_pixels) {
  flags_.check();
  if (!diff_path_.empty()) {
    if (reference_path_.empty()) throw UsageError("--diff: needs --reference");
    if (io::is_stdio(diff_path_)) throw UsageError("--diff: needs a file, since the scores go to stdout");
    io::output_format(diff_path_);
    io::protect_input(reference_path_);
    io::check_writable(diff_path_);
  }
  if (!reference_path_.empty()) reference_ = read_reference(reference_path_, flags_.reference, max_pixels);
}

std::string Scorer::score(const eval::EdgeMap& found, const io::Image* background, Json& json) {
  const eval::Compared result = naming_file(reference_path_, [&] {
    Progress progress("pairing", reference_.annotators.size());
    return eval::compare(found, reference_.annotators, flags_.matching,
                         diff_path_.empty() ? eval::Detail::counts : eval::Detail::outcome,
                         [&] { progress.advance(); });
  });
  print_doubt_once();
  if (!diff_path_.empty()) {
    io::write_image(diff_path_, draw_diff(result.outcome, found.width(), found.height(), background).view());
  }

  const auto& [scores, counts, outcome] = result;
  const double radius = eval::radius_in_pixels(flags_.matching.tolerance, found.width(), found.height());
  const std::size_t annotators = reference_.annotators.size();
  json.update({{"reference", reference_path_.string()},
               {"precision", scores.precision},
               {"recall", scores.recall},
               {"f", scores.f},
               {"pratt", scores.pratt},
               {"hausdorff", scores.hausdorff},
               {"found_pixels", counts.found},
               {"found_matched", counts.found_matched},
               {"reference_pixels", counts.reference},
               {"reference_matched", counts.reference_matched},
               {"annotators", annotators},
               {"polarity", name_of(reference_.polarity)},
               {"tolerance_px", radius}});
  describe_references(flags_.reference, json);
  return fmt::format(
      "precision  {:.4f}  ({} of {} found pixels)\n"
      "recall     {:.4f}  ({} of {} reference pixels)\n"
      "F          {:.4f}  (within {:.2f} px, {})\n"
      "Pratt      {:.4f}\n"
      "Hausdorff  {}\n"
      "reference  {} edges, {} annotator{}",
      scores.precision, counts.found_matched, counts.found, scores.recall, counts.reference_matched,
      counts.reference, scores.f, radius, flags_.matching.thin ? "after thinning" : "without thinning",
      scores.pratt,
      std::isfinite(scores.hausdorff) ? fmt::format("{:.2f} px", scores.hausdorff)
                                      : "none: a map has no edges",
      name_of(reference_.polarity), annotators, annotators == 1 ? "" : "s");
}

std::string Scorer::score(const eval::Labels& found, const io::Image* background, Json& json) {
  const eval::RegionCounts counts =
      naming_file(reference_path_, [&] { return eval::count_regions(found, reference_.regions); });
  print_doubt_once();
  if (!diff_path_.empty()) {
    const eval::Outcome outcome = eval::region_outcome(found, reference_.regions);
    io::write_image(diff_path_, draw_diff(outcome, found.width(), found.height(), background).view());
  }

  const RegionScores scores = counts.scores();
  json["reference"] = reference_path_.string();
  for (std::size_t i = 0; i < kRegionKeys.size(); ++i) json[kRegionKeys[i]] = in_key_order(scores)[i];
  json.update({{"found_regions", found.count()},
               {"reference_regions", counts.reference},
               {"matched_regions", counts.matched},
               {"annotators", reference_.regions.size()}});
  return fmt::format(
      "F1         {:.4f}  ({} of {} reference regions matched, at an IoU over 0.5; {} found)\n"
      "F1 at 0.7  {:.4f}\n"
      "covering   {:.4f}\n"
      "PRI        {:.4f}\n"
      "VI         {:.4f}  bits\n"
      "reference  {}",
      scores.f1, counts.matched, counts.reference, found.count(), scores.f1_70, scores.covering, scores.pri,
      scores.vi, count_of(reference_.regions.size(), "annotator"));
}

std::string Scorer::score(const Detection& detection, const io::Image& image, Json& json) {
  if (scores_regions())
    return score(eval::Labels(image.width(), image.height(), detection.labels), &image, json);
  return score(eval::EdgeMap::from_bytes(image.width(), image.height(), detection.edges), &image, json);
}

}  // namespace aco_edges::cli
