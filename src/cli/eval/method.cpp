#include "cli/eval/method.hpp"

#include <memory>

#include "cli/label_images.hpp"
#include "cli/parameter_file.hpp"
#include "cli/reference.hpp"
#include "eval/suppression.hpp"
#include "io/display.hpp"

namespace aco_edges::cli {
namespace {

Maps detect_maps(Detector& detector, const SampleImages& source, Wanted wanted) {
  DetectOptions options;
  if (source.heuristic_map) options.heuristic_map = source.heuristic_map->view();
  const Outputs outputs{.edges = wanted == Wanted::binary || wanted == Wanted::both,
                        .strength = wanted == Wanted::graded || wanted == Wanted::both,
                        .labels = wanted == Wanted::regions};
  const Detection found = detector.detect_all(source.image.view(), outputs, options);
  Maps maps{.milliseconds = found.milliseconds, .device = found.device};
  if (outputs.strength) {
    const io::Image levels = io::to_grey_levels(found.strength, found.width, found.height);
    maps.graded = eval::GradedMap{found.width, found.height, {levels.row(0), levels.row(found.height)}};
    for (std::uint16_t& value : maps.graded->values) value *= eval::kStrengthPerByte;
  }
  if (outputs.edges) maps.binary = eval::EdgeMap::from_bytes(found.width, found.height, found.edges);
  if (outputs.labels) maps.regions.emplace(found.width, found.height, found.labels);
  return maps;
}

}  // namespace

Method detector_method(const std::string& name, const Parameters& parameters, Wanted wanted) {
  return {name,
          [=](const DeviceOptions& device) -> MapMaker {
            return [detector = std::make_shared<Detector>(parameters, device),
                    wanted](const SampleImages& source) { return detect_maps(*detector, source, wanted); };
          },
          nullptr, to_toml(parameters)};
}

Parameters with_later_seed(Parameters parameters, int offset) {
  parameters.set("seed", std::stoull(parameters.get("seed")) + offset);
  return parameters;
}

Method given_maps_method(const std::string& name, io::Polarity polarity, Wanted wanted) {
  return {name, [=](const DeviceOptions&) -> MapMaker {
            return [=](const SampleImages& source) {
              if (wanted == Wanted::regions) return Maps{.regions = to_labels(source.image, polarity).labels};
              GradedEdges edges = to_graded_edges(source.image, polarity);
              return Maps{.graded = std::move(edges.map), .polarity = edges.polarity};
            };
          }};
}

Method with_suppression(Method method, int radius) {
  method.start = [start = method.start, radius](const DeviceOptions& device) -> MapMaker {
    return [maker = start(device), radius](const SampleImages& source) {
      Maps maps = maker(source);
      if (maps.graded) maps.graded = eval::suppress_non_maxima(*maps.graded, radius);
      return maps;
    };
  };
  return method;
}

}  // namespace aco_edges::cli
