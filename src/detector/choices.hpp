// The words of the parameters that choose a part, each beside the part that it stands for.
#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "aco_edges/parameters.hpp"
#include "published/parts.hpp"

namespace aco_edges {

template <class Part>
struct Word {
  std::string_view text;
  Part part;
};

namespace published {

inline constexpr Word<Contrast> kContrasts[]{{"gradient", Contrast::gradient},
                                             {"clique", Contrast::clique},
                                             {"clique-squares", Contrast::clique_squares},
                                             {"max-3x3", Contrast::max_3x3},
                                             {"sum-3x3", Contrast::sum_3x3},
                                             {"max-5x5", Contrast::max_5x5}};
inline constexpr Word<Function> kFunctions[]{{"linear", Function::linear},
                                             {"quadratic", Function::quadratic},
                                             {"sine", Function::sine},
                                             {"wave", Function::wave}};
inline constexpr Word<Stuck> kStuckRules[]{{"forget", Stuck::forget}, {"jump", Stuck::jump}};
inline constexpr Word<LocalUpdate> kLocalUpdates[]{{"none", LocalUpdate::none},
                                                   {"eta", LocalUpdate::eta},
                                                   {"eta-repeated", LocalUpdate::eta_repeated},
                                                   {"tau0", LocalUpdate::tau0}};
inline constexpr Word<GlobalUpdate> kGlobalUpdates[]{{"ant-system", GlobalUpdate::ant_system},
                                                     {"acs", GlobalUpdate::acs},
                                                     {"decay", GlobalUpdate::decay},
                                                     {"evaporate", GlobalUpdate::evaporate}};
inline constexpr Word<Threshold> kThresholds[]{{"means", Threshold::means},
                                               {"means-above-tau0", Threshold::means_above_tau0},
                                               {"means-once", Threshold::means_once},
                                               {"otsu", Threshold::otsu},
                                               {"tau0", Threshold::tau0}};

}  // namespace published

// `words`, followed by those of the table.
template <class Part, std::size_t kCount>
std::vector<std::string_view> words_of(const Word<Part> (&table)[kCount],
                                       std::vector<std::string_view> words = {}) {
  for (const Word<Part>& word : table) words.push_back(word.text);
  return words;
}

// A value that is no word of the table, such as a number, gives `otherwise`.
template <class Part, std::size_t kCount>
Part chosen(const Parameters& parameters, std::string_view name, const Word<Part> (&table)[kCount],
            Part otherwise = {}) {
  const auto found = std::ranges::find(table, parameters.get(name), &Word<Part>::text);
  return found == std::end(table) ? otherwise : found->part;
}

}  // namespace aco_edges
