#include "curves/contour_graph.hpp"

#include <limits>
#include <numeric>

namespace aco_edges {
namespace {

int count_nodes(std::span<const Contour> contours) {
  int count = 0;
  for (const Contour& contour : contours) count = std::max({count, contour.from + 1, contour.to + 1});
  return count;
}

}  // namespace

ContourGraph::ContourGraph(std::span<const Contour> contours, double scale)
    : contours_(contours), scale_(scale), starts_(count_nodes(contours) + 1), widths_(2 * contours.size()) {
  const auto is_listed = [&](int end) {
    return !contours[end / 2].closed && !contours[end / 2].points.empty();
  };
  const auto count = static_cast<int>(2 * contours.size());
  for (int end = 0; end < count; ++end) starts_[node_of(end)] += static_cast<int>(is_listed(end));
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  ends_.resize(starts_.back());
  for (int end = count - 1; end >= 0; --end) {
    if (is_listed(end)) ends_[--starts_[node_of(end)]] = end;
  }
}

Route ContourGraph::route(int end) const {
  const std::vector<Contour::Point>& points = contours_[end / 2].points;
  return end % 2 == 0 ? Route{points, 0, 1} : Route{points, static_cast<int>(points.size()) - 1, -1};
}

double ContourGraph::width_at(int end) const {
  if (widths_[end] == 0)
    widths_[end] = std::max(usual_width(route(end), 0, std::min(last_of(end), 60)), scale_);
  return widths_[end];
}

int ContourGraph::pulled_points(int end) const {
  constexpr int kMost = 80;
  const Route own = route(end);
  const double width = width_at(end);
  int count = 0;
  for (const int other : ends(node_of(end))) {
    if (other == end) continue;
    const double reach = (width + width_at(other)) / 2 + 2 * scale_;
    const Route theirs = route(other);
    const auto is_pulled = [&](int index) {
      const int farthest = std::min(index + 8, last_of(other) / (other / 2 == end / 2 ? 2 : 1));
      for (int near = std::clamp(index - 12, 0, farthest); near <= farthest; ++near) {
        const Vector off = theirs.place(near) - own.place(index);
        if (dot(off, off) < reach * reach) return true;
      }
      return false;
    };
    while (count < std::min(last_of(end), kMost) && is_pulled(count)) ++count;
  }
  return count;
}

Arm ContourGraph::arm(int end) const {
  const Route own = route(end);
  const int last = last_of(end);
  const int first_good = pulled_points(end), last_good = last - pulled_points(end ^ 1);
  if (last_good - first_good < 3) {
    const Vector chord = own.place(0) - own.place(std::min(last, 24));
    return {end,
            width_at(end),
            1,
            {own.place(0) - std::min(norm(chord) / 2, 2 * width_at(end)) * unit(chord), unit(chord)},
            false};
  }
  // The longest smooth stretch nearby. A bridged gap leaves a hook before it, and a corner may come soon
  // after.
  Arm best{end, 0, 0, {{}, {}, 0, std::numeric_limits<double>::infinity()}, true};
  for (const int count : {32, 12, 6}) {
    const int most_skipped =
        std::max(first_good, std::min(first_good + 12, (first_good + last_good) / 2 - 2));
    for (int skip = first_good; skip <= most_skipped; skip += 2) {
      const int stop = std::min(skip + count, last_good);
      const Ray ray = fit_ray(own, skip, stop);
      if (ray.scatter < best.ray.scatter)
        best = {end, std::max(usual_width(own, skip, stop), scale_), skip, ray, true};
      if (ray.scatter < 0.08 * scale_) return best;
    }
  }
  return best;
}

std::vector<Arm> ContourGraph::arms(int node) const {
  std::vector<Arm> arms;
  for (const int end : ends(node)) arms.push_back(arm(end));
  return arms;
}

double misfit(const Arm& a, const Arm& b) {
  const Vector chord = b.ray.at - a.ray.at;
  const double length = norm(chord);
  const double width = (a.width + b.width) / 2;
  // On an arc the two turns are equal. Their difference is a sideways step.
  const double first = angle_between(a.ray.way, chord);
  const double second = angle_between(chord, -1 * b.ray.way);
  const double step = (first - second) * length / 2 / (0.4 * width + 1 + 0.1 * length);
  const double turn = (first + second) / (0.7 + 0.02 * length);
  const double change = (a.width - b.width) / (0.5 * width + 1);
  return std::sqrt(step * step + turn * turn + change * change);
}

void replace_end(std::span<Contour> contours, int end, int count, std::span<const Contour::Point> points) {
  std::vector<Contour::Point>& own = contours[end / 2].points;
  if (end % 2 == 0) {
    own.insert(own.erase(own.begin(), own.begin() + count), points.rbegin(), points.rend());
  } else {
    own.insert(own.erase(own.end() - count, own.end()), points.begin(), points.end());
  }
}

std::vector<Contour> joined(std::span<const Contour> contours, std::span<const int> partners) {
  std::vector<Contour> chains;
  std::vector<bool> is_used(contours.size());
  const auto follow = [&](int end) {
    Contour chain;
    for (; end != kNoEnd && !is_used[end / 2]; end = partners[end ^ 1]) {
      is_used[end / 2] = true;
      Contour part = contours[end / 2];
      if (end % 2 == 1) reverse(part);
      if (chain.points.empty()) {
        chain = std::move(part);
      } else {
        chain.points.insert(chain.points.end(), part.points.begin() + 1, part.points.end());
        chain.to = part.to;
      }
    }
    if (chain.points.empty()) return;
    if (end != kNoEnd && chain.points.size() > 3) {
      chain.points.pop_back();
      chain.closed = true;
      chain.to = chain.from;
    }
    chains.push_back(std::move(chain));
  };
  for (int end = 0; end < std::ssize(partners); ++end) {
    if (partners[end] == kNoEnd) follow(end);
  }
  for (int end = 0; end < std::ssize(partners); end += 2) follow(end);
  return chains;
}

void reverse(Contour& contour) {
  std::reverse(contour.points.begin() + (contour.closed ? 1 : 0), contour.points.end());
  std::swap(contour.from, contour.to);
}

void open_loops(std::span<Contour> contours) {
  std::vector<int> degrees(count_nodes(contours));
  for (const Contour& contour : contours) ++degrees[contour.from], ++degrees[contour.to];
  for (Contour& contour : contours) {
    if (!contour.closed || degrees[contour.from] == 2) continue;
    contour.points.push_back(contour.points.front());
    contour.closed = false;
  }
}

void close_loops(std::vector<Contour>& contours) {
  for (Contour& contour : contours) {
    if (contour.from != contour.to) continue;
    if (!contour.closed) contour.points.pop_back();
    contour.closed = true;
    const Route route{contour.points, 0, 1};
    double area = 0;
    for (int index = 2; index < std::ssize(contour.points); ++index)
      area += turn(route.place(0), route.place(index - 1), route.place(index));
    if (area < 0) reverse(contour);
  }
  std::erase_if(contours, [](const Contour& contour) { return contour.closed && contour.points.size() < 3; });
}

void number_nodes(std::span<Contour> contours) {
  std::vector<int> numbers(count_nodes(contours), -1);
  int count = 0;
  for (Contour& contour : contours) {
    for (int* node : {&contour.from, &contour.to}) {
      if (numbers[*node] < 0) numbers[*node] = count++;
      *node = numbers[*node];
    }
  }
}

}  // namespace aco_edges
