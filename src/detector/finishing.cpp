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

// A job's samples where the host can read them. They are fetched from a device when they are first read.
class HostPixels {
 public:
  HostPixels(const Job& job, const Settings& settings)
      : job_(job), settings_(settings), range_(job.tally.measures) {}
  HostPixels(const HostPixels&) = delete;
  HostPixels& operator=(const HostPixels&) = delete;

  const Source& image() {
    if (!image_) image_ = readable(job_.image, copies_[0]);
    return *image_;
  }

  // What the heuristic was made from.
  const Sampler& input() {
    if (!input_) {
      input_ = job_.heuristic_map ? sampler_of(readable(*job_.heuristic_map, copies_[1]), {}, {&range_, 1})
                                  : sampler_of(image(), settings_.input, {&range_, 1});
    }
    return *input_;
  }

  Scene scene() { return {input(), settings_.contours.placement, settings_.contours.ink, settings_.scale}; }

 private:
  static Source readable(const ImageView& view, std::vector<char>& copy) {
    return source_of(view.memory == Memory::host ? view : cuda::copy_to_host(view, copy));
  }

  const Job& job_;
  const Settings& settings_;
  ValueRange range_;
  std::vector<char> copies_[2];
  std::optional<Source> image_;
  std::optional<Sampler> input_;
};

Plane<u32> labels_of(Detection& detection) {
  return {detection.labels.data(), detection.width, detection.height, detection.width};
}

void keep_wanted_lines(Detection& detection, HostPixels& pixels, const Outputs& outputs) {
  if (outputs.strokes) detection.strokes = strokes_of(detection.contours, pixels.scene());
  if (!outputs.contours) detection.contours.clear();
}

std::vector<Region> outline_regions(const Plane<u32>& labels, std::span<const float> confidences,
                                    HostPixels& pixels, const Settings& settings, ThreadPool& pool) {
  std::vector<Region> regions(confidences.size());
  for (std::size_t index = 0; index < regions.size(); ++index) regions[index].confidence = confidences[index];
  Borders borders = trace_borders(labels);
  place_borders(borders, pixels.input(), settings.contours, static_cast<float>(settings.scale), pool);
  assemble_rings(borders, regions);
  take_means(labels, pixels.image(), regions);
  measure(regions);
  return regions;
}

void draw_objects(Detection& detection, std::span<const float> confidences, const Outputs& outputs,
                  ThreadPool& pool) {
  if (outputs.edges) detection.edges.resize(detection.labels.size());
  if (outputs.strength) detection.strength.resize(detection.labels.size());
  const Maps maps{.edges = outputs.edges ? detection.edges.data() : nullptr,
                  .strength = outputs.strength ? detection.strength.data() : nullptr};
  detection.edge_pixels = objects::draw_rims(labels_of(detection), confidences, maps, pool);
}

void describe(Detection& detection, std::span<const float> confidences, const std::vector<bool>& wanted,
              HostPixels& pixels, const Outputs& outputs, const Settings& settings, ThreadPool& pool) {
  const bool are_objects = settings.regions.are_objects;
  if (are_objects) draw_objects(detection, confidences, outputs, pool);
  const bool wants_rims = are_objects && (outputs.contours || outputs.strokes);
  if (!outputs.regions && !wants_rims) return;
  std::vector<Region> regions = outline_regions(labels_of(detection), confidences, pixels, settings, pool);
  if (!wanted.empty())
    std::erase_if(regions, [&](const Region& region) { return !wanted[&region - regions.data()]; });
  if (wants_rims) {
    detection.contours = objects::rims_of(regions);
    keep_wanted_lines(detection, pixels, outputs);
  }
  if (outputs.regions) detection.regions = std::move(regions);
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

void finish(Finished& detection, const Job& job, const Outputs& outputs, const Settings& settings,
            ThreadPool& pool) {
  HostPixels pixels(job, settings);
  detection.width = job.image.width;
  detection.height = job.image.height;
  const bool are_objects = settings.regions.are_objects;
  if (outputs.labels || outputs.regions || are_objects) {
    detection.labels.resize(static_cast<std::size_t>(job.image.width) * job.image.height);
    const Plane<u32> labels = labels_of(detection);
    if (are_objects)
      objects::paint_outlines(objects::outlines_in(job.vertices), settings.grid_width, settings.grid_height,
                              labels);
    detection.confidences = label_regions(labels, settings.regions, pool);
    detection.region_count = std::ssize(detection.confidences);
    describe(detection, detection.confidences, {}, pixels, outputs, settings, pool);
    if (!outputs.labels) detection.labels = std::vector<u32>();
  }
  if ((outputs.contours || outputs.strokes) && !are_objects) {
    detection.contours = trace(job.vertices);
    if (!settings.is_published) refine(detection.contours, pixels.scene(), pool);
    keep_wanted_lines(detection, pixels, outputs);
  }
  measure_and_simplify(detection, outputs.simplify);
}

void describe_labels(Detection& detection, std::span<const float> confidences,
                     const std::vector<bool>& wanted, const Job& job, const Outputs& outputs,
                     const Settings& settings, ThreadPool& pool) {
  HostPixels pixels(job, settings);
  describe(detection, confidences, wanted, pixels, outputs, settings, pool);
}

void measure_and_simplify(Detection& detection, double tolerance) {
  for (std::vector<Contour>* contours : {&detection.contours, &detection.strokes}) {
    measure(*contours);
    simplify(*contours, tolerance);
  }
  simplify(detection.regions, tolerance);
}

}  // namespace aco_edges
