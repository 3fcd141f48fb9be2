#include "cli/tune/search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

#include "cli/text.hpp"
#include "detector/parameter_table.hpp"

namespace aco_edges::cli {
namespace {

// A smaller gain is within the difference between two seeds, and would not carry over to other images.
constexpr double kLeastGain = 0.0005;
constexpr double kShareForOds = 0.7;
// Steps are shares of a parameter's range.
constexpr double kFirstStep = 0.25;
constexpr double kLastStep = 0.02;

std::string rounded(double value) { return fmt::format("{:.3g}", value); }

// One parameter, with its range mapped to 0..1.
class Axis {
 public:
  Axis(const std::string& parameter, Bounds range)
      : name(parameter), range_(range), whole_(find_parameter(parameter).kind == ValueKind::integer) {}

  // Empty while the value is a word, such as "auto".
  [[nodiscard]] std::optional<double> position(const Parameters& parameters) const {
    const std::optional<double> number = to_number<double>(parameters.get(name));
    if (!number) return std::nullopt;
    const double value = std::clamp(*number, range_.low, range_.high);
    return by_ratio() ? std::log(value / range_.low) / std::log(range_.high / range_.low)
                      : (value - range_.low) / (range_.high - range_.low);
  }

  [[nodiscard]] Parameters moved_to(double position, Parameters parameters) const {
    position = std::clamp(position, 0.0, 1.0);
    const double value = by_ratio() ? range_.low * std::pow(range_.high / range_.low, position)
                                    : std::lerp(range_.low, range_.high, position);
    return parameters.set(name, whole_ ? fmt::format("{:.0f}", value) : rounded(value));
  }

  std::string name;
  double step = kFirstStep;
  double direction = 1;
  double promise = 1;  // How much the score moved in its last turn; the most promising goes next.
  bool inert = false;  // Its first turn did not change the score at all.

 private:
  [[nodiscard]] bool by_ratio() const { return range_.low > 0 && range_.high >= 8 * range_.low; }

  Bounds range_;
  bool whole_;
};

class Allowance {
 public:
  Allowance(const Budget& budget, const Objectives& objectives) : budget_(budget), objectives_(objectives) {}

  [[nodiscard]] int trials() const { return trials_; }
  [[nodiscard]] double spent() const {
    if (budget_.trials > 0) return static_cast<double>(trials_) / budget_.trials;
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count() / budget_.seconds;
  }
  void count_trial() {
    ++trials_;
    objectives_.on_trial(std::min(spent(), 1.0));
  }

 private:
  Budget budget_;
  const Objectives& objectives_;
  int trials_ = 0;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

std::string key_of(const Parameters& parameters) {
  std::string key;
  for (const std::string& name : parameters.names()) key += parameters.get(name) + ' ';
  return key;
}

// A compass search: along one axis at a time, onwards while that pays, and with half the step when neither
// direction does. It needs no gradient and few trials, and is the same on every run.
class Climb {
 public:
  using Score = std::function<double(const Parameters&)>;
  using OnBest = std::function<void(const Parameters&)>;

  Climb(const Parameters& start, Score score, OnBest on_best, Allowance& allowance, double limit)
      : best_(start),
        score_(std::move(score)),
        on_best_(std::move(on_best)),
        allowance_(allowance),
        limit_(limit) {
    best_score_ = score_of(start).value_or(0);
    on_best_(best_);
  }

  [[nodiscard]] const Parameters& best() const { return best_; }

  // Moves there if it is better. Returns its score less the best before, or 0 if the budget is spent.
  double attempt(const Parameters& candidate) {
    const double gain = score_of(candidate).value_or(best_score_) - best_score_;
    if (gain >= kLeastGain) {
      best_ = candidate;
      best_score_ += gain;
      on_best_(best_);
    }
    return gain;
  }

  void run(std::vector<Axis>& axes) {
    while (allowance_.spent() < limit_) {
      const auto next = std::ranges::max_element(axes, {}, &Axis::promise);
      if (next == axes.end() || next->promise == 0) return;
      take_turn(*next);
    }
  }

 private:
  std::optional<double> score_of(const Parameters& parameters) {
    const std::string key = key_of(parameters);
    if (const auto known = known_.find(key); known != known_.end()) return known->second;
    if (allowance_.trials() > 0 && allowance_.spent() >= limit_) return std::nullopt;
    const double score = known_[key] = score_(parameters);
    allowance_.count_trial();
    return score;
  }

  void take_turn(Axis& axis) {
    const double score_before = best_score_;
    const bool first_turn = axis.promise == 1;
    double largest_change = 0;
    const auto move = [&](double position) {
      const double gain = attempt(axis.moved_to(position, best_));
      largest_change = std::max(largest_change, std::abs(gain));
      return gain >= kLeastGain;
    };
    const int trials_before = allowance_.trials();
    for (int tries = 0; tries < 2 && best_score_ == score_before && !axis.inert; ++tries) {
      // A word has no place on the axis, so the steps then start from the middle.
      while (move(axis.position(best_).value_or(0.5) + axis.direction * axis.step)) {
      }
      axis.direction = -axis.direction;
      axis.inert = first_turn && largest_change == 0 && allowance_.trials() > trials_before;
    }
    axis.step /= 2;
    axis.promise = axis.step < kLastStep ? 0 : largest_change * axis.step;
  }

  Parameters best_;
  double best_score_ = 0;
  Score score_;
  OnBest on_best_;
  Allowance& allowance_;
  double limit_;
  std::map<std::string, double> known_;
};

// `parameters` with the preset's own values for `names`.
Parameters with_defaults(Parameters parameters, const std::vector<std::string>& names) {
  const Parameters preset(parameters.preset());
  for (const std::string& name : names) parameters.set(name, preset.get(name));
  return parameters;
}

}  // namespace

SearchResult search_parameters(const Parameters& start, const std::vector<std::string>& kept,
                               const Objectives& objectives, const Budget& budget) {
  std::vector<Axis> axes, binary_axes;
  std::vector<std::string> free;
  for (const std::string& name : start.names()) {
    if (std::ranges::count(kept, name) > 0) continue;
    const Bounds range = find_parameter(name).search;
    const bool searched = range.low < range.high;
    if (searched) axes.emplace_back(name, range);
    // More ants or steps only buy a better score with time, so these go no further than the preset's.
    if (searched || name == "ants" || name == "steps") free.push_back(name);
  }

  Allowance allowance(budget, objectives);
  if (!objectives.graded) {
    Climb climb(start, objectives.binary_f, objectives.on_best, allowance, 1);
    climb.attempt(with_defaults(start, free));
    if (const std::string name = "threshold";
        std::ranges::count(start.names(), name) > std::ranges::count(kept, name)) {
      binary_axes.emplace_back(name, Bounds{0.01, 1}).step = kFirstStep / 2;
      axes.insert(axes.begin(), binary_axes.front())->step = kFirstStep / 4;
    }
    climb.run(binary_axes);
    climb.run(axes);
    return {climb.best(), allowance.trials()};
  }

  std::map<std::string, double> ods_thresholds;
  const auto ods = [&](const Parameters& parameters) {
    const Objectives::Graded scores = objectives.graded(parameters);
    ods_thresholds[key_of(parameters)] = scores.threshold;
    return scores.ods;
  };
  Climb graded(start, ods, objectives.on_best, allowance, kShareForOds);
  graded.attempt(with_defaults(start, free));
  graded.run(axes);

  Climb binary(graded.best(), objectives.binary_f, objectives.on_best, allowance, 1);
  if (const std::string name = "threshold"; std::ranges::count(kept, name) == 0) {
    binary.attempt(with_defaults(graded.best(), {name}));
    binary.attempt(Parameters(graded.best()).set(name, rounded(ods_thresholds.at(key_of(graded.best())))));
    binary_axes.emplace_back(name, Bounds{0.01, 1}).step = kFirstStep / 4;
  }
  for (const Axis& axis : axes) {
    if (axis.inert) binary_axes.emplace_back(axis.name, find_parameter(axis.name).search);
  }
  binary.run(binary_axes);
  return {binary.best(), allowance.trials()};
}

}  // namespace aco_edges::cli
