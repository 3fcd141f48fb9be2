// Two arms are linked if one goes on as the other, the best pairs first. They meet at a node or, if they are
// lines, at the two ends of a smooth way over ink: fibres that run together for a while have one contour
// there.
#include "curves/strokes.hpp"

#include "curves/contour_graph.hpp"
#include "curves/point_grid.hpp"
#include "curves/refining.hpp"

namespace aco_edges {
namespace {

constexpr double kReach = 130;  // Over ink, in pixels of the grid.

struct ArmLink {
  double cost;
  Arm a;
  Arm b;
  bool is_over_ink = false;
};

// From one ray's start to the other's, without those two.
std::vector<Vector> way_between(const Ray& from, const Ray& to, double spacing) {
  const double length = norm(to.at - from.at);
  const Bezier curve{from.at, from.at + length / 3 * from.way, to.at + length / 3 * to.way, to.at};
  const int steps = std::max(static_cast<int>(length / spacing), 2);
  std::vector<Vector> way;
  for (int step = 1; step < steps; ++step) way.push_back(place_on(curve, static_cast<double>(step) / steps));
  return way;
}

void add_links_at_nodes(const ContourGraph& graph, std::span<const Arm> arms, std::vector<ArmLink>& links) {
  for (auto a = arms.begin(); a != arms.end(); ++a) {
    for (auto b = a + 1; b != arms.end() && graph.node_of(b->end) == graph.node_of(a->end); ++b) {
      const double cost = misfit(*a, *b);
      // A link over ink goes first, as it is drawn more smoothly; and a corner stays whole if nothing fits
      // better.
      constexpr double kHandicap = 0.15, kUnclearHandicap = 0.3, kCornerCost = 0.6;
      if (cost < 1) {
        links.push_back({cost + (a->is_clear && b->is_clear ? kHandicap : kUnclearHandicap), *a, *b});
      } else if (graph.degree(graph.node_of(a->end)) == 2) {
        links.push_back({kCornerCost, *a, *b});
      }
    }
  }
}

void add_links_over_ink(const ContourGraph& graph, std::vector<Arm> arms, const Scene& scene,
                        std::vector<ArmLink>& links) {
  const double reach = kReach * scene.scale;
  constexpr double kLeastCosine = 0.85, kMostCost = 0.8;
  std::erase_if(arms, [&](const Arm& arm) {
    const Vector beyond = arm.ray.ahead(arm.ray.length_to(graph.route(arm.end).place(0)) + scene.scale);
    return !arm.is_clear || (graph.degree(graph.node_of(arm.end)) == 1 &&
                             Shade(arm.ray, arm.width, scene).inkiness(scene.grey(beyond)) <= 0);
  });
  if (arms.empty()) return;
  std::vector<Paths::Point> starts;
  starts.reserve(arms.size());
  for (const Arm& arm : arms)
    starts.push_back({static_cast<float>(arm.ray.at.x), static_cast<float>(arm.ray.at.y)});
  const PointGrid grid(starts);
  for (const Arm& a : arms) {
    const Shade shade(a.ray, a.width, scene);
    const auto is_ink = [&](const Vector& place) { return shade.inkiness(scene.grey(place)) > 0; };
    grid.for_each_near(a.ray.at + reach / 2 * a.ray.way, reach / 2, [&](std::size_t index) {
      const Arm& b = arms[index];
      const Vector chord = b.ray.at - a.ray.at;
      if (a.end >= b.end ||
          std::min(dot(chord, a.ray.way), -dot(chord, b.ray.way)) <= kLeastCosine * norm(chord))
        return;
      const double cost = misfit(a, b) + 0.05 * norm(chord) / reach;
      if (cost < kMostCost && std::ranges::all_of(way_between(a.ray, b.ray, 1.5 * scene.scale), is_ink))
        links.push_back({cost, a, b, true});
    });
  }
}

// Both arms go on to the middle of the way between them. Returns that way.
std::vector<Vector> draw_link(std::span<Contour> contours, const ContourGraph& graph, const ArmLink& link,
                              double spacing) {
  std::vector<Vector> way = way_between(link.a.ray, link.b.ray, spacing);
  const std::size_t middle = way.size() / 2;
  const auto extend = [&](const Arm& arm, auto first, std::size_t count) {
    Contour::Point model = graph.route(arm.end)[arm.skip];
    model.width = std::min(model.width, static_cast<float>(arm.width));
    std::vector<Contour::Point> points;
    for (; count > 0; --count) points.push_back(moved_to(model, *first++));
    replace_end(contours, arm.end, arm.skip, points);
  };
  extend(link.a, way.begin(), middle + 1);
  extend(link.b, way.rbegin(), way.size() - middle);
  return way;
}

// The contours of stretches that links have drawn again.
void drop_covered(std::vector<Contour>& strokes, std::span<const Paths::Point> drawn, double scale) {
  if (drawn.empty()) return;
  const PointGrid grid(drawn);
  std::erase_if(strokes, [&](const Contour& stroke) {
    const double reach =
        usual_width({stroke.points, 0, 1}, 0, static_cast<int>(stroke.points.size()) - 1) / 2 + 2 * scale;
    return std::ranges::all_of(stroke.points, [&](const Contour::Point& point) {
      bool is_near = false;
      grid.for_each_near(position(point), reach, [&](std::size_t index) {
        is_near |= norm(position(drawn[index]) - position(point)) < reach;
      });
      return is_near;
    });
  });
}

// Two lines that cross may have been traced as two that touch and turn away.
void cut_at_kinks(std::vector<Contour>& contours, double scale) {
  constexpr int kLeastPoints = 12;
  int node = ContourGraph(contours, scale).nodes();
  for (std::size_t index = 0, count = contours.size(); index < count; ++index) {
    if (contours[index].closed) continue;
    std::vector<int> turns = sharpest_turns(contours[index], 0.87);  // 30 degrees.
    std::ranges::reverse(turns);
    for (const int turn : turns) {
      Contour& head = contours[index];
      if (std::min<std::ptrdiff_t>(turn, std::ssize(head.points) - turn) < kLeastPoints) continue;
      Contour tail{.points = {head.points.begin() + turn, head.points.end()}, .from = node, .to = head.to};
      head.points.resize(turn + 1);
      head.to = node++;
      contours.push_back(std::move(tail));
    }
  }
}

// A line that runs into another at a shallow angle goes on as long as there is ink across its width. Returns
// whether it did.
bool run_on(std::span<Contour> contours, const ContourGraph& graph, const Arm& arm, const Scene& scene) {
  const Shade shade(arm.ray, arm.width, scene);
  const double to_node = arm.ray.length_to(graph.route(arm.end).place(0));
  std::vector<Contour::Point> points;
  std::size_t buried = 0;  // Points with ink on both sides, as in a filled shape.
  for (double length = scene.scale; length < kReach * scene.scale; length += scene.scale) {
    const Ray here = arm.ray.moved(length);
    const auto is_ink_across = [&](double half) {
      return std::min(shade.inkiness(scene.grey(here.at - half * aside(here.way))),
                      shade.inkiness(scene.grey(here.at + half * aside(here.way)))) > 0;
    };
    if (!scene.holds(here.at) || !is_ink_across(0.3 * std::max(arm.width - 1, 0.0))) break;
    buried += static_cast<std::size_t>(is_ink_across(arm.width + 2 * scene.scale));
    points.push_back(moved_to(graph.route(arm.end)[arm.skip], here.at));
  }
  if (points.size() <= 3 * buried ||
      arm.ray.length_to(position(points.back())) < to_node + 2 * arm.width + 3 * scene.scale)
    return false;
  replace_end(contours, arm.end, arm.skip, points);
  return true;
}

// Node by node.
std::vector<Arm> arms_of(const ContourGraph& graph, int least_degree) {
  // A thick map can be one junction of thousands.
  constexpr int kMostArms = 12;
  std::vector<Arm> arms;
  for (int node = 0; node < graph.nodes(); ++node) {
    if (graph.degree(node) < least_degree || graph.degree(node) > kMostArms) continue;
    for (const int end : graph.ends(node)) arms.push_back(graph.arm(end));
  }
  return arms;
}

}  // namespace

std::vector<Contour> strokes_of(std::vector<Contour> contours, const Scene& scene) {
  const bool are_lines = scene.placement == Placement::line;
  std::vector<Contour> dots = are_lines ? find_dots(contours, scene) : std::vector<Contour>();
  open_loops(contours);
  if (are_lines) cut_at_kinks(contours, scene.scale);
  const ContourGraph graph(contours, scene.scale);
  std::vector<int> partners(2 * contours.size(), kNoEnd);
  std::vector<Paths::Point> drawn;
  const std::vector<Arm> arms = arms_of(graph, are_lines ? 1 : 2);
  std::vector<ArmLink> links;
  add_links_at_nodes(graph, arms, links);
  if (are_lines) add_links_over_ink(graph, arms, scene, links);
  std::ranges::stable_sort(links, {}, &ArmLink::cost);
  for (const ArmLink& link : links) {
    if (partners[link.a.end] != kNoEnd || partners[link.b.end] != kNoEnd) continue;
    partners[link.a.end] = link.b.end;
    partners[link.b.end] = link.a.end;
    if (!link.is_over_ink) continue;
    for (const Vector& place : draw_link(contours, graph, link, scene.scale))
      drawn.push_back({static_cast<float>(place.x), static_cast<float>(place.y)});
  }
  int node = graph.nodes();
  for (const Arm& arm : arms) {
    if (are_lines && arm.is_clear && partners[arm.end] == kNoEnd && run_on(contours, graph, arm, scene))
      (arm.end % 2 == 0 ? contours[arm.end / 2].from : contours[arm.end / 2].to) = node++;
  }
  std::vector<Contour> strokes = joined(contours, partners);
  drop_covered(strokes, drawn, scene.scale);
  close_loops(strokes);
  for (Contour& dot : dots) {
    dot.from = node++;
    dot.to = node++;
    strokes.push_back(std::move(dot));
  }
  order_for_pen(strokes);
  return strokes;
}

}  // namespace aco_edges
