#include "cli/eval/score_files.hpp"

#include <fmt/format.h>

#include "cli/eval/output.hpp"
#include "cli/text.hpp"

namespace aco_edges::cli {
namespace {

std::string berkeley_line(std::initializer_list<double> numbers) {
  std::string line;
  for (const double number : numbers) line += fmt::format("{:10g} ", number);
  line.back() = '\n';
  return line;
}

}  // namespace

void check_report_and_csv(const std::filesystem::path& report, const std::filesystem::path& csv) {
  if (io::is_stdio(report) || io::is_stdio(csv))
    throw UsageError("--report and --csv need a file, since the scores go to stdout");
  if (const std::string kind = io::extension_of(report); !kind.empty() && kind != ".html" && kind != ".htm")
    throw UsageError("--report: writes HTML, so name it .html and not " + kind + "; a browser can print it");
  if (!report.empty() && report == csv) throw UsageError("--report and --csv name the same file");
}

// The apostrophe stops a spreadsheet from running a name as a formula.
std::string csv_text(std::string_view name) {
  const std::string text = printable(name);
  std::string field = text.find_first_of("=+-@ ") == 0 ? "\"'" : "\"";
  for (const char letter : text) field.append(letter == '"' ? 2 : 1, letter);
  return field + '"';
}

std::map<std::string, std::string> berkeley_files(const eval::Benchmark& benchmark) {
  const auto& [ods, ois, ap, r50, curve, images] = benchmark;
  std::string by_threshold, by_image;
  for (const auto& [threshold, recall, precision, f] : curve) {
    by_threshold += berkeley_line({threshold, recall, precision, f});
  }
  double number = 0;
  for (const auto& [threshold, recall, precision, f] : images) {
    by_image += berkeley_line({++number, threshold, recall, precision, f});
  }
  return {{"eval_bdry.txt", berkeley_line({ods.threshold, ods.recall, ods.precision, ods.f, ois.recall(),
                                           ois.precision(), ois.f(), ap})},
          {"eval_bdry_thr.txt", by_threshold},
          {"eval_bdry_img.txt", by_image}};
}

std::string images_csv(const EvalSet& set, const Evaluation& evaluation) {
  std::string csv = set.holds_regions()
                        ? "file," + join(kRegionKeys, ",") + ",found_regions,reference_regions\n"
                        : "file,threshold,recall,precision,f\n";
  for (std::size_t i = 0; i < set.samples.size(); ++i) {
    csv += csv_text(set.samples[i].name());
    if (set.holds_regions()) {
      const eval::RegionCounts& counts = evaluation.regions[i];
      for (const double score : in_key_order(counts.scores())) csv += fmt::format(",{:g}", score);
      csv += fmt::format(",{},{}\n", counts.found / counts.annotators, counts.reference);
    } else {
      const auto& [threshold, recall, precision, f] = evaluation.benchmark.images[i];
      csv += fmt::format(",{:g},{:g},{:g},{:g}\n", threshold, recall, precision, f);
    }
  }
  return csv;
}

std::string methods_csv(const EvalResults& results) {
  std::string csv;
  for (const std::vector<std::string>& row : methods_data(results)) {
    csv += csv.empty() ? row[0] : csv_text(row[0]);
    for (std::size_t i = 1; i < row.size(); ++i) csv += "," + row[i];
    csv += '\n';
  }
  return csv;
}

}  // namespace aco_edges::cli
