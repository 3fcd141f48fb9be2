#include "cli/detect/long_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/console.hpp"
#include "cli/text.hpp"
#include "detector/devices.hpp"

namespace aco_edges::cli {
namespace {

constexpr int kUsualSteps = 512;

std::string duration_text(double seconds) {
  constexpr std::array<std::pair<const char*, double>, 4> kUnits{
      {{"year", 365 * 86400}, {"day", 86400}, {"hour", 3600}, {"minute", 60}}};
  for (const auto& [unit, length] : kUnits) {
    if (seconds >= 2 * length) return count_of(std::llround(seconds / length), unit);
  }
  return count_of(std::llround(seconds), "second");
}

}  // namespace

bool may_take_long(const Parameters& parameters, int width, int height) {
  constexpr double kManyMoves = 4e9;
  const double ants =
      to_number<double>(parameters.get("ants")).value_or(std::max(1024.0, width / 256.0 * height));
  return parameters.get("no-ants") != "true" &&
         ants * to_number<int>(parameters.get("steps")).value_or(kUsualSteps) >= kManyMoves;
}

void announce_duration(const Parameters& parameters, const DeviceOptions& device, const ImageView& image) {
  constexpr double kTrialMilliseconds = 200;
  constexpr double kWorthSaying = 20;  // Seconds.
  const std::string chosen = choose_device(parameters, device, image.width, image.height);
  const std::optional<int> ants = to_number<int>(parameters.get("ants"));
  const int steps = to_number<int>(parameters.get("steps")).value_or(kUsualSteps);
  Parameters trial = parameters;
  if (ants)
    trial.set("ants", std::min(*ants, chosen == "cpu" ? 1 << 14 : 1 << 18));  // Enough to fill the device.
  const auto run = [&](int trial_steps) -> Summary {
    Detector detector(trial.set("steps", trial_steps), {chosen, device.threads});
    static_cast<void>(detector.detect(image));  // Sets up what the real run sets up only once.
    return detector.detect(image);
  };

  // The difference between two runs leaves out the work that does not grow with the moves.
  const Summary shortest = run(1);
  Summary longer = shortest;
  while (longer.milliseconds - shortest.milliseconds < kTrialMilliseconds && longer.steps * 16 <= steps)
    longer = run(longer.steps * 4);
  if (longer.steps == shortest.steps) return;
  const double moves =
      static_cast<double>(ants.value_or(longer.ants)) * steps * static_cast<double>(device.expected_images);
  const double seconds = moves * (longer.milliseconds - shortest.milliseconds) / 1000 / longer.ants /
                         (longer.steps - shortest.steps);
  if (seconds < kWorthSaying) return;
  print_message(fmt::format("{:.2g} moves will take about {} on {}; --ants and --steps set their number",
                            moves, duration_text(seconds), chosen));
}

}  // namespace aco_edges::cli
