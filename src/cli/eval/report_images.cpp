#include "cli/eval/report_images.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <opencv2/imgproc.hpp>

#include "cli/diff_picture.hpp"
#include "cli/eval/html.hpp"
#include "cli/text.hpp"
#include "io/display.hpp"
#include "io/mat.hpp"

namespace aco_edges::cli {
namespace {

constexpr std::size_t kImagesPerGallery = 4;
constexpr int kLongestSide = 800;

// A method at the one threshold that is best for the whole set, which is what a user would get. Regions are
// at the method's own.
struct Column {
  const Evaluation* evaluation;
  int threshold;

  // The first ranks the images.
  [[nodiscard]] std::vector<std::pair<const char*, double>> scores(std::size_t image) const {
    if (evaluation->regions.empty()) {
      const eval::Counts& counts = evaluation->curves[image][threshold];
      return {{"F", counts.f()}, {"precision", counts.precision()}, {"recall", counts.recall()}};
    }
    const RegionScores scores = evaluation->regions[image].scores();
    return {{"F1", scores.f1}, {"covering", scores.covering}, {"PRI", scores.pri}, {"VI", scores.vi}};
  }
  [[nodiscard]] double f(std::size_t image) const { return scores(image).front().second; }
};

Column column_of(const Evaluation* evaluation) {
  const auto& curve = evaluation->benchmark.curve;
  return {evaluation,
          static_cast<int>(std::ranges::max_element(curve, {}, &eval::OperatingPoint::f) - curve.begin())};
}

std::string swatch(const Colour& colour, std::string_view label) {
  return fmt::format(R"svg(<span class="swatch" style="background:rgb({},{},{})"></span> {} )svg", colour[0],
                     colour[1], colour[2], label);
}

io::Image reduced_picture(const io::Image& image, int reduction) {
  const io::Image whole = io::to_display_rgb(image);
  io::Image picture(io::reduced_length(image.width(), reduction),
                    io::reduced_length(image.height(), reduction), 3);
  cv::Mat pixels = io::as_mat(picture.view());
  cv::resize(io::as_mat(whole.view()), pixels, pixels.size(), 0, 0, cv::INTER_AREA);
  return picture;
}

class ImageSections {
 public:
  ImageSections(const EvalSet& set, const EvalResults& results) : set_(set), order_(set.samples.size()) {
    std::ranges::transform(results.methods(), std::back_inserter(columns_), column_of);
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::stable_sort(order_, std::greater{}, [&](std::size_t image) {
      double sum = 0;
      for (std::size_t i = 0; i < results.entries.size(); ++i) sum += columns_[i].f(image);
      return sum;
    });
  }

  [[nodiscard]] std::string html() const {
    const auto best = static_cast<std::ptrdiff_t>(std::min(kImagesPerGallery, (order_.size() + 1) / 2));
    const auto worst = static_cast<std::ptrdiff_t>(std::min(kImagesPerGallery, order_.size() / 2));
    Progress progress("drawing", (best + worst) * columns_.size());
    std::string html = gallery("Best images", {order_.begin(), order_.begin() + best}, progress);
    html += gallery("Worst images", {order_.rbegin(), order_.rbegin() + worst}, progress);
    return html + "<h2>All images</h2>\n" +
           (columns_.size() == 1   ? ""
            : set_.holds_regions() ? "<p>F1.</p>\n"
                                   : "<p>F at each method's ODS threshold.</p>\n") +
           html_table(columns_.size() > 1 ? table_of_methods() : table_of_one());
  }

 private:
  [[nodiscard]] std::string figures(std::size_t image, Progress& progress) const {
    const Sample& sample = set_.samples[image];
    const SampleImages source = read_source(set_, sample);
    const int width = source.image.width(), height = source.image.height();
    const int reduction = io::reduction_to_fit(width, height, kLongestSide);
    std::string html;
    if (set_.sources == Sources::images) {
      html = html_figure(reduced_picture(source.image, reduction), sample.name(),
                         "<b>" + html_text(sample.name()) + "</b>");
    }
    for (const Column& column : columns_) {
      const Method& method = column.evaluation->method;
      const Maps maps = method.start(set_.device)(source);
      const eval::Outcome outcome = maps.regions
                                        ? eval::region_outcome(*maps.regions, sample.reference.regions)
                                        : eval::outcome_at(column.threshold, maps.graded.value(),
                                                           sample.reference.annotators, set_.protocol);
      std::vector<std::string> scores;
      for (const auto& [name, score] : column.scores(image))
        scores.push_back(fmt::format("{} {:.3f}", name, score));
      const std::string label = set_.sources == Sources::images ? method.name : sample.name();
      html += html_figure(draw_diff(outcome, width, height, nullptr, reduction), "Diff of " + sample.name(),
                          fmt::format("<b>{}</b>: {}", html_text(label), join(scores)));
      progress.advance();
    }
    return html;
  }

  [[nodiscard]] std::string gallery(std::string_view title, const std::vector<std::size_t>& images,
                                    Progress& progress) const {
    if (images.empty()) return "";
    std::string html = fmt::format("<h2>{}</h2>\n<p>{}: {}{}{}</p>\n<div class=\"row\">\n", title,
                                   set_.holds_regions() ? "Regions" : "At the ODS threshold",
                                   swatch(kMatchedColour, "matched"), swatch(kMissedColour, "missed"),
                                   swatch(kFalseColour, "false"));
    for (const std::size_t image : images) {
      if (image != images.front() && set_.sources == Sources::images)
        html += "</div><hr><div class=\"row\">\n";
      html += figures(image, progress);
    }
    return html + "</div>\n";
  }

  [[nodiscard]] Table table_of_one() const {
    Table table{{"file"}};
    for (const std::size_t image : order_) {
      auto scores = columns_[0].scores(image);
      if (!set_.holds_regions()) {
        const eval::OperatingPoint& own = columns_[0].evaluation->benchmark.images[image];
        scores.insert(scores.end(), {{"own best F", own.f}, {"at threshold", own.threshold}});
      }
      table.push_back({set_.samples[image].name()});
      for (const auto& [name, score] : scores) {
        if (image == order_.front()) table.front().emplace_back(name);
        table.back().push_back(fmt::format("{:.3f}", score));
      }
    }
    return table;
  }

  [[nodiscard]] Table table_of_methods() const {
    Table table{{"file"}};
    for (const Column& column : columns_) table.back().push_back(column.evaluation->method.name);
    for (const std::size_t image : order_) {
      table.push_back({set_.samples[image].name()});
      for (const Column& column : columns_) table.back().push_back(fmt::format("{:.3f}", column.f(image)));
    }
    return table;
  }

  const EvalSet& set_;
  std::vector<Column> columns_;
  std::vector<std::size_t> order_;  // Of the images, from the best.
};

}  // namespace

std::string image_sections(const EvalSet& set, const EvalResults& results) {
  return ImageSections(set, results).html();
}

}  // namespace aco_edges::cli
