#include "curves/refining.hpp"

#include "curves/contour_graph.hpp"

namespace aco_edges {
namespace {

// A step's point holds its doubt in place of a width. It moves that far towards a parabola through its
// neighbours, which does not pull a bend inwards. An open contour keeps its ends.
void smooth_doubtful(Contour& contour, int stride, double scale) {
  // A Gaussian of deviation 3 times a parabola, so that the second moment is 0.
  static constexpr std::array kWeights{0.20900,  0.18944,  0.13939,  0.07911, 0.02849,
                                       -0.00231, -0.01425, -0.01438, -0.00999};
  constexpr int kTaps = kWeights.size() - 1;
  constexpr int kDoubtReach = 4;
  const int reach = stride * kTaps;
  std::vector<Contour::Point>& points = contour.points;
  const auto size = static_cast<int>(points.size());
  // The kernel would shrink a small ring.
  if (size <= (contour.closed ? 4 : 1) * reach) return;
  std::vector<Vector> line(size + 2 * reach);
  std::ranges::transform(points, line.begin() + reach, position<Contour::Point>);
  const int first = reach, last = reach + size - 1;
  for (int step = 1; step <= reach; ++step) {
    line[first - step] = contour.closed ? line[last + 1 - step] : 2 * line[first] - line[first + step];
    line[last + step] = contour.closed ? line[first - 1 + step] : 2 * line[last] - line[last - step];
  }
  const int kept = contour.closed ? 0 : 1;
  const auto doubt_at = [&](int index) {
    return Route{points, 0, 1}[contour.closed ? index : std::clamp(index, 0, size - 1)].width;
  };
  for (int index = kept; index < size - kept; ++index) {
    // A clear point among doubtful ones is mostly luck.
    float doubts = 0;
    for (int step = -kDoubtReach; step <= kDoubtReach; ++step) doubts += doubt_at(index + step);
    if (doubts <= 0) continue;
    const Vector* here = &line[first + index];
    Vector shift;
    for (int tap = 1, step = stride; tap <= kTaps; ++tap, step += stride)
      shift = shift + kWeights[tap] * (here[-step] + here[step] - 2 * *here);
    const double share =
        std::min(0.8 * doubts / (stride * stride), 1.0) * std::min(1.0, 0.75 * scale / (norm(shift) + 1e-30));
    points[index] = moved_to(points[index], *here + share * shift);
  }
}

void refine_one(Contour& contour, const ContourGraph& graph, const Scene& scene) {
  if (scene.placement == Placement::line) {
    for (const int node : {contour.from, contour.to}) {
      if (graph.degree(node) == 1) place_line_end(contour.points, scene);
      std::ranges::reverse(contour.points);
    }
  }
  place_corners(contour, scene);
  if (scene.placement == Placement::step) {
    for (const int stride : {2, 1}) smooth_doubtful(contour, stride, scene.scale);
    for (Contour::Point& point : contour.points) point.width = 0;
  }
  for (Contour::Point& point : contour.points) {
    point.x = std::clamp(point.x, 0.0F, static_cast<float>(scene.pixels.source.width - 1));
    point.y = std::clamp(point.y, 0.0F, static_cast<float>(scene.pixels.source.height - 1));
  }
}

}  // namespace

void refine(std::vector<Contour>& contours, const Scene& scene, ThreadPool& pool) {
  constexpr std::size_t kInTask = 16;
  open_loops(contours);
  if (scene.placement == Placement::line) mend_junctions(contours, scene);
  if (scene.placement != Placement::crest) {
    const ContourGraph graph(contours, scene.scale);
    pool.run(static_cast<int>((contours.size() + kInTask - 1) / kInTask), [&](int task, int /*thread*/) {
      for (std::size_t index = task * kInTask; index < std::min((task + 1) * kInTask, contours.size());
           ++index)
        refine_one(contours[index], graph, scene);
    });
  }
  close_loops(contours);
  number_nodes(contours);
}

}  // namespace aco_edges
