// Gives fit_merit.py the traits of the ants' tours, from the code that the detector runs.
//
//   sample_tours WIDTH HEIGHT WEIGHTS < RGB_BYTES_THEN_32_BIT_LABELS > FLOATS
//
// For each tour it writes the traits, the best IoU with an object, and that object's label or 0.
#include <map>
#include <set>

#include "objects/choice.hpp"
#include "objects/method.hpp"
#include "sampling.hpp"

namespace {

using namespace aco_edges;
using namespace aco_edges::objects;

struct Match {
  int area = 0;
  float iou = 0;
  u32 label = 0;
};

class Truth {
 public:
  Truth(int width, int height)
      : labels_(read_values<u32>(i64{width} * height)),
        cells_(labels_.size()),
        canvas_{cells_.data(), width, height, width} {
    for (const u32 label : labels_) ++areas_[label];
  }

  Match match(std::span<const Vertex> points) {
    const Outline outline{points, 1, 0};
    paint_outlines({&outline, 1}, canvas_.width, canvas_.height, canvas_);
    const auto [top, bottom] = std::ranges::minmax(points, {}, &Vertex::y);
    const auto first_of = [&](float y) { return clamped(floor_of(y), 0, canvas_.height) * canvas_.width; };
    std::map<u32, int> shared;
    Match best;
    for (int at = first_of(top.y), end = first_of(bottom.y + 2); at < end; ++at) {
      if (std::exchange(cells_[at], 0) == 0) continue;
      ++shared[labels_[at]];
      ++best.area;
    }
    for (const auto& [label, both] : shared) {
      const float iou = static_cast<float>(both) / static_cast<float>(best.area + areas_[label] - both);
      if (label != 0 && iou > best.iou) best = {best.area, iou, label};
    }
    return best;
  }

 private:
  std::vector<u32> labels_;
  std::vector<u32> cells_;
  Plane<u32> canvas_;
  std::map<u32, int> areas_;
};

std::vector<float> sample_tours(cpu::CpuExecutor& executor, const Request& request,
                                const Settings& settings) {
  const Field field = find_field(executor, request, settings, *settings.heuristic.network,
                                 open_input(executor, request, settings));
  const auto graph = make_graph(executor, field);
  const Tours tours = run_colony(executor, graph, settings, settings.colony);
  const auto spots = executor.buffer<Spot>(tours.trails.size);
  executor.for_each_marked(graph.nodes.contours, MoveOutwards{field, graph, spots});
  if (executor.is_dry_run()) return {};

  Truth truth(settings.grid_width, settings.grid_height);
  std::set<u32> seen;
  std::vector<float> out;
  for (const Tour& tour : std::span(tours.list.data(), tours.list.size)) {
    if (tour.moves == 0 || !seen.insert(tour.hash).second) continue;
    std::vector<Vertex> points;
    tours.follow(tour, [&](int node, const auto& /*link*/) {
      points.push_back({spots[node].x, spots[node].y, 0, 0, {}});
    });
    const Match match = truth.match(points);
    if (match.area < settings.regions.min_area) continue;
    float traits[kTraits];
    traits_of(tours, tour, traits);
    out.insert(out.end(), std::begin(traits), std::end(traits));
    out.insert(out.end(), {match.iou, static_cast<float>(match.label)});
  }
  return out;
}

}  // namespace

int main(int argc, char** argv) {
  // Without feedback, the tours do not depend on the weights being fitted.
  const auto parameters = [&] { return Parameters("objects").set("alpha", 0).set("weights", argv[3]); };
  return run_sampler(argc, argv, "WEIGHTS", parameters, sample_tours);
}
