// The one table of parameters and presets behind the flags, TOML, JSON, tune and Python.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "aco_edges/parameters.hpp"
#include "core/parameter_info.hpp"

namespace aco_edges {

enum class Method { own, published };

// What "auto" stands for at one size of image; 0 where the preset has a number instead.
struct AutoValues {
  double ants = 0;
  double steps = 0;
  double tour = 0;
  double memory = 0;
};

struct PresetInfo {
  std::string_view name;
  std::string_view summary;
  std::string_view citation;  // Empty for our own.
  std::string_view family;    // The values of all presets of its kind: "name=value", between spaces.
  std::string_view values;    // Its own, which win.
  Method method = Method::own;
  AutoValues (*auto_values)(double width, double height) = nullptr;  // Of a published method.
};

std::span<const ParameterInfo> parameter_table();
std::span<const PresetInfo> preset_table();

// Throws ParameterError for an unknown name.
const ParameterInfo& find_parameter(std::string_view name);

// The parameter with only the values that this method takes.
ParameterInfo narrowed(ParameterInfo parameter, Method method);

// Throws ParameterError for an unknown name.
const PresetInfo& find_preset(std::string_view name);

// Whether the contours are centre lines with widths, and not edges. Then there is a parameter `ink`.
bool finds_lines(const Parameters& parameters);

// Whether the contours are closed tours round objects, which have confidences and leave out the ground.
bool finds_objects(const Parameters& parameters);

// For help and errors: "a whole number from 1 to 16777216, or auto".
std::string describe_range(const ParameterInfo& parameter);

}  // namespace aco_edges
