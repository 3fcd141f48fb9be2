#include "detector/finishing.hpp"

#include "contours/tracing.hpp"
#include "cuda/backend.hpp"
#include "input/input.hpp"
#include "objects/choice.hpp"
#include "objects/rims.hpp"
#include "regions/border_placement.hpp"
#include "regions/labelling.hpp"
#include "regions/means.hpp"

namespace aco_edges {
namespace {

// `copy` holds the samples if they had to be fetched.
Source readable_source(const ImageView& view, std::vector<char>& copy) {
  return source_of(view.memory == Memory::host ? view : cuda::copy_to_host(view, copy));
}

std::vector<Region> outline_regions(const Plane<u32>& labels, std::span<const float> confidences,
                                    const Job& job, const Settings& settings, ThreadPool& pool) {
  std::vector<char> copies[2];
  const Source image = readable_source(job.image, copies[0]);
  const Source input = job.heuristic_map ? readable_source(*job.heuristic_map, copies[1]) : image;
  ValueRange range = job.tally.measures;
  const Sampler pixels = sampler_of(input, job.heuristic_map ? InputSettings{} : settings.input, {&range, 1});

  std::vector<Region> regions(confidences.size());
  for (std::size_t index = 0; index < regions.size(); ++index) regions[index].confidence = confidences[index];
  Borders borders = trace_borders(labels);
  place_borders(borders, pixels, settings.contours, static_cast<float>(settings.scale), pool);
  assemble_rings(borders, regions);
  take_means(labels, image, regions);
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

}  // namespace

Outputs from_back_end(const Outputs& outputs, const Settings& settings) {
  Outputs needed = outputs;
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
  if (outputs.contours && !are_objects) detection.contours = trace(job.vertices, outputs.simplify);
  if (!outputs.labels && !outputs.regions && !are_objects) return;
  detection.labels.resize(static_cast<std::size_t>(job.image.width) * job.image.height);
  const Plane<u32> labels{detection.labels.data(), job.image.width, job.image.height, job.image.width};
  if (are_objects)
    objects::paint_outlines(objects::outlines_in(job.vertices), settings.grid_width, settings.grid_height,
                            labels);
  const std::vector<float> confidences = label_regions(labels, settings.regions, pool);
  detection.region_count = std::ssize(confidences);
  if (are_objects) draw_objects(detection, labels, confidences, outputs, pool);

  const bool wants_rims = are_objects && outputs.contours;
  if (outputs.regions || wants_rims) {
    std::vector<Region> regions = outline_regions(labels, confidences, job, settings, pool);
    if (wants_rims) detection.contours = objects::rims_of(regions);
    if (wants_rims) simplify(detection.contours, outputs.simplify);
    if (outputs.regions) detection.regions = std::move(regions);
    simplify(detection.regions, outputs.simplify);
  }
  if (!outputs.labels) detection.labels = std::vector<u32>();
}

}  // namespace aco_edges
