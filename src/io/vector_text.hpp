// What the SVG, GeoJSON and CSV of contours and of regions have in common.
#pragma once

#include <fmt/format.h>

#include <iterator>
#include <string>

#include "io/write_vectors.hpp"

namespace aco_edges::io {

inline constexpr std::string_view kContourCsvStart = "contour,x,y,strength,closed,";
inline constexpr std::string_view kRegionCsvStart = "region,x,y,area,perimeter,diameter,";

class VectorText {
 public:
  explicit VectorText(const VectorOptions& options);

  template <class... Values>
  void add(fmt::format_string<Values...> format, Values&&... values) {
    fmt::format_to(std::back_inserter(text_), format, std::forward<Values>(values)...);
  }

  // In the whole file, from 0.
  [[nodiscard]] std::size_t number(std::size_t index) const { return options_.part.shapes_before + index; }

  // Follows whatever comes before the first shape.
  void end_head() {
    if (!options_.part.opens) text_.clear();
  }

  // Up to the first shape, which lies in a group with these attributes.
  void begin_svg(std::string_view group_attributes);
  [[nodiscard]] std::string end_svg() && {
    return std::move(text_) + (options_.part.closes ? "</g>\n</svg>\n" : "");
  }

  // For a path's data. These stay in pixels, and the SVG's size gives them theirs.
  template <class Point>
  void add_subpath(const std::vector<Point>& points, bool closed) {
    if (!options_.curves.empty()) return add_curve(options_.curves[subpaths_++], closed);
    for (std::size_t i = 0; i < points.size(); ++i)
      add_pair(i == 0 ? "M" : (i == 1 ? " L" : " "), {points[i].x, points[i].y});
    if (closed) text_ += " Z";
  }

  void begin_geojson();
  void begin_feature(std::size_t index) {
    add(R"({}{{"type":"Feature","properties":{{)", number(index) == 0 ? "\n" : ",\n");
  }
  [[nodiscard]] std::string end_geojson() && {
    return std::move(text_) + (options_.part.closes ? "\n]}\n" : "");
  }

  // A JSON list of add_item(point). GeoJSON closes a line by repeating its first point.
  template <class Points, class AddItem>
  void add_list(const Points& points, bool closed, const AddItem& add_item) {
    text_ += '[';
    for (std::size_t i = 0; i < points.size() + (closed ? 1 : 0); ++i) {
      if (i > 0) text_ += ',';
      add_item(i % points.size());
    }
    text_ += ']';
  }
  void add_position(double x, double y);

  [[nodiscard]] std::string end_csv() && { return std::move(text_); }

  // To a ten-thousandth of a pixel or finer: far finer than anything is placed, and short in print.
  [[nodiscard]] int place_decimals() const { return place_decimals_; }
  [[nodiscard]] int length_decimals() const { return length_decimals_; }
  [[nodiscard]] int area_decimals() const { return area_decimals_; }
  static double rounded(double value, int decimals);

 private:
  static constexpr int kPixelDecimals = 4;

  void add_pair(std::string_view before, const Units::Vector& place);
  void add_curve(const Curve& curve, bool closed);

  const VectorOptions& options_;
  Units::Vector pixel_;  // Its sides, in the unit of length.
  int place_decimals_;
  int length_decimals_;
  int area_decimals_;
  std::size_t subpaths_ = 0;
  std::string text_;
};

}  // namespace aco_edges::io
