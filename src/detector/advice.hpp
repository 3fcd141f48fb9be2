// What to tell the user of a result that is nearly blank though the image is not, or that blur has broken up.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "aco_edges/detector.hpp"

namespace aco_edges {

struct Advice {
  using Setting = std::pair<std::string, std::string>;
  std::string cause;
  // Parameters to set on top of the user's own; "preset" comes first. Empty if none can help.
  std::vector<Setting> remedy;
  bool is_of_blur = false;
};

// Whether advise() would look at the pixels. Never for `classic` and the published presets.
bool is_nearly_blank(const Parameters& parameters, const Summary& result, Memory pixels = Memory::host);

// For a detection without a heuristic map, of an image in host memory. A remedy has been tried, on the CPU,
// on the part of the image that has the most structure. Safe to call from any thread.
std::optional<Advice> advise(const ImageView& image, const Parameters& parameters, const Summary& result);

// "nearly blank: CAUSE; try `--preset fine --scale 1`", or "ragged contours: ...".
std::string as_notice(const Advice& advice);

}  // namespace aco_edges
