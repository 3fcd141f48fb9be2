#include "cli/eval/report.hpp"

#include <fmt/format.h>

#include <sstream>

#include "cli/eval/html.hpp"
#include "cli/eval/output.hpp"
#include "cli/eval/report_images.hpp"
#include "cli/eval/report_plot.hpp"

namespace aco_edges::cli {
namespace {

std::string html_lines(const std::string& text) {
  std::istringstream lines(text);
  std::string html;
  for (std::string line; std::getline(lines, line);) html += html_text(line) + '\n';
  return html;
}

std::string curves_section(const EvalResults& results) {
  std::vector<const eval::Benchmark*> benchmarks;
  std::string legend;
  for (const Evaluation* evaluation : results.methods()) {
    legend += fmt::format("{} {}: ODS {:.3f}<br>\n", line_sample(benchmarks.size()),
                          html_text(evaluation->method.name), evaluation->benchmark.ods.f);
    benchmarks.push_back(&evaluation->benchmark);
  }
  return fmt::format(
      "<h2>Precision and recall</h2>\n<div class=\"row\">{}<p>{}A ring marks the best threshold.</p></div>\n",
      precision_recall_plot(benchmarks), legend);
}

}  // namespace

std::string html_report(const EvalSet& set, const EvalResults& results) {
  std::string html = html_table(score_table(results)) + "<p>";
  for (const std::string& line : settings_lines(set, results)) html += html_text(line) + "<br>\n";
  html += fmt::format("Scored by aco-edges {}.</p>\n", version());
  for (const EvalResults::Entry& entry : results.entries) {
    const Method& method = entry.main.method;
    if (method.settings.empty()) continue;
    html += fmt::format("<details><summary>Parameters of {}</summary><pre>{}</pre></details>\n",
                        html_text(method.name), html_lines(method.settings));
  }
  return html_page("Edge scores", html + (set.holds_regions() ? "" : curves_section(results)) +
                                      image_sections(set, results));
}

}  // namespace aco_edges::cli
