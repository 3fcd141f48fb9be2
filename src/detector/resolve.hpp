// From parameters to the settings for one size of image.
#pragma once

#include "aco_edges/parameters.hpp"
#include "detector/parts.hpp"
#include "method/settings.hpp"

namespace aco_edges {

// A word, such as "auto", gives `otherwise`.
double number(const Parameters& parameters, std::string_view name, double otherwise = 0);

inline float real(const Parameters& parameters, std::string_view name) {
  return static_cast<float>(number(parameters, name));
}

// Null unless the heuristic has one. Reads the weights' file, and throws ParameterError for a bad one.
std::shared_ptr<const network::Network> network_for(const Parameters& parameters);

// A caller that resolves often passes network_for(parameters), so that the file is read once.
Settings resolve(const Parameters& parameters, int width, int height, bool has_heuristic_map = false,
                 std::shared_ptr<const network::Network> network = nullptr);

// For one window of a large image, which gets its share of the ants.
Settings resolve_window(Parameters parameters, int width, int height, const WholeImage& whole,
                        std::shared_ptr<const network::Network> network);

// Under our own presets.
double ants_for(const Parameters& parameters, double grid_pixels);

}  // namespace aco_edges
