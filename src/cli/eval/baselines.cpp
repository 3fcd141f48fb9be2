#include "cli/eval/baselines.hpp"

#include <array>

#include "cli/eval/gradient_baselines.hpp"
#include "cli/eval/ridge_filter.hpp"
#include "cli/eval/watershed.hpp"
#include "cli/reference.hpp"
#include "detector/parameter_table.hpp"

namespace aco_edges::cli {
namespace {

struct Context {
  const Parameters& parameters;
  const BaselineOptions& options;
};

struct Baseline {
  bool (*applies)(const Context&);
  Method (*method)(const Context&);
  bool is_rival = false;
};

Method stateless(const std::string& name, const MapMaker& maker) {
  return {name, [=](const DeviceOptions&) { return maker; }};
}

bool always(const Context& /*context*/) { return true; }
bool for_regions(const Context& context) { return context.options.wanted == Wanted::regions; }
bool for_lines(const Context& context) { return !for_regions(context) && finds_lines(context.parameters); }
bool for_edges(const Context& context) { return !for_regions(context) && !for_lines(context); }
bool has_heuristic_maps(const Context& context) {
  return !for_regions(context) && context.options.has_heuristic_maps;
}

Method without_ants(const Context& context) {
  const std::string preset = context.options.names_presets ? context.parameters.preset() + ", " : "";
  return detector_method(preset + "no ants", Parameters(context.parameters).set("no-ants", true),
                         context.options.wanted);
}

Method suppressed_heuristic_maps(const Context& /*context*/) {
  const auto given = [](const SampleImages& source) {
    return Maps{.graded = to_graded_edges(source.heuristic_map.value(), io::Polarity::bright).map};
  };
  return with_suppression(stateless("given maps, NMS", given), 1);
}

Method canny_method(const Context& context) {
  const double blur = context.options.canny_blur;
  const int thresholds = context.options.thresholds;
  Method method =
      stateless("Canny", [=](const SampleImages& source) { return canny(source.image, blur, thresholds); });
  method.explain = [=](double threshold) { return canny_settings(blur, threshold); };
  return method;
}

Method sobel_method(const Context& /*context*/) {
  return stateless("Sobel", [](const SampleImages& source) { return sobel(source.image); });
}

Method ridge_method(const Context& context) {
  const std::string ink = context.parameters.get("ink");
  const int thresholds = context.options.thresholds;
  Method method = stateless("ridge filter", [=](const SampleImages& source) {
    return ridge_filter(source.image, ink, thresholds);
  });
  method.explain = ridge_filter_settings;
  return method;
}

Method watershed_method(const Context& context) {
  const bool has_ground = context.options.has_ground;
  return stateless("threshold and watershed", [=](const SampleImages& source) {
    return threshold_and_watershed(source.image, has_ground);
  });
}

constexpr std::array kBaselines{
    Baseline{always, without_ants},
    Baseline{for_edges, canny_method, true},
    Baseline{for_edges, sobel_method},
    Baseline{for_lines, ridge_method, true},
    Baseline{for_regions, watershed_method, true},
    Baseline{has_heuristic_maps, suppressed_heuristic_maps},
};

}  // namespace

std::vector<Method> baseline_methods(const Parameters& parameters, const BaselineOptions& options) {
  const Context context{parameters, options};
  std::vector<Method> methods;
  for (const Baseline& baseline : kBaselines) {
    if (baseline.applies(context) && (baseline.is_rival || !options.rivals_only)) {
      methods.push_back(baseline.method(context));
    }
  }
  return methods;
}

}  // namespace aco_edges::cli
