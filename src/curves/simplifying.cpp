// A chord may replace a stretch only if the stretch's convex hull holds no other point, kept or not. Then
// whatever crossed the chord would cross the stretch too. So the paths need no order, and no repair
// afterwards.
#include "curves/simplifying.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "aco_edges/contours.hpp"
#include "curves/point_grid.hpp"

namespace aco_edges {
namespace {

double off_chord(const Paths::Point& point, const Paths::Point& from, const Paths::Point& to) {
  return distance_squared(position(point), position(from), position(to));
}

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
      const double distance = off_chord(points_[index], points_[first], points_[last]);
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
             off_chord(point, points_[first], points_[last]) < PointGrid::kClearance * PointGrid::kClearance;
    });
  }

  std::span<const Paths::Point> points_;
  double tolerance_;
  PointGrid grid_;
  Hull hull_;
  std::set<std::pair<Paths::Point, Paths::Point>> chords_;
  std::vector<Stretch> open_;
  std::vector<bool> kept_;
};

}  // namespace

bool simplifies(double tolerance) {
  check_tolerance("simplify", tolerance);
  return tolerance > 0;
}

std::vector<bool> points_to_keep(const Paths& paths, double tolerance) {
  return paths.points.empty() ? std::vector<bool>() : Simplifier(paths, tolerance).kept();
}

void simplify(std::span<Contour> contours, double pixels) {
  if (!simplifies(pixels)) return;
  const Paths paths = paths_of(contours);
  const std::vector<bool> kept = points_to_keep(paths, pixels);
  for (std::size_t number = 0; number < contours.size(); ++number) {
    std::size_t index = number == 0 ? 0 : paths.ends[number - 1];
    for (const Contour::Point& point : std::exchange(contours[number].points, {})) {
      if (kept[index++]) contours[number].points.push_back(point);
    }
  }
}

}  // namespace aco_edges
