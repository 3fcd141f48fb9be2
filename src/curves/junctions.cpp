// Where lines cross at a shallow angle, their ink is one line for a while, and its ridge has two forks:
//
//     ----.___.----                  ----._ _.----
//          ___            becomes          X
//     ----'   '----                  ----'   '----
#include "curves/contour_graph.hpp"
#include "curves/refining.hpp"

namespace aco_edges {
namespace {

// Whether the contour from `end` only lies within one crossing.
bool is_bridge(const ContourGraph& graph, int end, double length, double scale) {
  constexpr int kMostArms = 8;
  constexpr double kMostMisfit = 0.6;
  const int near = graph.node_of(end), far = graph.node_of(end ^ 1);
  if (near == far || std::min(graph.degree(near), graph.degree(far)) < 3 ||
      graph.degree(near) + graph.degree(far) - 2 > kMostArms)
    return false;
  std::array sides{graph.arms(near), graph.arms(far)};
  double width = 0;
  for (std::vector<Arm>& arms : sides) {
    std::erase_if(arms, [&](const Arm& arm) { return arm.end / 2 == end / 2; });
    for (const Arm& arm : arms) width += arm.width / static_cast<double>(2 * arms.size());
  }
  if (length < width + scale) return true;
  for (const Arm& a : sides[0]) {
    for (const Arm& b : sides[0]) {
      // Two lines share their ink for as long as they are less than a width and some blur apart.
      const double opening = std::max(norm(a.ray.way - b.ray.way) / 2, 0.04);
      if (a.end >= b.end || length * opening > width + 3 * scale) continue;
      for (const Arm& c : sides[1]) {
        for (const Arm& d : sides[1]) {
          const bool cross_over = cross(a.ray.way, b.ray.way) * cross(c.ray.way, d.ray.way) > 0;
          if (cross_over && misfit(a, c) < kMostMisfit && misfit(b, d) < kMostMisfit) return true;
        }
      }
    }
  }
  return false;
}

// The arms of each bridge's nodes go on to its middle, the shortest bridge first. It looks at the nodes that
// are marked as changed, and leaves those marked that it changes.
void contract_bridges(std::vector<Contour>& contours, std::vector<bool>& is_changed, double scale) {
  constexpr double kLongest = 150;
  const ContourGraph graph(contours, scale);
  std::vector<std::pair<double, int>> bridges;
  for (int index = 0; index < std::ssize(contours); ++index) {
    const Contour& contour = contours[index];
    if (contour.points.empty() || (!is_changed[contour.from] && !is_changed[contour.to])) continue;
    const double length = extent_of(contour.points, false, {}).length;
    if (length < kLongest * scale && is_bridge(graph, 2 * index, length, scale))
      bridges.emplace_back(length, index);
  }
  std::ranges::sort(bridges);
  is_changed.assign(is_changed.size(), false);
  for (const auto& [length, index] : bridges) {
    const int kept = contours[index].from, gone = contours[index].to;
    if (is_changed[kept] || is_changed[gone]) continue;
    is_changed[kept] = is_changed[gone] = true;
    const std::vector<Contour::Point> bridge = std::exchange(contours[index].points, {});
    const auto middle = bridge.begin() + std::ssize(bridge) / 2;
    std::vector<Contour::Point> far_half(middle, bridge.end());
    std::ranges::reverse(far_half);
    for (const int node : {kept, gone}) {
      for (const int end : graph.ends(node)) {
        if (end / 2 == index) continue;
        replace_end(
            contours, end, 1,
            node == kept ? std::span(bridge.begin(), middle + 1) : std::span<const Contour::Point>(far_half));
        (end % 2 == 0 ? contours[end / 2].from : contours[end / 2].to) = kept;
      }
    }
  }
}

// The arms that lead to the meeting point go straight there.
void place_junction(std::span<Contour> contours, const ContourGraph& graph, int node, const Scene& scene) {
  const std::vector<Arm> arms = graph.arms(node);
  const Contour::Point old = graph.route(arms[0].end)[0];
  std::vector<Ray> rays;
  double width = 0;
  for (const Arm& arm : arms) {
    if (arm.is_clear) rays.push_back(arm.ray);
    width = std::max(width, arm.width);
  }
  const auto misses = [](const Ray& ray, const Vector& place) {
    return norm(ray.ahead(ray.length_to(place)) - place);
  };
  Vector place = meeting_point(rays, position(old));
  const bool agree =
      std::ranges::all_of(rays, [&](const Ray& ray) { return misses(ray, place) < width / 2 + scene.scale; });
  if (rays.size() < 2 || !agree || norm(place - position(old)) > 2 * width + 3 * scene.scale ||
      !scene.holds(place))
    place = position(old);
  for (const Arm& arm : arms) {
    const Route route = graph.route(arm.end);
    const auto last = static_cast<int>(route.points.size()) - 1;
    const bool leads_there = arm.is_clear && misses(arm.ray, place) < width + scene.scale;
    int skip = std::min(leads_there ? arm.skip : 1, last);
    // The junction may have moved up this arm.
    while (skip < last && dot(place - route.place(skip), arm.ray.way) < scene.scale / 2 &&
           norm(route.place(skip) - position(old)) < norm(place - position(old)) + scene.scale)
      ++skip;
    Contour::Point model = route[skip];
    model.width = static_cast<float>(arm.width);
    const Ray ray{route.place(skip), leads_there ? arm.ray.way : unit(place - route.place(skip))};
    std::vector<Contour::Point> points = points_along(ray, place, model, scene.scale);
    model.strength = old.strength;
    points.push_back(moved_to(model, place));
    replace_end(contours, arm.end, skip, points);
  }
}

// A ridge runs on into the tip of a sharp bend, and into both corners of a wide end.
void cut_stubs(std::vector<Contour>& contours, double scale) {
  const ContourGraph graph(contours, scale);
  std::vector<int> stubs;
  std::vector<int> partners(2 * contours.size(), kNoEnd);
  for (int node = 0; node < graph.nodes(); ++node) {
    if (graph.degree(node) < 2) continue;
    std::vector<Arm> arms = graph.arms(node);
    const double width =
        std::ranges::max(arms, {}, [](const Arm& arm) { return arm.is_clear ? arm.width : 0; }).width;
    const auto is_stub = [&](const Arm& arm) {
      const int far = graph.node_of(arm.end ^ 1);
      const double length = extent_of(contours[arm.end / 2].points, false, {}).length;
      return !arm.is_clear && (far == node ? length < 3 * width : graph.degree(far) == 1 && length < width);
    };
    if (std::ranges::all_of(arms, is_stub)) continue;
    for (const Arm& arm : arms) {
      if (is_stub(arm)) stubs.push_back(arm.end / 2);
    }
    std::erase_if(arms, is_stub);
    if (arms.size() != 2) continue;
    partners[arms[0].end] = arms[1].end;
    partners[arms[1].end] = arms[0].end;
  }
  for (const int stub : stubs) contours[stub].points.clear();
  contours = joined(contours, partners);
}

}  // namespace

void mend_junctions(std::vector<Contour>& contours, const Scene& scene) {
  constexpr int kMostPasses = 4;
  std::vector<bool> is_changed(ContourGraph(contours, scene.scale).nodes(), true);
  for (int pass = 0; pass < kMostPasses && std::ranges::find(is_changed, true) != is_changed.end(); ++pass)
    contract_bridges(contours, is_changed, scene.scale);
  const ContourGraph graph(contours, scene.scale);
  for (int node = 0; node < graph.nodes(); ++node) {
    if (graph.degree(node) > 2) place_junction(contours, graph, node, scene);
  }
  cut_stubs(contours, scene.scale);
}

}  // namespace aco_edges
