// A chord may replace a stretch only if the stretch's convex hull holds no other point, kept or not. Then
// whatever crossed the chord would cross the stretch too. So the paths need no order, and no repair
// afterwards.
#include "contours/simplifying.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <set>
#include <utility>

#include "aco_edges/contours.hpp"
#include "aco_edges/errors.hpp"
#include "contours/geometry.hpp"

namespace aco_edges {
namespace {

using geometry::position;
using geometry::Vector;

// A chord keeps this many pixels from other points, which is ten times what files round away.
constexpr double kClearance = 1e-3;

double distance_squared(const Paths::Point& point, const Paths::Point& from, const Paths::Point& to) {
  const double right = double{to.x} - from.x;
  const double down = double{to.y} - from.y;
  const double x = double{point.x} - from.x;
  const double y = double{point.y} - from.y;
  const double length_squared = right * right + down * down;
  const double share = length_squared > 0 ? std::clamp((x * right + y * down) / length_squared, 0.0, 1.0) : 0;
  return (x - share * right) * (x - share * right) + (y - share * down) * (y - share * down);
}

// The points' indices, sorted into about as many square cells.
class PointGrid {
 public:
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

class Simplifier {
 public:
  Simplifier(const Paths& paths, double tolerance)
      : points_(paths.points), tolerance_(tolerance), grid_(points_), kept_(points_.size()) {
    // A path that is a chord already has no other choice, so it goes first.
    for (const bool chords : {true, false}) {
      std::size_t first = 0;
      for (const std::size_t end : paths.ends) {
        if (end > first && (end - first == 2) == chords) simplify_path(first, end - 1);
        first = end;
      }
    }
  }

  std::vector<bool> kept() && { return std::move(kept_); }

 private:
  struct Stretch {
    std::size_t first;
    std::size_t last;
    int depth;
  };

  void simplify_path(std::size_t start, std::size_t end) {
    // A zigzag or a spiral would be split one turn at a time, in quadratic time. Past this depth stretches
    // are halved.
    constexpr int kMostDepth = 32;
    kept_[start] = kept_[end] = true;
    int corners_needed = points_[start] == points_[end] ? 2 : 0;
    for (open_.assign(1, {start, end, 0}); !open_.empty();) {
      const auto [first, last, depth] = open_.back();
      open_.pop_back();
      const auto [farthest, most] = farthest_between(first, last);
      const bool fits = farthest == first ||
                        (most <= tolerance_ * tolerance_ && corners_needed <= 0 && !is_blocked(first, last));
      // Two paths with the same ends must not both become the chord between them.
      const bool is_taken =
          fits && depth == 0 && !chords_.insert(std::minmax(points_[first], points_[last])).second;
      if (farthest == first || (fits && !is_taken)) continue;
      const std::size_t split = depth < kMostDepth ? farthest : (first + last) / 2;
      kept_[split] = true;
      --corners_needed;
      open_.push_back({split, last, depth + 1});
      open_.push_back({first, split, depth + 1});
    }
  }

  // With its squared distance from the chord; `first` if there is none.
  [[nodiscard]] std::pair<std::size_t, double> farthest_between(std::size_t first, std::size_t last) const {
    std::pair farthest{first, -1.0};
    for (std::size_t index = first + 1; index < last; ++index) {
      const double distance = distance_squared(points_[index], points_[first], points_[last]);
      if (distance > farthest.second) farthest = {index, distance};
    }
    return farthest;
  }

  bool is_blocked(std::size_t first, std::size_t last) {
    hull_.wrap(points_.subspan(first, last - first + 1), position<Paths::Point>);
    return grid_.any_near(hull_.corners(), [&](std::size_t index) {
      if (index >= first && index <= last) return false;
      const Paths::Point& point = points_[index];
      if (point == points_[first] || point == points_[last]) return false;
      return hull_.holds(position(point)) ||
             distance_squared(point, points_[first], points_[last]) < kClearance * kClearance;
    });
  }

  std::span<const Paths::Point> points_;
  double tolerance_;
  PointGrid grid_;
  geometry::Hull hull_;
  std::set<std::pair<Paths::Point, Paths::Point>> chords_;
  std::vector<Stretch> open_;
  std::vector<bool> kept_;
};

}  // namespace

bool simplifies(double tolerance) {
  if (!std::isfinite(tolerance) || tolerance < 0)
    throw ParameterError("simplify", "must be 0 or more pixels");
  return tolerance > 0;
}

std::vector<bool> points_to_keep(const Paths& paths, double tolerance) {
  return paths.points.empty() ? std::vector<bool>() : Simplifier(paths, tolerance).kept();
}

void simplify(std::span<Contour> contours, double pixels) {
  if (!simplifies(pixels)) return;
  Paths paths;
  for (const Contour& contour : contours) {
    for (const Contour::Point& point : contour.points) paths.points.push_back({point.x, point.y});
    if (contour.closed && !contour.points.empty())
      paths.points.push_back({contour.points.front().x, contour.points.front().y});
    paths.ends.push_back(paths.points.size());
  }
  const std::vector<bool> kept = points_to_keep(paths, pixels);
  for (std::size_t number = 0; number < contours.size(); ++number) {
    std::size_t index = number == 0 ? 0 : paths.ends[number - 1];
    for (const Contour::Point& point : std::exchange(contours[number].points, {})) {
      if (kept[index++]) contours[number].points.push_back(point);
    }
  }
}

}  // namespace aco_edges
