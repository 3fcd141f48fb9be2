// Loops over pairs of pixels, for rules that read a plane of half the size: vector code cannot load at x / 2.
#pragma once

#include <type_traits>

#include "core/executor.hpp"

namespace aco_edges {

// Runs a rule on two pixels side by side. At an odd width the last one falls in the margin. A rule that
// returns its values for store() lets the two share their loads, which no store may come between.
template <class Rule>
struct InPairs {
  static constexpr int kRun = run_of<Rule>();
  Rule rule;

  ACO_RULE void operator()(int half_x, int y) const {
    if constexpr (std::is_void_v<decltype(rule(half_x, 0, y))>) {
      rule(half_x, 0, y);
      rule(half_x, 1, y);
    } else {
      const auto left = rule(half_x, 0, y);
      const auto right = rule(half_x, 1, y);
      rule.store(2 * half_x, y, left);
      rule.store(2 * half_x + 1, y, right);
    }
  }
};

// rule(half_x, side, y) for each pixel of `out`, a plane or a stack.
template <Executor E, class Out, class Rule>
void for_pixel_pairs(E& executor, const Out& out, const Rule& rule) {
  executor.for_each_pixel(half_of(out.width), out.height, InPairs<Rule>{rule});
}

}  // namespace aco_edges
