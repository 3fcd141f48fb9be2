// The ways to get from a sample's files to the maps that are scored.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "aco_edges/detector.hpp"
#include "eval/edge_map.hpp"
#include "eval/labels.hpp"
#include "io/ink.hpp"

namespace aco_edges::cli {

struct SampleImages {
  io::Image image;  // Or some detector's map.
  std::optional<io::Image> heuristic_map{};
};

struct Maps {
  std::optional<eval::GradedMap> graded{};
  std::optional<eval::EdgeMap> binary{};  // At the method's own threshold.
  io::Polarity polarity = io::Polarity::bright;
  std::optional<double> milliseconds{};  // Of one detection,
  std::string device = "cpu";            // and where it ran.
  std::optional<eval::Labels> regions{};
};

using MapMaker = std::function<Maps(const SampleImages&)>;

struct Method {
  std::string name;
  // Each thread starts its own, with its share of the device.
  std::function<MapMaker(const DeviceOptions&)> start;
  // Says what a threshold means in the method's own terms, where that needs saying.
  std::function<std::string(double threshold)> explain = nullptr;
  std::string settings{};  // Our detector's parameters, as TOML.
};

enum class Wanted { graded, binary, both, regions };

// The graded map has the 8 bits that `--map strength` writes to a PNG.
Method detector_method(const std::string& name, const Parameters& parameters, Wanted wanted = Wanted::both);

Parameters with_later_seed(Parameters parameters, int offset);

// The source is the map.
Method given_maps_method(const std::string& name, io::Polarity polarity, Wanted wanted);

// The same method, with non-maximum suppression of its graded maps.
Method with_suppression(Method method, int radius);

}  // namespace aco_edges::cli
