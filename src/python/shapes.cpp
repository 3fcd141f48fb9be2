#include "python/shapes.hpp"

#include <nanobind/stl/array.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <algorithm>

#include "core/line_width.hpp"
#include "core/region_table.hpp"
#include "python/arrays.hpp"

namespace aco_edges::python {

namespace nb = nanobind;

namespace {

nb::object pack(const Curve& curve, const Units& units) {
  std::vector<double> rows;
  for (const Bezier& piece : curve) {
    for (const Units::Vector& point : piece) {
      const Units::Vector place = units.place(point.x, point.y);
      rows.insert(rows.end(), {place.x, place.y});
    }
  }
  return nb::cast(to_numpy(std::move(rows), 8));
}

}  // namespace

nb::list pack_curves(std::span<const Region> regions, const Units& units, double tolerance) {
  nb::list all;
  for (const std::vector<Curve>& rings : fit_curves(regions, tolerance)) {
    nb::list own;
    for (const Curve& ring : rings) own.append(pack(ring, units));
    all.append(own);
  }
  return all;
}

nb::tuple pack(std::span<const Contour> contours, const std::optional<Units>& units,
               std::optional<double> curves) {
  const std::vector<Curve> fitted = curves ? fit_curves(contours, *curves) : std::vector<Curve>();
  std::vector<float> in_pixels;
  std::vector<double> in_units;
  nb::list facts;
  for (const Contour& contour : contours) {
    for (std::size_t i = 0; i < contour.points.size(); ++i) {
      const Contour::Point& point = contour.points[i];
      if (units) {
        const Units::Vector place = units->place(point.x, point.y);
        in_units.insert(in_units.end(), {place.x, place.y, point.strength, width_in(*units, contour, i)});
      } else {
        in_pixels.insert(in_pixels.end(), {point.x, point.y, point.strength, point.width});
      }
    }
    facts.append(nb::make_tuple(contour.points.size(), contour.closed, contour.length, contour.area,
                                contour.from, contour.to,
                                curves ? pack(fitted[facts.size()], units.value_or(Units())) : nb::none()));
  }
  return nb::make_tuple(units ? to_numpy(std::move(in_units), 4) : to_numpy(std::move(in_pixels), 4), facts);
}

nb::tuple pack(std::span<const Region> regions, const Units& units) {
  std::vector<double> rows;
  std::vector<std::size_t> counts;
  const auto add = [&](const Region::Ring& ring) {
    for (const Region::Point& point : ring) {
      const Units::Vector place = units.place(point.x, point.y);
      rows.insert(rows.end(), {place.x, place.y});
    }
    counts.push_back(ring.size());
  };
  for (const Region& region : regions) {
    add(region.outline);
    std::ranges::for_each(region.holes, add);
  }
  nb::dict table;
  const auto add_column = [&](const char* name, auto zero, const auto& value_of) {
    std::vector<decltype(zero)> values;
    for (const Region& region : regions) values.push_back(static_cast<decltype(zero)>(value_of(region)));
    table[name] = to_numpy(std::move(values), 1);
  };
  for (const RegionColumn& column : kRegionColumns) {
    if (column.kind == RegionColumn::Kind::count) {
      add_column(column.name, std::int64_t{}, column.of);
    } else {
      add_column(column.name, double{}, column.of);
    }
  }
  add_column("confidence", double{}, [](const Region& region) { return region.confidence; });
  return nb::make_tuple(to_numpy(std::move(rows), 2), counts, table);
}

void define_units(nb::module_& module) {
  using Pair = std::array<double, 2>;
  nb::class_<Units>(module, "Units")
      .def("__init__",
           [](Units* self, Pair origin, Pair right, Pair down, const std::string& name, bool in_degrees) {
             new (self)
                 Units{{origin[0], origin[1]}, {right[0], right[1]}, {down[0], down[1]}, name, in_degrees};
           })
      .def_ro("name", &Units::name);
  module.def("pixel_size", pixel_size);
}

}  // namespace aco_edges::python
