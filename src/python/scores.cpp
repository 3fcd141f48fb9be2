#include "python/scores.hpp"

#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <iterator>

#include "aco_edges/scores.hpp"
#include "eval/benchmark.hpp"
#include "eval/suppression.hpp"
#include "eval/truth.hpp"
#include "python/arrays.hpp"

namespace aco_edges::python {
namespace {

namespace nb = nanobind;

template <class Value>
using Packed = nb::ndarray<const Value, nb::ndim<2>, nb::c_contig, nb::device::cpu>;

template <class Value>
eval::Raster<Value> to_raster(const Packed<Value>& array) {
  return {static_cast<int>(array.shape(1)),
          static_cast<int>(array.shape(0)),
          {array.data(), array.data() + array.size()}};
}

std::vector<ImageView> map_views(const std::vector<Array>& maps) {
  std::vector<ImageView> views;
  views.reserve(maps.size());
  for (const Array& map : maps) views.push_back(view_of(map));
  return views;
}

std::vector<double> compare_labels(const Array& found, const std::vector<Array>& references) {
  const ImageView view = view_of(found);
  const std::vector<ImageView> views = map_views(references);
  const nb::gil_scoped_release unlocked;
  const RegionScores scores = compare_regions(view, views);
  return {scores.f1, scores.f1_70, scores.covering, scores.pri, scores.vi};
}

std::vector<double> compare_maps(const Array& found, const std::vector<Array>& references, double tolerance,
                                 Tolerance::Unit unit, bool thin) {
  const ImageView view = view_of(found);
  const std::vector<ImageView> views = map_views(references);
  const nb::gil_scoped_release unlocked;
  const Scores scores = compare(view, views, {{tolerance, unit}, thin});
  return {scores.precision, scores.recall, scores.f, scores.pratt, scores.hausdorff};
}

// Also returns what the references seem to hold, if they were taken for lines by default, and whether one has
// faint lines that were counted by default.
std::tuple<eval::Curve, eval::TruthAs, bool> score_image(const Packed<std::uint16_t>& map,
                                                         const std::vector<Packed<double>>& references,
                                                         const eval::Protocol& protocol,
                                                         std::optional<eval::TruthAs> kind, int nms_radius,
                                                         std::optional<double> level) {
  const nb::gil_scoped_release unlocked;
  std::vector<eval::EdgeMap> lines;
  bool is_graded = false;
  for (const Packed<double>& reference : references) {
    const eval::Raster<double> values = to_raster(reference);
    if (kind == eval::TruthAs::outlines && !level && !eval::has_blends(values)) {
      lines.push_back(eval::label_borders(values));
      continue;
    }
    const eval::Raster<float> ink{values.width, values.height, {values.values.begin(), values.values.end()}};
    eval::EdgeMap marked = eval::marked_pixels(ink, level.value_or(0.5));
    if (!level && kind != eval::TruthAs::outlines && eval::has_faint_lines(ink, marked)) {
      marked = eval::marked_pixels(ink, 0);
      is_graded = true;
    }
    lines.push_back(eval::lines_of(marked, kind.value_or(eval::TruthAs::lines)));
  }
  eval::GradedMap graded = to_raster(map);
  if (nms_radius > 0) graded = eval::suppress_non_maxima(graded, nms_radius);
  const eval::TruthAs likely = kind ? eval::TruthAs::lines : eval::likely_kind(lines.at(0));
  return {eval::score_curve(graded, lines, protocol), likely, is_graded};
}

using PointValues = std::array<double, 4>;

PointValues point_values(const eval::OperatingPoint& point) {
  return {point.threshold, point.recall, point.precision, point.f};
}

auto summarise(const std::vector<eval::Curve>& curves) {
  const eval::Benchmark benchmark = eval::summarise(curves);
  std::vector<PointValues> curve, images;
  std::ranges::transform(benchmark.curve, std::back_inserter(curve), point_values);
  std::ranges::transform(benchmark.images, std::back_inserter(images), point_values);
  return std::tuple{
      point_values(benchmark.ods), benchmark.ois.f(), benchmark.ap, benchmark.r50, curve, images};
}

}  // namespace

void define_scores(nb::module_& module) {
  nb::enum_<Tolerance::Unit>(module, "Unit")
      .value("diagonal", Tolerance::Unit::diagonal)
      .value("pixels", Tolerance::Unit::pixels);
  nb::enum_<eval::TruthAs>(module, "TruthAs")
      .value("lines", eval::TruthAs::lines)
      .value("outlines", eval::TruthAs::outlines)
      .value("centres", eval::TruthAs::centres);
  const nb::class_<eval::Counts> counts(module, "Counts");
  nb::class_<eval::Protocol>(module, "Protocol")
      .def("__init__",
           [](eval::Protocol* self, int thresholds, double tolerance, Tolerance::Unit unit, bool thin) {
             new (self) eval::Protocol{thresholds, {tolerance, unit}, thin};
           });
  module.def("compare", compare_maps);
  module.def("compare_regions", compare_labels);
  module.def("score_image", score_image, nb::arg("map"), nb::arg("references"), nb::arg("protocol"),
             nb::arg("kind").none(), nb::arg("nms_radius"), nb::arg("level").none());
  module.def("summarise", summarise);
  module.attr("DEFAULT_TOLERANCE") = Tolerance{}.value;
  module.attr("DEFAULT_THRESHOLDS") = eval::Protocol{}.thresholds;
}

}  // namespace aco_edges::python
