#include "cli/eval/report.hpp"

#include <fmt/format.h>

#include <sstream>

#include "cli/eval/html.hpp"
#include "cli/eval/output.hpp"
#include "cli/eval/report_images.hpp"
#include "cli/eval/report_plot.hpp"

namespace aco_edges::cli {
namespace {

constexpr std::string_view kPageStart = R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
<title>Edge scores</title><style>
body{font:15px/1.5 system-ui,sans-serif;color:#222;background:#fff;max-width:1520px;margin:2em auto;padding:0 1em}
table{border-collapse:collapse;font-variant-numeric:tabular-nums}
th,td{padding:.25em .8em;text-align:right;border-bottom:1px solid #ddd}
th:first-child,td:first-child{text-align:left;white-space:pre;padding-left:0}
.row{display:flex;flex-wrap:wrap;gap:1em;align-items:flex-start}
.wide{overflow-x:auto}
hr{border:0;border-top:1px solid #ddd;margin:1.5em 0}
.plot{width:640px;max-width:100%}
figure{margin:0;max-width:100%}
img{max-width:100%;border:1px solid #ddd;box-sizing:border-box}
figcaption{overflow-wrap:anywhere;width:0;min-width:max(100%,14em)}
.swatch{display:inline-block;width:1.6em;height:.3em;vertical-align:middle;margin-left:.6em}
</style></head><body><h1>Edge scores</h1>
)";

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
  std::string html = std::string(kPageStart) + html_table(score_table(results)) + "<p>";
  for (const std::string& line : settings_lines(set, results)) html += html_text(line) + "<br>\n";
  html += fmt::format("Scored by aco-edges {}.</p>\n", version());
  for (const EvalResults::Entry& entry : results.entries) {
    const Method& method = entry.main.method;
    if (method.settings.empty()) continue;
    html += fmt::format("<details><summary>Parameters of {}</summary><pre>{}</pre></details>\n",
                        html_text(method.name), html_lines(method.settings));
  }
  return html + (set.holds_regions() ? "" : curves_section(results)) + image_sections(set, results) +
         "</body></html>\n";
}

}  // namespace aco_edges::cli
