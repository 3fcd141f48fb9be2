#include "cli/eval/report_plot.hpp"

#include <fmt/format.h>

#include <array>

namespace aco_edges::cli {
namespace {

constexpr double kSide = 400;

double plot_x(double recall) { return recall * kSide; }
double plot_y(double precision) { return (1 - precision) * kSide; }

std::string vertex(double recall, double precision) {
  return fmt::format("{:.1f},{:.1f} ", plot_x(recall), plot_y(precision));
}

// Okabe and Ito's colours, and dashes so that print keeps them apart. No pair recurs among 28 lines.
std::string stroke(std::size_t index) {
  constexpr std::array kColours{"#d55e00", "#0072b2", "#000000", "#009e73", "#cc79a7", "#56b4e9", "#e69f00"};
  constexpr std::array kDashes{"none", "8 3", "2 3", "8 3 2 3"};
  return fmt::format(R"(fill="none" stroke="{}" stroke-dasharray="{}" stroke-width="2")",
                     kColours[index % kColours.size()], kDashes[index % kDashes.size()]);
}

std::string axes() {
  std::string svg = fmt::format(R"(<rect width="{0}" height="{0}" fill="none" stroke="#555"/>)", kSide);
  for (int tenths = 0; tenths <= 10; ++tenths) {
    const double value = tenths / 10.0;
    svg += fmt::format(R"svg(<path d="M{0:g},{2}v4M0,{1:g}h-4" stroke="#555"/>)svg"
                       R"(<text x="{0:g}" y="{2}" dy="17" text-anchor="middle">{3}</text>)"
                       R"(<text x="-7" y="{1:g}" dy="4" text-anchor="end">{3}</text>)",
                       plot_x(value), plot_y(value), kSide, value);
  }
  return svg +
         fmt::format(
             R"svg(<g text-anchor="middle" font-size="14"><text x="{0}" y="{1}" dy="38">Recall</text>)svg"
             R"svg(<text transform="rotate(-90)" x="-{0}" y="-36">Precision</text></g>)svg",
             kSide / 2, kSide);
}

std::string equal_f_line(double f) {
  constexpr int kSegments = 60;
  const double end = f / (2 - f);  // Of either measure, where the other is 1.
  std::string points;
  for (int i = 0; i <= kSegments; ++i) {
    const double along = static_cast<double>(i) / kSegments;
    const double recall = end + (1 - end) * along * along;
    points += vertex(recall, f * recall / (2 * recall - f));
  }
  return fmt::format(R"(<polyline points="{}" fill="none" stroke="#d5d5d5"/>)"
                     R"(<text x="{}" y="{:.1f}" dx="5" dy="4" fill="#777">F {}</text>)",
                     points, kSide, plot_y(end), f);
}

std::string curve_line(const eval::Benchmark& benchmark, std::size_t index) {
  std::string points;
  for (const eval::OperatingPoint& point : benchmark.curve) {
    if (point.recall > 0) points += vertex(point.recall, point.precision);
  }
  return fmt::format(R"(<g {}><polyline points="{}"/><circle cx="{:.1f}" cy="{:.1f}" r="4" fill="#fff" )"
                     R"(stroke-dasharray="none"/></g>)",
                     stroke(index), points, plot_x(benchmark.ods.recall), plot_y(benchmark.ods.precision));
}

}  // namespace

std::string precision_recall_plot(std::span<const eval::Benchmark* const> benchmarks) {
  std::string svg = fmt::format(R"(<svg class="plot" viewBox="-52 -12 {} {}" font-size="12" role="img" )"
                                R"(aria-label="Precision over recall">)",
                                kSide + 96, kSide + 58);
  for (int tenths = 1; tenths <= 9; ++tenths) svg += equal_f_line(tenths / 10.0);
  svg += axes();
  for (std::size_t index = benchmarks.size(); index-- > 0;) svg += curve_line(*benchmarks[index], index);
  return svg + "</svg>";
}

std::string line_sample(std::size_t index) {
  return fmt::format(R"(<svg width="32" height="10"><path d="M0,5h32" {}/></svg>)", stroke(index));
}

}  // namespace aco_edges::cli
