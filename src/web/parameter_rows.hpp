// The table of parameters and presets, as the page's controls need it. types.d.ts has the shapes.
#pragma once

#include <nlohmann/json.hpp>

#include "aco_edges/detector.hpp"

namespace aco_edges::web {

using Json = nlohmann::json;

Json list_presets();

// From a request's `preset` and `changes`. Throws ParameterError.
Parameters parameters_of(const Json& request);

// A row for each parameter in use. A change that is refused, or of no use, is left out.
Json describe_parameters(const Json& request);

// What "auto" came to.
Json automatic_values(const Parameters& parameters, const Summary& summary, bool of_regions);

}  // namespace aco_edges::web
