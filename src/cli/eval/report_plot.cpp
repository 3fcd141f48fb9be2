#include "cli/eval/report_plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "cli/eval/html.hpp"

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

struct PlotAxis {
  struct Tick {
    double share;  // Of the axis's length.
    double value;
  };
  std::string name;
  std::vector<Tick> ticks{};
};

// With about ten round numbers.
PlotAxis linear_axis(const std::string& name, double low, double high) {
  PlotAxis axis{name};
  double step = std::pow(10, std::floor(std::log10(high - low)) - 1);
  for (const double factor : {2.0, 2.5, 2.0}) step *= (high - low) / step > 10.5 ? factor : 1;
  for (int tick = static_cast<int>(std::ceil(low / step)); tick * step <= high + step / 1000; ++tick)
    axis.ticks.push_back({(tick * step - low) / (high - low), tick * step});
  return axis;
}

// `low` and `high` are powers of ten, and at least 0.6 apart.
PlotAxis logarithmic_axis(const std::string& name, double low, double high) {
  PlotAxis axis{name};
  for (int power = static_cast<int>(std::floor(low)); power <= high; ++power) {
    for (const int digit : {1, 2, 5}) {
      const double share = (power + std::log10(digit) - low) / (high - low);
      if (share >= 0 && share <= 1 && (digit == 1 || high - low < 4))
        axis.ticks.push_back({share, digit * std::pow(10, power)});
    }
  }
  return axis;
}

std::string framed_plot(const PlotAxis& across, const PlotAxis& up, const std::string& content) {
  std::string svg =
      fmt::format(R"(<svg class="plot" viewBox="-60 -12 {0} {1}" font-size="12" role="img" )"
                  R"(aria-label="{2} over {3}"><rect width="{4}" height="{4}" fill="none" stroke="#555"/>)",
                  kSide + 104, kSide + 58, up.name, across.name, kSide);
  for (const auto& [share, value] : across.ticks) {
    svg += fmt::format(R"svg(<path d="M{0:g},{1}v4" stroke="#555"/>)svg"
                       R"(<text x="{0:g}" y="{1}" dy="17" text-anchor="middle">{2:g}</text>)",
                       plot_x(share), kSide, value);
  }
  for (const auto& [share, value] : up.ticks) {
    svg += fmt::format(R"svg(<path d="M0,{0:g}h-4" stroke="#555"/>)svg"
                       R"(<text x="-7" y="{0:g}" dy="4" text-anchor="end">{1:g}</text>)",
                       plot_y(share), value);
  }
  return svg + fmt::format(
                   R"svg(<g text-anchor="middle" font-size="14"><text x="{0}" y="{1}" dy="38">{2}</text>)svg"
                   R"svg(<text transform="rotate(-90)" x="-{0}" y="-46">{3}</text></g>{4}</svg>)svg",
                   kSide / 2, kSide, across.name, up.name, content);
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
  std::string svg;
  for (int tenths = 1; tenths <= 9; ++tenths) svg += equal_f_line(tenths / 10.0);
  for (std::size_t index = benchmarks.size(); index-- > 0;) svg += curve_line(*benchmarks[index], index);
  return framed_plot(linear_axis("Recall", 0, 1), linear_axis("Precision", 0, 1), svg);
}

std::string quality_time_plot(const std::vector<std::vector<TimedScore>>& lines,
                              const std::string& score_name) {
  const auto power_of = [](const TimedScore& point) {
    return std::log10(std::max(point.milliseconds, 1e-3));
  };
  double left = INFINITY, right = -left, bottom = left, top = right;
  for (const std::vector<TimedScore>& line : lines) {
    for (const TimedScore& point : line) {
      left = std::min(left, power_of(point) - 0.3);
      right = std::max(right, power_of(point) + 0.3);
      bottom = std::min(bottom, point.score - point.deviation);
      top = std::max(top, point.score + point.deviation);
    }
  }
  const double margin = std::max((top - bottom) / 12, 0.005);
  bottom -= margin;
  top += margin;
  std::string svg;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    std::string points, marks, labels;
    for (const TimedScore& point : lines[index]) {
      const double across = (power_of(point) - left) / (right - left);
      const double up = (point.score - bottom) / (top - bottom);
      const double bar = point.deviation / (top - bottom) * kSide;
      points += vertex(across, up);
      marks += fmt::format(
          R"(<path d="M{0:.1f},{2:.1f}v{3:.1f}"/><circle cx="{0:.1f}" cy="{1:.1f}" r="3" fill="#fff"/>)",
          plot_x(across), plot_y(up), plot_y(up) - bar, 2 * bar);
      labels += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" dx="6" dy="12" font-size="10">{}</text>)",
                            plot_x(across), plot_y(up), html_text(point.label));
    }
    svg += fmt::format(R"(<g {}><polyline points="{}"/><g stroke-dasharray="none">{}</g></g>{})",
                       stroke(index), points, marks, labels);
  }
  return framed_plot(logarithmic_axis("Milliseconds an image", left, right),
                     linear_axis(score_name, bottom, top), svg);
}

std::string line_sample(std::size_t index) {
  return fmt::format(R"(<svg width="32" height="10"><path d="M0,5h32" {}/></svg>)", stroke(index));
}

}  // namespace aco_edges::cli
