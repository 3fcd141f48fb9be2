#include <algorithm>
#include <array>
#include <cmath>

#include "aco_edges/errors.hpp"
#include "aco_edges/parameters.hpp"
#include "detector/parameter_table.hpp"
#include "detector/value_text.hpp"

namespace aco_edges {
namespace {

constexpr std::string_view kOwn =
    "ants=auto steps=512 seed=1 alpha=1 beta=2 rho=0.25 tau0=0.01 inertia=0.75 threshold=auto gap=4 "
    "min-area=8 no-ants=false range=auto background=0.5";

// A value for every part, so that any part can be swapped into any of these presets.
constexpr std::string_view kPublished =
    "ants=auto steps=auto seed=1 function=linear lambda=1 eta-sum=auto transition=roulette q0=0.4 "
    "stuck=forget local-update=none phi=0.05 psi=0.05 tau0=0.0001 tau-min=0 min-eta=0 thin=false "
    "thin-rounds=32 no-ants=false range=auto background=0.5";

constexpr PresetInfo published_preset(std::string_view name, std::string_view summary,
                                      std::string_view citation, std::string_view values,
                                      AutoValues (*auto_values)(double, double)) {
  return {name, summary, citation, kPublished, values, Method::published, auto_values};
}

AutoValues classic_sizes(double width, double height) {
  return {std::max(1024.0, std::floor(width * height / 256))};
}
AutoValues tian_sizes(double width, double height) { return {std::floor(std::sqrt(width * height))}; }
AutoValues nezamabadi_sizes(double width, double height) { return {std::round(std::sqrt(width * height))}; }
AutoValues baterina_sizes(double width, double height) { return {std::ceil(width * height / 128)}; }

AutoValues tian_demo_sizes(double width, double height) {
  const double side = std::sqrt(width * height);
  if (side < 256) return {std::round(side), 3 * 300, 0, 40};
  if (side < 512) return {std::round(side), 3 * 900, 0, 30};
  return {std::round(side), 3 * 1500, 0, 20};
}

AutoValues liu_fang_sizes(double width, double height) {
  const double side = std::sqrt(width * height);
  const double tour = std::floor(3 * side);
  const double memory = std::floor(std::sqrt(2 * width + 2 * height));
  return {std::floor(side), 3 * tour, tour, std::min(memory, find_parameter("memory").allowed.high)};
}

constexpr std::array kPresets{
    PresetInfo{"photo", "Outlines of objects, without their texture", "", kOwn,
               "heuristic=photo tour=16 scale=auto hysteresis=0.75 min-length=8"},
    PresetInfo{"fine", "Every crisp edge: microscopy, documents, machine parts, line art", "", kOwn,
               "heuristic=fine tour=16 scale=1 hysteresis=0.85 min-length=6"},
    PresetInfo{"lines", "Centre lines of thin structures: cracks, vessels, strokes", "", kOwn,
               "heuristic=lines steps=240 alpha=2 beta=3 rho=0 tau0=0.05 inertia=0.55 tour=12 "
               "scale=1 hysteresis=0.55 min-length=10"},
    PresetInfo{"deep", "Outlines of objects, with a convolutional network as the heuristic", "", kOwn,
               "heuristic=deep beta=4 tour=16 scale=auto hysteresis=0.8 gap=3 min-length=8"},
    PresetInfo{"objects", "Closed tours round nuclei, particles, bubbles and coins", "", kOwn,
               "heuristic=objects steps=1024 beta=2.5 tau0=1 tour=256 scale=1 min-area=12 hysteresis=0.75 "
               "min-length=8"},
    published_preset(
        "classic", "The textbook colony: eight neighbours, a memory, an update after every step", "",
        "steps=512 heuristic=gradient alpha=0.25 beta=3 memory=32 stuck=jump global-update=ant-system "
        "rho=0.002 tau0=0.1 tau-min=0.1 min-eta=0.05 tour=1 threshold=0.15 thin=true thin-rounds=8",
        classic_sizes),
    published_preset(
        "tian", "Tian's method after the paper, adapted to larger images",
        "J. Tian, W. Yu and S. Xie, An ant colony optimization algorithm for image edge detection, "
        "IEEE Congress on Evolutionary Computation, 2008",
        "steps=160 heuristic=clique alpha=1 beta=0.1 memory=0 local-update=eta global-update=decay rho=0.1 "
        "tour=40 threshold=means-above-tau0",
        tian_sizes),
    published_preset(
        "tian-demo", "Tian's method as the authors' MATLAB demo runs it",
        "The demo program for J. Tian, W. Yu and S. Xie, An ant colony optimization algorithm for image edge "
        "detection, IEEE Congress on Evolutionary Computation, 2008",
        "heuristic=clique-squares lambda=10 eta-sum=100 alpha=0.1 beta=1 memory=auto "
        "local-update=eta-repeated global-update=evaporate rho=0.1 tour=1 threshold=means-once",
        tian_demo_sizes),
    published_preset("nezamabadi", "Ant System on the largest contrast in 3x3 pixels, thinned",
                     "H. Nezamabadi-pour, S. Saryazdi and E. Rashedi, Edge detection using ant algorithms, "
                     "Soft Computing, 2006",
                     "steps=1500 heuristic=max-3x3 alpha=2.5 beta=2 memory=39 stuck=jump "
                     "global-update=ant-system rho=0.02 "
                     "tau-min=0.0001 min-eta=0.08 tour=1 threshold=means thin=true",
                     nezamabadi_sizes),
    published_preset(
        "baterina", "Ant Colony System on the summed contrast in 3x3 pixels",
        "A. V. Baterina and C. Oppus, Image edge detection using ant colony optimization, WSEAS Transactions "
        "on Signal Processing, 2010",
        "steps=400 heuristic=sum-3x3 transition=acs alpha=1 beta=1 memory=8 local-update=tau0 "
        "global-update=acs rho=0.1 tau0=0.1 tour=40 threshold=otsu",
        baterina_sizes),
    published_preset(
        "liu-fang", "Ant System on the largest contrast in 5x5 pixels",
        "X. Liu and S. Fang, A convenient and robust edge detection method based on ant colony optimization, "
        "Optics Communications, 2015",
        "heuristic=max-5x5 alpha=2 beta=2 memory=auto stuck=jump global-update=ant-system rho=0.02 "
        "min-eta=0.1 tour=auto threshold=tau0",
        liu_fang_sizes),
};

}  // namespace

std::span<const PresetInfo> preset_table() { return kPresets; }

const PresetInfo& find_preset(std::string_view name) {
  const auto found = std::ranges::find(kPresets, name, &PresetInfo::name);
  if (found == kPresets.end()) {
    throw ParameterError("preset", "must be " + either_of(preset_names()) + ", not " + in_quotes(name));
  }
  return *found;
}

std::vector<std::string> preset_names() {
  std::vector<std::string> names(kPresets.size());
  std::ranges::transform(kPresets, names.begin(), &PresetInfo::name);
  return names;
}

}  // namespace aco_edges
