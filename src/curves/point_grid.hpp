#pragma once

#include <limits>
#include <numeric>
#include <utility>

#include "curves/geometry.hpp"
#include "curves/paths.hpp"

namespace aco_edges {

// The points' indices, sorted into about as many square cells.
class PointGrid {
 public:
  // In pixels: ten times what files round away.
  static constexpr double kClearance = 1e-3;

  // Of at least one point.
  explicit PointGrid(std::span<const Paths::Point> points) {
    const auto [left, right] = std::ranges::minmax(points, {}, &Paths::Point::x);
    const auto [top, bottom] = std::ranges::minmax(points, {}, &Paths::Point::y);
    corner_ = {left.x, top.y};
    const Vector size{right.x - corner_.x, bottom.y - corner_.y};
    const auto count = static_cast<double>(points.size());
    side_ = std::max({std::sqrt(size.x * size.y / count), (size.x + size.y) / count, kClearance});
    columns_ = static_cast<std::size_t>(size.x / side_) + 1;
    rows_ = static_cast<std::size_t>(size.y / side_) + 1;

    const auto cell_of = [&](const Paths::Point& point) {
      return row_of(point.y) * columns_ + column_of(point.x);
    };
    starts_.resize(columns_ * rows_ + 1);
    for (const Paths::Point& point : points) ++starts_[cell_of(point)];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    indices_.resize(points.size());
    for (std::size_t index = 0; index < points.size(); ++index)
      indices_[--starts_[cell_of(points[index])]] = index;
  }

  // Asks about the points in the cells that come within kClearance of a convex polygon.
  template <class Predicate>
  bool any_near(std::span<const Vector> corners, const Predicate& predicate) {
    const auto [top, bottom] = std::ranges::minmax(corners, {}, &Vector::y);
    const std::size_t first_row = row_of(top.y - kClearance);
    reaches_.assign(row_of(bottom.y + kClearance) - first_row + 1, {});
    const Vector* before = &corners.back();
    for (const Vector& corner : corners) add_side(*std::exchange(before, &corner), corner, first_row);
    for (std::size_t row = 0; row < reaches_.size(); ++row) {
      const std::size_t* cells = &starts_[(first_row + row) * columns_];
      const std::size_t end = cells[column_of(reaches_[row].right + kClearance) + 1];
      for (std::size_t at = cells[column_of(reaches_[row].left - kClearance)]; at < end; ++at) {
        if (predicate(indices_[at])) return true;
      }
    }
    return false;
  }

  // Calls visit(index) for the points within `reach` along both axes, and for some more.
  template <class Visit>
  void for_each_near(const Vector& centre, double reach, const Visit& visit) const {
    const std::size_t left = column_of(centre.x - reach);
    const std::size_t right = column_of(centre.x + reach);
    for (std::size_t row = row_of(centre.y - reach), last = row_of(centre.y + reach); row <= last; ++row) {
      for (std::size_t at = starts_[row * columns_ + left]; at < starts_[row * columns_ + right + 1]; ++at)
        visit(indices_[at]);
    }
  }

  [[nodiscard]] double side() const { return side_; }

 private:
  struct Reach {
    double left = std::numeric_limits<double>::infinity();
    double right = -std::numeric_limits<double>::infinity();
  };

  [[nodiscard]] std::size_t cell_along(double offset, std::size_t count) const {
    return static_cast<std::size_t>(std::clamp(offset / side_, 0.0, static_cast<double>(count - 1)));
  }
  [[nodiscard]] std::size_t column_of(double x) const { return cell_along(x - corner_.x, columns_); }
  [[nodiscard]] std::size_t row_of(double y) const { return cell_along(y - corner_.y, rows_); }

  void add_side(Vector from, Vector to, std::size_t first_row) {
    if (from.y > to.y) std::swap(from, to);
    const auto x_at = [&](double y) {
      if (y <= from.y) return from.x;
      return y >= to.y ? to.x : from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
    };
    const std::size_t last_row = row_of(to.y + kClearance);
    for (std::size_t row = row_of(from.y - kClearance); row <= last_row; ++row) {
      const double top = corner_.y + static_cast<double>(row) * side_;
      Reach& reach = reaches_[row - first_row];
      for (const double x : {x_at(top - kClearance), x_at(top + side_ + kClearance)})
        reach = {std::min(reach.left, x), std::max(reach.right, x)};
    }
  }

  Vector corner_;
  double side_;
  std::size_t columns_;
  std::size_t rows_;
  std::vector<std::size_t> starts_;  // Of each cell in indices_.
  std::vector<std::size_t> indices_;
  std::vector<Reach> reaches_;  // Of the polygon, in each of its rows.
};

}  // namespace aco_edges
