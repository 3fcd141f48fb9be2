#include "curves/rays.hpp"
#include "curves/refining.hpp"

namespace aco_edges {
namespace {

constexpr int kTurnReach = 3;  // In points.

struct Corner {
  int skip;  // From the turn to each side's first good point.
  std::array<Ray, 2> sides;
  Vector tip;
};

// Whether the image is filled up to the tip, as it is not at a rounded corner.
bool has_tip(const Corner& corner, double width, const Scene& scene) {
  const Vector one = corner.sides[0].moved(corner.sides[0].length_to(corner.tip)).way;
  const Vector other = corner.sides[1].moved(corner.sides[1].length_to(corner.tip)).way;
  const double cosine = dot(one, other);
  // Between 11 and 155 degrees.
  if (cosine > 0.98 || cosine < -0.906) return false;
  const Vector outwards = unit(one + other);
  const double depth = 1 / std::sqrt((1 - cosine) / 2);
  const Scene::Colour inside =
      scene.colour(width > 0 ? corner.sides[0].at : corner.tip - 2 * scene.scale * depth * outwards);
  const Scene::Colour outside = scene.colour(corner.tip + (width / 2 + 2 * scene.scale) * outwards);
  const auto is_filled = [&](double within, double share) {
    const Scene::Colour probe =
        scene.colour(corner.tip + (width > 0 ? width / 2 - within : -within * depth) * outwards);
    double filled = 0, full = 0;
    for (int index = 0; index < 3; ++index) {
      filled += (probe[index] - outside[index]) * (inside[index] - outside[index]);
      full += (inside[index] - outside[index]) * (inside[index] - outside[index]);
    }
    return filled > share * full;
  };
  // Where the sides are 0.6 pixels from the middle, a pixel is mostly within them. Blur takes less from a
  // blunt corner.
  return is_filled(0.6, 0.4 - (cosine < 0 ? 0.3 : 0.12) * cosine) && is_filled(0.3, 0.16);
}

// `room` is the number of points on each side up to the next turn.
std::optional<Corner> corner_at(const Contour& contour, int turn, std::array<int, 2> room,
                                const Scene& scene) {
  constexpr int kSidePoints = 14;
  constexpr double kMostScatter = 0.12;
  const std::array routes{Route{contour.points, turn, -1}, Route{contour.points, turn, 1}};
  const int least_room = std::min(room[0], room[1]);
  if (least_room < 4) return std::nullopt;
  const bool is_line = scene.placement == Placement::line;
  const double width = is_line ? std::min(usual_width(routes[0], 1, std::min(room[0], 30)),
                                          usual_width(routes[1], 1, std::min(room[1], 30)))
                               : 0;
  if (!is_line && std::max(routes[0][3].width, routes[1][3].width) > 0.75) return std::nullopt;

  // Each side pulls at the other's points until they are some pixels apart.
  int skip = 2;
  while (skip < std::min(least_room - 2, 24) &&
         norm(routes[0].place(skip) - routes[1].place(skip)) < 1.3 * width + 4.5 * scene.scale)
    ++skip;
  Corner corner{skip, {}, {}};
  double curvature = 0;  // Of the rounder side; a short one's ray does not show it.
  for (const int side : {0, 1}) {
    const int last = std::min(skip + kSidePoints, room[side]);
    corner.sides[side] = fit_ray(routes[side], skip, last);
    if (corner.sides[side].scatter > kMostScatter * scene.scale) return std::nullopt;
    const Vector first_half = routes[side].place((skip + last) / 2) - routes[side].place(skip);
    const Vector whole = routes[side].place(last) - routes[side].place(skip);
    curvature =
        std::max(curvature, 2 * std::abs(cross(unit(first_half), unit(whole))) / norm(whole - first_half));
  }
  corner.tip = meeting_point(corner.sides, routes[0].place(0));
  // A small disc turns as much all round.
  const double turned = std::abs(angle_between(corner.sides[0].way, -1 * corner.sides[1].way));
  for (const Ray& side : corner.sides) {
    const double length = side.length_to(corner.tip);
    if (length < scene.scale || curvature * length > std::min(0.3, turned / 6) ||
        norm(side.ahead(length) - corner.tip) > 0.1 * scene.scale)
      return std::nullopt;
  }
  const bool is_near = norm(corner.tip - routes[0].place(0)) < 10 * scene.scale + width;
  return is_near && scene.holds(corner.tip) && has_tip(corner, width, scene) ? std::optional(corner)
                                                                             : std::nullopt;
}

}  // namespace

std::vector<int> sharpest_turns(const Contour& contour, double most_cosine) {
  const auto size = static_cast<int>(contour.points.size());
  const Route route{contour.points, 0, 1};
  const int margin = contour.closed ? 0 : kTurnReach;
  std::vector<double> cosines(size, 1);
  for (int index = margin; index < size - margin; ++index) {
    const Vector in = route.place(index) - route.place(index - kTurnReach);
    const Vector out = route.place(index + kTurnReach) - route.place(index);
    cosines[index] = dot(in, out) / std::sqrt(dot(in, in) * dot(out, out) + 1e-30);
  }
  std::vector<int> turns;
  for (int index = margin; index < size - margin; ++index) {
    bool is_peak = cosines[index] < most_cosine;
    for (int step = 1; step <= kTurnReach && is_peak; ++step)
      is_peak = cosines[index] < cosines[(index + size - step) % size] &&
                cosines[index] <= cosines[(index + step) % size];
    if (is_peak) turns.push_back(index);
  }
  return turns;
}

void place_corners(Contour& contour, const Scene& scene) {
  const auto size = static_cast<int>(contour.points.size());
  if (size <= 4 * kTurnReach) return;
  const std::vector<int> turns = sharpest_turns(contour, 0.94);  // 20 degrees.
  const Route route{contour.points, 0, 1};
  std::vector<Contour::Point> points;
  int next = 0;  // The first point that is neither copied nor replaced.
  int end = size;
  std::size_t first_tip = 0;
  for (std::size_t index = 0; index < turns.size(); ++index) {
    // The last points before a turn are pulled by it.
    constexpr int kPulled = 3;
    const int turn = turns[index];
    const int before =
        index > 0 ? turns[index - 1] + kPulled : (contour.closed ? turns.back() - size + kPulled : 0);
    const int after = index + 1 < turns.size() ? turns[index + 1] - kPulled
                                               : (contour.closed ? turns[0] + size - kPulled : size - 1);
    const std::optional<Corner> corner = corner_at(contour, turn, {turn - before, after - turn}, scene);
    if (!corner) continue;
    const int last_kept = turn - corner->skip;
    if (contour.closed && points.empty()) {
      next = last_kept;
      end = last_kept + size;
    } else if (last_kept + 1 < next || turn + corner->skip > end) {
      continue;
    }
    while (next <= last_kept) points.push_back(route[next++]);
    next = turn + corner->skip;
    const auto in = points_along(corner->sides[0], corner->tip, route[last_kept], scene.scale);
    const auto out = points_along(corner->sides[1], corner->tip, route[next], scene.scale);
    points.insert(points.end(), in.begin(), in.end());
    if (first_tip == 0) first_tip = points.size();
    points.push_back(moved_to(route[last_kept], corner->tip));
    if (scene.placement == Placement::step) points.back().width = kCertain;
    points.insert(points.end(), out.rbegin(), out.rend());
  }
  if (points.empty()) return;
  while (next < end) points.push_back(route[next++]);
  if (contour.closed)
    std::rotate(points.begin(), points.begin() + static_cast<std::ptrdiff_t>(first_tip), points.end());
  contour.points = std::move(points);
}

}  // namespace aco_edges
