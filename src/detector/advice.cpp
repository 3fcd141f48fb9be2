#include "detector/advice.hpp"

#include <cmath>
#include <stdexcept>

#include "detector/jobs.hpp"
#include "detector/parameter_table.hpp"
#include "detector/resolve.hpp"
#include "detector/softness.hpp"
#include "detector/trial.hpp"
#include "detector/value_text.hpp"

namespace aco_edges {
namespace {

// A remedy must promise this many times the edge pixels that were found. `fine` is meant to leave out
// nothing.
double least_gain(const Parameters& parameters) { return parameters.get("heuristic") == "fine" ? 3 : 5; }

bool uses(const Parameters& parameters, const std::string& name) {
  return std::ranges::count(parameters.names(), name) > 0;
}

// Ways to look at the image, the least change first. The user's own is an empty remedy.
std::vector<Advice> methods(const Parameters& parameters, const Summary& result, int block) {
  std::vector<Advice> found{{}};
  const Parameters preset(parameters.preset());
  Advice defaults{"these parameters are too strict for the image", {}};
  for (const char* name : {"threshold", "min-length", "ants", "steps", "tour"}) {
    if (parameters.get(name) != preset.get(name)) defaults.remedy.emplace_back(name, preset.get(name));
  }
  if (!defaults.remedy.empty()) found.push_back(defaults);

  if (finds_lines(parameters) && parameters.get("ink") != "both") {
    const std::string other = parameters.get("ink") == "dark" ? "bright" : "dark";
    // First, since more contrast would only bring out the lines' flanks.
    found.insert(found.begin(), {"the image's lines are " + other, {{"ink", other}}});
  }
  const std::string cause = block == 1 ? "the image's structures are finer than these settings look for"
                                       : "the image's structures are faint beside its noise, or blurred";
  const std::string scale = std::to_string(block);
  const bool has_own_weights =
      uses(parameters, "weights") && parameters.get("weights") != preset.get("weights");
  if (!finds_lines(parameters) && !has_own_weights && parameters.preset() != "fine") {
    found.push_back({cause, {{"preset", "fine"}, {"scale", scale}}});
  } else if (result.scale != block) {
    found.push_back({cause, {{"scale", scale}}});
  }
  return found;
}

// From the darkest to the brightest structure but for a few outliers, as LOW:HIGH in few digits.
std::optional<std::string> range_of(const Structure& structure) {
  std::vector<float> lows;
  std::vector<float> highs;
  for (std::size_t cell = 0; cell < structure.marked.size(); ++cell) {
    if (structure.marked[cell] == 0 || !(structure.colours[cell].size() > 0)) continue;
    lows.push_back(structure.colours[cell].low);
    highs.push_back(structure.colours[cell].high);
  }
  if (lows.empty()) return std::nullopt;
  const auto outliers = std::ssize(lows) / 20;
  std::ranges::nth_element(lows, lows.begin() + outliers);
  std::ranges::nth_element(highs, highs.begin() + outliers, std::greater());
  const Extent of_structure{lows[outliers], highs[outliers]};
  // Clipping loses the faintest structure, so it must gain much.
  const Extent whole = colours_in(structure, {0, 0, structure.columns, structure.rows});
  const Extent& chosen = whole.size() < 2.5F * of_structure.size() ? whole : of_structure;
  const double low = chosen.low;
  const double high = chosen.high;
  const double digits = 1 - std::floor(std::log10(high - low));
  const double unit = std::pow(10, std::abs(digits));
  const auto text = [&](double value) {
    return number_text(digits > 0 ? std::round(value * unit) / unit + 0.0
                                  : std::round(value / unit) * unit + 0.0);
  };
  return text(low) + ":" + text(high);
}

// Ways to bring out faint structure, the user's own first.
std::vector<Advice> readings(const Parameters& parameters, const Structure& structure, int block) {
  std::vector<Advice> found{{}};
  for (const char* grey : {"0", "1"}) {
    if (structure.in_alpha && parameters.get("background") != grey)
      found.push_back(
          {"the image is as grey as the background behind its clear pixels", {{"background", grey}}});
  }
  const auto range = range_of(structure);
  if (range)
    found.push_back(
        {"the image's structures span little of the range from black to white", {{"range", *range}}});
  // Blurred, any scatter of faulty pixels would pass a low threshold.
  if (block > 1) return found;
  const std::string shading = "the image's structures are faint beside its shading, or crowded";
  found.push_back({shading, {{"threshold", "0.1"}}});
  if (range) found.push_back({shading, {{"range", *range}, {"threshold", "0.1"}}});
  return found;
}

// Throws ParameterError if the remedy's preset does not take one of the user's changes.
Parameters with_remedy(const Parameters& parameters, const Advice& advice, double scale_so_far) {
  const Parameters preset(parameters.preset());
  const bool changes_preset = !advice.remedy.empty() && advice.remedy.front().first == "preset";
  Parameters changed(changes_preset ? advice.remedy.front().second : parameters.preset());
  for (const std::string& name : parameters.names()) {
    if (parameters.get(name) != preset.get(name)) changed.set(name, parameters.get(name));
  }
  if (parameters.held_weights() != nullptr) changed.hold_weights(*parameters.held_weights());
  // "auto" would choose by the size of the crop.
  changed.set("scale", scale_so_far);
  for (const auto& [name, value] : std::span(advice.remedy).subspan(changes_preset ? 1 : 0))
    changed.set(name, value);
  changed.validate();
  return changed;
}

// How well the remedy finds the structure, from 0 to 1.
double merit(const ImageView& image, const Structure& structure, Parameters parameters,
             const Summary& result) {
  const Window window = busiest_window(structure, number(parameters, "scale"));
  // A crop with less contrast than the whole image would get another range, and prove nothing.
  const float contrast = colours_in(structure, {0, 0, structure.columns, structure.rows}).size();
  if (parameters.get("range") == "auto" && colours_in(structure, window).size() < 0.7 * contrast) return 0;
  // The ring round a faulty pixel is no find.
  parameters.set("min-length", std::max(12, static_cast<int>(number(parameters, "min-length"))));
  const Trial trial = try_parameters(image, structure, window, parameters);
  if (trial.edge_pixels <= least_gain(parameters) * static_cast<double>(result.edge_pixels)) return 0;
  // Some true edges are too faint for the first pass.
  return trial.recall * std::min(1.0, trial.precision / 0.7);
}

// The first remedy that finds nearly all, or else the best; a later one is a larger change, and must earn it.
std::optional<Advice> best_remedy(const ImageView& image, const Structure& structure, int block,
                                  const Parameters& parameters, const Summary& result) {
  constexpr double kNearlyAll = 0.93;
  constexpr double kMargin = 0.05;
  double to_beat = 0.5;
  std::optional<Advice> best;
  const std::vector<Advice> ways_to_read = readings(parameters, structure, block);
  for (const Advice& method : methods(parameters, result, block)) {
    for (const Advice& reading : ways_to_read) {
      Advice advice{method.remedy.empty() ? reading.cause : method.cause, method.remedy};
      advice.remedy.insert(advice.remedy.end(), reading.remedy.begin(), reading.remedy.end());
      const auto& remedy = advice.remedy;
      if (remedy.empty() || std::ranges::count(remedy, remedy.back().first, &Advice::Setting::first) > 1)
        continue;
      double found = 0;
      try {
        found = merit(image, structure, with_remedy(parameters, advice, result.scale), result);
      } catch (const std::invalid_argument&) {  // The remedy does not apply, or the crop has no finite pixel.
        continue;
      }
      if (found >= kNearlyAll) return advice;
      if (found <= to_beat) continue;
      to_beat = found + kMargin;
      best = advice;
    }
  }
  return best;
}

// A line that is drawn once, along its middle, has half the edge pixels that its outline would have.
bool finds_it_all(const ImageView& image, const Structure& structure, const Parameters& parameters,
                  const Summary& result) {
  constexpr double kAll = 0.85;
  const double length = static_cast<double>(std::ranges::count(structure.marked, 1)) * structure.cell_side;
  if (static_cast<double>(result.edge_pixels) < length / 4) return false;
  const Window window = busiest_window(structure, result.scale);
  return try_parameters(image, structure, window, with_remedy(parameters, {}, result.scale)).recall >= kAll;
}

// Noise makes a ridge wander on a slope that is much wider than the grid's pixels, and then break.
std::optional<Advice> advise_on_blur(const ImageView& image, const Parameters& parameters,
                                     const Summary& result) {
  const Softness softness = measure_softness(image);
  if (softness.width < 5 * result.scale) return std::nullopt;
  Advice advice{"the image's edges are soft", {{"scale", std::to_string((softness.width + 1) / 3)}}, true};
  const ImageView part = crop_round(image, softness.x, softness.y, static_cast<int>(384 * result.scale));
  const Pieces before = count_pieces(part, with_remedy(parameters, {}, result.scale));
  const Pieces after = count_pieces(part, with_remedy(parameters, advice, result.scale));
  const bool is_mended = after.count <= before.count && after.length > 0.4 * before.length &&
                         (2 * after.count <= before.count || after.length < 0.993 * before.length);
  return is_mended ? std::optional(advice) : std::nullopt;
}

}  // namespace

bool is_nearly_blank(const Parameters& parameters, const Summary& result, Memory pixels) {
  std::int64_t few = 2 * (std::int64_t{result.width} + result.height);
  // Scraps of a lost mesh can be many. Looking for one is not worth a copy from the device.
  if (pixels == Memory::host && parameters.get("heuristic") == "fine")
    few = std::max(few, std::int64_t{result.width} * result.height / 24);
  return result.edge_pixels < few && uses(parameters, "scale") && !finds_objects(parameters);
}

std::optional<Advice> advise(const ImageView& image, const Parameters& parameters, const Summary& result) {
  if (!is_nearly_blank(parameters, result)) return std::nullopt;
  const ImageView view = make_job(image, std::nullopt).image;
  if (result.edge_pixels > 0 && !finds_lines(parameters)) {
    if (auto advice = advise_on_blur(view, parameters, result)) return advice;
  }
  const double to_beat = least_gain(parameters) * static_cast<double>(result.edge_pixels);
  // A photo of one object has as few edges as this, but leaves out only its texture.
  if (result.edge_pixels >= (std::int64_t{result.width} + result.height) / 2) {
    const double share = share_of_stark_cells(view);
    const double length = share * result.width * result.height / 8;
    if (share < 0.1 || length <= to_beat) return std::nullopt;
  }
  for (const int block : {1, 4}) {
    const Structure structure = find_structure(view, block);
    if (structure.most_opacity < 0.1) {
      const std::string percent = number_text(std::ceil(1000 * structure.most_opacity) / 10);
      return Advice{"the alpha channel hides everything: no pixel is more than " + percent + "% opaque", {}};
    }
    // An edge that was found accounts for the cells along it.
    const auto marked = static_cast<double>(std::ranges::count(structure.marked, 1));
    if (marked * structure.cell_side <= to_beat) continue;
    if (auto advice = best_remedy(view, structure, block, parameters, result))
      return finds_it_all(view, structure, parameters, result) ? std::nullopt : advice;
  }
  return std::nullopt;
}

std::string as_notice(const Advice& advice) {
  std::string flags;
  for (const auto& [name, value] : advice.remedy) flags.append(" --").append(name).append(" ").append(value);
  return (advice.is_of_blur ? "ragged contours: " : "nearly blank: ") + advice.cause +
         (flags.empty() ? "" : "; try `" + flags.substr(1) + "`");
}

}  // namespace aco_edges
