#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <set>

#include "aco_edges/errors.hpp"
#include "detector/parameter_table.hpp"
#include "detector/resolve.hpp"
#include "published/presets.hpp"
#include "support/scenes.hpp"

namespace aco_edges::testing {
namespace {

std::string refusal(const std::string& parameters) {
  try {
    const Detector detector(parameters_from(parameters), {"cpu", 1});
  } catch (const ParameterError& error) {
    return error.what();
  }
  return "accepted";
}

// Every other choice of a part, and one other value of a number.
std::vector<std::string> other_values(const Parameters& parameters, const std::string& name) {
  const std::map<std::string, std::string> numbers{
      {"ants", "7"},  {"steps", "9"},       {"seed", "2"},        {"lambda", "0.3"},   {"eta-sum", "0.01"},
      {"q0", "0.9"},  {"alpha", "5"},       {"beta", "7"},        {"memory", "3"},     {"rho", "0.6"},
      {"phi", "0.9"}, {"psi", "0.7"},       {"tau0", "3"},        {"tau-min", "2"},    {"min-eta", "0.4"},
      {"tour", "5"},  {"threshold", "0.8"}, {"thin-rounds", "1"}, {"range", "90:140"}, {"background", "0"}};
  const ParameterInfo info = narrowed(find_parameter(name), Method::published);
  if (info.kind == ValueKind::flag) return {parameters.get(name) == "true" ? "false" : "true"};
  if (info.kind != ValueKind::word) return {numbers.at(name)};
  std::vector<std::string> words(info.words.begin(), info.words.end());
  std::erase(words, parameters.get(name));
  return words;
}

TEST(Parameters, EveryOneChangesTheResult) {
  Picture<> scene = busy_scene(48, 40, 4);
  // Ants get stuck where it is flat.
  std::fill_n(scene.samples.begin(), scene.samples.size() / 4, 255);
  const auto outcome = [&](const Parameters& parameters) {
    return fingerprint(Detector(parameters, {"cpu", 1}).detect(scene.view(), {.map = MapKind::pheromone}));
  };
  for (const std::string preset : kPublishedPresets) {
    // The lowest threshold leaves edges that take several rounds to thin.
    const Parameters usual = parameters_from(preset + " ants=60 steps=150 threshold=tau0");
    const std::uint64_t unchanged = outcome(usual);
    for (const std::string& name : usual.names()) {
      for (const std::string& value : other_values(usual, name)) {
        EXPECT_NE(outcome(Parameters(usual).set(name, value)), unchanged)
            << preset << " " << name << "=" << value;
      }
    }
  }
}

TEST(Parameters, EachThresholdRuleGivesItsOwnEdges) {
  const Picture<> scene = busy_scene(80, 60);
  std::set<std::array<std::uint64_t, 2>> maps;
  const auto rules = narrowed(find_parameter("threshold"), Method::published).words;
  for (const std::string_view rule : rules) {
    // With so faint a heuristic most visits lower the pheromone, and the means fall below tau0.
    const std::string parameters = "tian threshold=" + std::string(rule);
    maps.insert({fingerprint(detect(parameters, scene.view())),
                 fingerprint(detect(parameters + " eta-sum=0.05", scene.view()))});
  }
  EXPECT_EQ(maps.size(), rules.size());
}

TEST(Parameters, OneThatTheMethodDoesNotUseIsRefused) {
  EXPECT_EQ(refusal("tian scale=2"), "scale: not used by preset tian");
  EXPECT_EQ(refusal("photo memory=8"), "memory: not used by preset photo");
  EXPECT_EQ(refusal("tian q0=0.5"), "q0: not used by preset tian unless transition is acs");
  EXPECT_EQ(refusal("tian q0=0.5 transition=acs"), "accepted");
  for (const char* parameters :
       {"classic inertia=0.5", "classic hysteresis=0.5", "classic gap=1", "classic min-length=3",
        "classic lambda=2", "classic psi=0.1", "classic phi=0.1", "classic heuristic=photo",
        "classic threshold=auto", "tian min-eta=0.1", "tian thin-rounds=2", "tian local-update=none rho=0.1",
        "baterina tau-min=0.1", "liu-fang function=sine", "nezamabadi eta-sum=1", "photo heuristic=clique",
        "photo threshold=otsu", "fine thin=true", "fine tour=257"}) {
    const std::string_view last = std::strrchr(parameters, ' ') + 1;
    EXPECT_TRUE(refusal(parameters).starts_with(last.substr(0, last.find('=')))) << parameters;
  }
}

TEST(Parameters, BudgetsFollowThePapersRules) {
  const auto budget = [](const char* preset, int width, int height) {
    const Settings settings = resolve(Parameters(preset), width, height);
    return std::array{settings.ants, settings.steps, settings.published.pheromone.tour,
                      settings.published.move.memory};
  };
  EXPECT_EQ(budget("classic", 481, 321), (std::array{1024, 512, 1, 32}));
  EXPECT_EQ(budget("tian", 481, 321), (std::array{392, 160, 40, 0}));
  EXPECT_EQ(budget("tian-demo", 128, 128), (std::array{128, 900, 1, 40}));
  EXPECT_EQ(budget("tian-demo", 481, 321), (std::array{393, 2700, 1, 30}));
  EXPECT_EQ(budget("tian-demo", 512, 512), (std::array{512, 4500, 1, 20}));
  EXPECT_EQ(budget("nezamabadi", 256, 256), (std::array{256, 1500, 1, 39}));
  EXPECT_EQ(budget("baterina", 256, 256), (std::array{512, 400, 40, 8}));
  EXPECT_EQ(budget("liu-fang", 481, 321), (std::array{392, 3534, 1178, 40}));
}

}  // namespace
}  // namespace aco_edges::testing
