// A path is cut at its corners. Between them each piece is the longest that fits, by least squares along
// given tangents as in Schneider's method (Graphics Gems, 1990). Neighbours share a tangent, so they join
// smoothly.
#include "curves/beziers.hpp"

#include <optional>

#include "curves/point_grid.hpp"
#include "curves/rays.hpp"

namespace aco_edges {
namespace {

// A point of a path, with its own tolerance.
struct Station {
  Vector at;
  double way;  // From the path's start.
  double slack;
};

Vector velocity_on(const Bezier& curve, double t) {
  const double s = 1 - t;
  return 3 * s * s * (curve[1] - curve[0]) + 6 * s * t * (curve[2] - curve[1]) +
         3 * t * t * (curve[3] - curve[2]);
}

bool is_straight(std::span<const Station> stretch) {
  return std::ranges::all_of(stretch, [&](const Station& one) {
    return distance_squared(one.at, stretch.front().at, stretch.back().at) <= one.slack * one.slack;
  });
}

// Whether it stays near each station at its time, and near the path between them.
bool follows(const Bezier& curve, std::span<const Station> stretch, std::span<const double> times) {
  for (std::size_t index = 1; index < stretch.size(); ++index) {
    const Station &before = stretch[index - 1], &here = stretch[index];
    const double slack = std::min(before.slack, here.slack);
    if (norm(place_on(curve, times[index]) - here.at) > here.slack) return false;
    for (const double share : {0.25, 0.5, 0.75}) {
      const Vector between = place_on(curve, times[index - 1] + share * (times[index] - times[index - 1]));
      if (distance_squared(between, before.at, here.at) > slack * slack) return false;
    }
  }
  // Only handles that cross make a loop.
  return turn(curve[0], curve[1], curve[2]) * turn(curve[0], curve[1], curve[3]) >= 0 ||
         turn(curve[3], curve[2], curve[0]) * turn(curve[3], curve[2], curve[1]) >= 0;
}

// `out` and `in` are the tangents at its ends. The handles' lengths and the stations' times are found
// together: only the distance across the curve counts.
std::optional<Bezier> fit_cubic(std::span<const Station> stretch, const Vector& out, const Vector& in) {
  constexpr int kPasses = 6;
  const Vector start = stretch.front().at, end = stretch.back().at;
  const double length = stretch.back().way - stretch.front().way;
  std::vector<double> times(stretch.size());
  std::ranges::transform(stretch, times.begin(),
                         [&](const Station& one) { return (one.way - stretch.front().way) / length; });
  Vector handles{length / 3, length / 3};
  Bezier curve{start, start + handles.x * out, end - handles.y * in, end};
  for (int pass = 0; pass < kPasses; ++pass) {
    const double damping = 1e-5 * static_cast<double>(stretch.size());
    double aa = damping, ab = 0, bb = damping;
    Vector pull;
    for (std::size_t index = 1; index + 1 < stretch.size(); ++index) {
      const double t = times[index], s = 1 - t;
      const Vector normal = aside(unit(velocity_on(curve, t)));
      const Vector effect{3 * s * s * t * dot(out, normal), -3 * s * t * t * dot(in, normal)};
      aa += effect.x * effect.x, ab += effect.x * effect.y, bb += effect.y * effect.y;
      pull = pull + dot(stretch[index].at - place_on(curve, t), normal) * effect;
    }
    handles =
        handles + 1 / (aa * bb - ab * ab) * Vector{bb * pull.x - ab * pull.y, aa * pull.y - ab * pull.x};
    handles = {std::clamp(handles.x, 0.08 * length, 0.7 * length),
               std::clamp(handles.y, 0.08 * length, 0.7 * length)};
    curve = {start, start + handles.x * out, end - handles.y * in, end};
    for (std::size_t index = 1; index + 1 < stretch.size(); ++index) {
      const Vector velocity = velocity_on(curve, times[index]);
      const double step = dot(stretch[index].at - place_on(curve, times[index]), velocity) /
                          (dot(velocity, velocity) + 1e-12);
      times[index] = std::clamp(times[index] + step, times[index - 1], 1.0);
    }
    if (follows(curve, stretch, times)) return curve;
  }
  return std::nullopt;
}

class PathFitter {
 public:
  PathFitter(std::span<const Station> stations, double tolerance)
      : stations_(stations),
        last_(static_cast<int>(stations.size()) - 1),
        tolerance_(tolerance),
        is_ring_(last_ > 2 && norm(stations.front().at - stations.back().at) == 0) {}

  Curve run() && {
    std::vector<int> cuts{0};
    for (int index = 1; index < last_; ++index) {
      if (is_corner(index)) cuts.push_back(index);
    }
    cuts.push_back(last_);
    const bool is_seam_smooth = is_ring_ && !is_corner(0);
    const Vector seam = tangent_at(0, cuts.end()[-2] - last_, cuts[1]);
    for (std::size_t cut = 1; cut < cuts.size(); ++cut) {
      const int first = cuts[cut - 1], last = cuts[cut];
      const bool starts_at_seam = is_seam_smooth && first == 0,
                 ends_at_seam = is_seam_smooth && last == last_;
      if (!starts_at_seam && !ends_at_seam && is_straight(stretch(first, last))) {
        add_line(first, last);
      } else {
        add_smooth(first, last, starts_at_seam ? seam : tangent_at(first, first, last),
                   ends_at_seam ? seam : tangent_at(last, first, last));
      }
    }
    return std::move(curve_);
  }

 private:
  [[nodiscard]] std::span<const Station> stretch(int first, int last) const {
    return stations_.subspan(first, last - first + 1);
  }

  // It goes round a ring, and stops at an open path's ends.
  [[nodiscard]] Vector at(int index) const {
    return stations_[is_ring_ ? (index % last_ + last_) % last_ : std::clamp(index, 0, last_)].at;
  }

  // The turn is gathered at one point, and large beside the tolerance.
  [[nodiscard]] bool is_corner(int index) const {
    const auto bend = [&](int where, int reach) {
      return std::abs(angle_between(at(where) - at(where - reach), at(where + reach) - at(where)));
    };
    const double own = bend(index, 1);
    if (own < 0.35 || own <= bend(index - 1, 1) || own < bend(index + 1, 1)) return false;
    const double shorter = std::min(norm(at(index) - at(index - 3)), norm(at(index + 3) - at(index)));
    const double wide = bend(index, 3);
    const bool is_gathered = own > 2 * (bend(index - 1, 1) + bend(index + 1, 1));
    return is_gathered ? wide > 0.35 : wide > 1.2 && own > 0.7 && shorter > tolerance_;
  }

  // Of a parabola through as many points from `first` to `last` as lie on one.
  [[nodiscard]] Vector tangent_at(int index, int first, int last) const {
    constexpr int kMostReach = 32;
    Vector tangent = unit(at(std::min(index + 1, last)) - at(std::max(index - 1, first)));
    std::vector<Contour::Point> points;
    for (int reach = 2; reach <= kMostReach; reach *= 2) {
      const int before = std::min(reach, index - first), after = std::min(reach, last - index);
      // Even on both sides, unless it is an end's.
      const int back = after == 0 ? before : std::min(before, after),
                ahead = before == 0 ? after : std::min(before, after);
      points.clear();
      for (int step = ahead; step >= -back; --step)
        points.push_back(moved_to({}, at(index + step) - at(index)));
      const Ray ray = fit_ray({points, 0, 1}, 0, back + ahead);
      const double sweep = std::abs(ray.bend) * norm(ray.at - position(points.back()));
      if (reach > 2 && (ray.scatter > tolerance_ / 4 || sweep > 0.6)) break;
      tangent = ray.moved(ray.length_to({})).way;
      if (std::max(back, ahead) < reach) break;
    }
    return tangent;
  }

  void add_line(int first, int last) { curve_.push_back({at(first), at(first), at(last), at(last)}); }

  void add_smooth(int first, int last, Vector out, const Vector& last_tangent) {
    for (int start = first; start < last;) {
      int reached = start;
      Bezier best{};
      Vector best_in;
      const auto reaches = [&](int end) {
        const Vector in = end == last ? last_tangent : tangent_at(end, first, last);
        const std::optional<Bezier> curve = fit_cubic(stretch(start, end), out, in);
        if (curve) std::tie(reached, best, best_in) = std::tuple(end, *curve, in);
        return curve.has_value();
      };
      // A poor tangent can fail an end that a farther one passes, so a search ends only after a few failures.
      constexpr int kFailures = 3;
      int step = 4;
      for (int failures = 0, end = start; end < last && failures < kFailures; step += step / 3) {
        end = std::min(start + step, last);
        failures = reaches(end) ? 0 : failures + 1;
      }
      for (step = std::max((reached - start) / 6, 2); step > 0; step /= 2) {
        if (reached + step < last) reaches(reached + step);
      }
      if (reached == start) reaches(start + 1);
      if (reached == start) {
        add_line(start, start + 1);
        out = tangent_at(++start, first, last);
      } else {
        curve_.push_back(best);
        std::tie(start, out) = std::pair(reached, best_in);
      }
    }
  }

  std::span<const Station> stations_;
  int last_;
  double tolerance_;
  bool is_ring_;
  Curve curve_;
};

// Each station's slack is under half of the way to any stretch that is not just its own path going on.
std::vector<Station> stations_of(const Paths& paths, double tolerance, bool apart) {
  std::vector<Station> stations;
  std::vector<std::size_t> owners;
  for (std::size_t path = 0; path < paths.ends.size(); ++path) {
    for (const std::size_t first = stations.size(); stations.size() < paths.ends[path];) {
      const Vector at = position(paths.points[stations.size()]);
      stations.push_back({at,
                          stations.size() == first ? 0 : stations.back().way + norm(at - stations.back().at),
                          tolerance});
      owners.push_back(path);
    }
  }
  const PointGrid grid(paths.points);
  for (std::size_t index = 0; index + 1 < stations.size(); ++index) {
    if (owners[index] != owners[index + 1]) continue;
    Station &from = stations[index], &to = stations[index + 1];
    const std::size_t path = owners[index];
    const Station &start = stations[path == 0 ? 0 : paths.ends[path - 1]],
                  &end = stations[paths.ends[path] - 1];
    const double round = norm(start.at - end.at) == 0 ? end.way : std::numeric_limits<double>::infinity();
    grid.for_each_near(0.5 * (from.at + to.at), (to.way - from.way) / 2 + 2.5 * tolerance,
                       [&](std::size_t other) {
                         Station& near = stations[other];
                         const bool is_own = owners[other] == path;
                         if (!is_own && !apart) return;
                         const double distance = std::sqrt(distance_squared(near.at, from.at, to.at));
                         const double along = std::max(from.way - near.way, near.way - to.way);
                         const double round_about = round - (along + to.way - from.way);
                         if (is_own ? std::min(along, round_about) <= 1.5 * distance + 1e-9 : distance == 0)
                           return;
                         for (Station* one : {&from, &to, &near})
                           one->slack = std::min(one->slack, std::max(0.4 * distance, PointGrid::kClearance));
                       });
  }
  return stations;
}

}  // namespace

std::vector<Curve> fit_paths(const Paths& paths, double tolerance, bool apart) {
  check_tolerance("curves", tolerance);
  // Beyond this the search for near stretches would take long, and few pieces would be saved.
  constexpr double kMostTolerance = 8;
  tolerance = std::min(tolerance, kMostTolerance);
  if (paths.points.empty()) return std::vector<Curve>(paths.ends.size());
  const std::vector<Station> stations = stations_of(paths, tolerance, apart);
  std::vector<Curve> curves;
  std::size_t first = 0;
  for (const std::size_t end : paths.ends) {
    // Points that coincide have no direction between them.
    std::vector<Station> own;
    for (; first < end; ++first) {
      if (own.empty() || stations[first].way > own.back().way) own.push_back(stations[first]);
    }
    if (own.size() == 1) own.push_back(own.front());
    curves.push_back(own.empty() ? Curve() : PathFitter(own, tolerance).run());
  }
  return curves;
}

std::vector<Curve> fit_curves(std::span<const Contour> contours, double pixels) {
  return fit_paths(paths_of(contours), pixels, false);
}

}  // namespace aco_edges
