#include "detector/finishing.hpp"

#include "cuda/backend.hpp"
#include "curves/refining.hpp"
#include "curves/strokes.hpp"
#include "curves/tracing.hpp"
#include "input/input.hpp"
#include "objects/choice.hpp"
#include "objects/rims.hpp"
#include "regions/border_placement.hpp"
#include "regions/labelling.hpp"
#include "regions/means.hpp"

namespace aco_edges {
namespace {

// A job's samples where the host can read them. They are fetched from a device if need be.
class HostPixels {
 public:
  HostPixels(const Job& job, const Settings& settings)
      : range_(job.tally.measures),
        image_(readable(job.image, copies_[0])),
        input_(job.heuristic_map ? sampler_of(readable(*job.heuristic_map, copies_[1]), {}, {&range_, 1})
                                 : sampler_of(image_, settings.input, {&range_, 1})) {}
  HostPixels(const HostPixels&) = delete;
  HostPixels& operator=(const HostPixels&) = delete;

  [[nodiscard]] const Source& image() const { return image_; }
  // What the heuristic was made from.
  [[nodiscard]] const Sampler& input() const { return input_; }

 private:
  static Source readable(const ImageView& view, std::vector<char>& copy) {
    return source_of(view.memory == Memory::host ? view : cuda::copy_to_host(view, copy));
  }

  std::vector<char> copies_[2];
  ValueRange range_;
  Source image_;
  Sampler input_;
};

void find_contours(Detection& detection, const Job& job, const Outputs& outputs, const Settings& settings,
                   ThreadPool& pool) {
  const HostPixels pixels(job, settings);
  const Scene scene{pixels.input(), settings.contours.placement, settings.contours.ink, settings.scale};
  if (!settings.regions.are_objects) {
    detection.contours = trace(job.vertices);
    if (!settings.is_published) refine(detection.contours, scene, pool);
  }
  if (outputs.strokes) detection.strokes = strokes_of(detection.contours, scene);
  if (!outputs.contours) detection.contours.clear();
}

std::vector<Region> outline_regions(const Plane<u32>& labels, std::span<const float> confidences,
                                    const Job& job, const Settings& settings, ThreadPool& pool) {
  const HostPixels pixels(job, settings);
  std::vector<Region> regions(confidences.size());
  for (std::size_t index = 0; index < regions.size(); ++index) regions[index].confidence = confidences[index];
  Borders borders = trace_borders(labels);
  place_borders(borders, pixels.input(), settings.contours, static_cast<float>(settings.scale), pool);
  assemble_rings(borders, regions);
  take_means(labels, pixels.image(), regions);
  measure(regions);
  return regions;
}

void draw_objects(Detection& detection, const Plane<u32>& labels, std::span<const float> confidences,
                  const Outputs& outputs, ThreadPool& pool) {
  if (outputs.edges) detection.edges.resize(detection.labels.size());
  if (outputs.strength) detection.strength.resize(detection.labels.size());
  const Maps maps{.edges = outputs.edges ? detection.edges.data() : nullptr,
                  .strength = outputs.strength ? detection.strength.data() : nullptr};
  detection.edge_pixels = objects::draw_rims(labels, confidences, maps, pool);
}

void find_regions(Detection& detection, const Job& job, const Outputs& outputs, const Settings& settings,
                  ThreadPool& pool) {
  const bool are_objects = settings.regions.are_objects;
  detection.labels.resize(static_cast<std::size_t>(job.image.width) * job.image.height);
  const Plane<u32> labels{detection.labels.data(), job.image.width, job.image.height, job.image.width};
  if (are_objects)
    objects::paint_outlines(objects::outlines_in(job.vertices), settings.grid_width, settings.grid_height,
                            labels);
  const std::vector<float> confidences = label_regions(labels, settings.regions, pool);
  detection.region_count = std::ssize(confidences);
  if (are_objects) draw_objects(detection, labels, confidences, outputs, pool);

  const bool wants_rims = are_objects && (outputs.contours || outputs.strokes);
  if (outputs.regions || wants_rims) {
    std::vector<Region> regions = outline_regions(labels, confidences, job, settings, pool);
    if (wants_rims) detection.contours = objects::rims_of(regions);
    if (outputs.regions) detection.regions = std::move(regions);
  }
  if (!outputs.labels) detection.labels = std::vector<u32>();
}

}  // namespace

Outputs from_back_end(const Outputs& outputs, const Settings& settings) {
  Outputs needed = outputs;
  needed.contours = outputs.contours || outputs.strokes;
  needed.labels = outputs.labels || outputs.regions;
  if (settings.regions.are_objects) {
    needed.edges = needed.strength = false;
    needed.labels = settings.no_ants;
    needed.contours = !settings.no_ants;
  }
  return needed;
}

void finish(Detection& detection, const Job& job, const Outputs& outputs, const Settings& settings,
            ThreadPool& pool) {
  const bool are_objects = settings.regions.are_objects;
  if (outputs.labels || outputs.regions || are_objects) find_regions(detection, job, outputs, settings, pool);
  if (outputs.contours || outputs.strokes) find_contours(detection, job, outputs, settings, pool);
  for (std::vector<Contour>* contours : {&detection.contours, &detection.strokes}) {
    measure(*contours);
    simplify(*contours, outputs.simplify);
  }
  simplify(detection.regions, outputs.simplify);
}

}  // namespace aco_edges
