#include "cli/score_flags.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "cli/options.hpp"

namespace aco_edges::cli {
namespace {

template <class Value>
struct Word {
  const char* text;
  Value value;
};

constexpr std::array<Word<io::Polarity>, 4> kPolarities{{{"auto", io::Polarity::automatic},
                                                         {"bright", io::Polarity::bright},
                                                         {"dark", io::Polarity::dark},
                                                         {"alpha", io::Polarity::alpha}}};
constexpr std::array<Word<eval::TruthAs>, 3> kTruthKinds{{{"lines", eval::TruthAs::lines},
                                                          {"outlines", eval::TruthAs::outlines},
                                                          {"centres", eval::TruthAs::centres}}};

constexpr std::array<Word<bool>, 2> kScoredMaps{{{"edges", false}, {"regions", true}}};

template <class Words, class Target>
void add_kind(CLI::App& app, const std::string& names, const Words& words, Target& target,
              const std::string& help) {
  std::vector<std::string> texts(words.size());
  std::ranges::transform(words, texts.begin(), [](const auto& word) { return word.text; });
  const auto store = [&words, &target](const std::string& text) {
    for (const auto& word : words) {
      if (text == word.text) target = word.value;
    }
  };
  app.add_option_function<std::string>(names, store, help)
      ->type_name("KIND")
      ->check(CLI::IsMember(texts).description(""))
      ->group(kScoringGroup);
}

Tolerance parse_tolerance(std::string_view text) {
  constexpr double kMostPixels = 10000;
  const bool in_pixels = text.ends_with("px");
  const double value = to_number<double>(text.substr(0, text.size() - (in_pixels ? 2 : 0))).value_or(-1);
  if (value >= 0 && value <= (in_pixels ? kMostPixels : 1))
    return {value, in_pixels ? Tolerance::Unit::pixels : Tolerance::Unit::diagonal};
  throw UsageError(fmt::format("'{}' is not a share of the diagonal from 0 to 1, or pixels from 0px to {}px",
                               text, kMostPixels));
}

}  // namespace

void add_polarity(CLI::App& app, const std::string& names, io::Polarity& target, const std::string& of_what) {
  add_kind(app, names, kPolarities, target,
           "What marks an edge in " + of_what + " (auto, bright, dark or alpha; default auto)");
}

void ScoreFlags::add_map_to(CLI::App& app) {
  add_kind(app, "--map", kScoredMaps, reference.holds_regions,
           "What to score; regions take label images as references (edges or regions; default edges)");
}

void ScoreFlags::check() const {
  if (!reference.holds_regions) return;
  for (const std::string name : {"--tolerance", "--keep-thick", "--truth-as", "--truth-level", "--thresholds",
                                 "--nms", "--berkeley", "--canny-blur"}) {
    const CLI::Option* option = app_->get_option_no_throw(name);
    if (option != nullptr && option->count() > 0)
      throw UsageError(name + ": is for edges, not for --map regions");
  }
}

void ScoreFlags::add_to(CLI::App& app) {
  app_ = &app;
  add_parsed(app, "--tolerance", "T",
             "Greatest distance of a match: a share of the diagonal, or pixels as in 2px (default " +
                 to_text(matching.tolerance) + ")",
             [this](const std::string& text) { matching.tolerance = parse_tolerance(text); })
      ->group(kScoringGroup);
  app.add_flag_function(
         "--keep-thick", [this](std::int64_t count) { matching.thin = count <= 0; },
         "Match thick lines as they are, without thinning")
      ->group(kScoringGroup);
  add_polarity(app, "--polarity", reference.polarity, "a reference");
  add_kind(app, "--truth-as", kTruthKinds, reference.kind,
           "What counts in a reference: its thin lines, the borders of its regions, or the middles of its "
           "thick strokes (lines, outlines or centres; default lines)");
  add_parsed(app, "--truth-level", "X",
             "The share of full ink at which a graded reference marks an edge (0 to 1; default 0.5)",
             [this](const std::string& text) {
               const double level = to_number<double>(text).value_or(-1);
               if (!(level >= 0 && level <= 1))
                 throw UsageError("'" + text + "' is not a number from 0 to 1");
               reference.level = level;
             })
      ->group(kScoringGroup);
}

std::string name_of(io::Polarity polarity) {
  return std::ranges::find(kPolarities, polarity, &Word<io::Polarity>::value)->text;
}

std::string name_of(eval::TruthAs kind) {
  return std::ranges::find(kTruthKinds, kind, &Word<eval::TruthAs>::value)->text;
}

void describe_references(const ReferenceOptions& options, Json& json) {
  json["truth_as"] = name_of(options.kind.value_or(eval::TruthAs::lines));
  if (options.level) json["truth_level"] = *options.level;
}

std::string to_text(const Tolerance& tolerance) {
  return fmt::format("{}{}", tolerance.value, tolerance.unit == Tolerance::Unit::pixels ? "px" : "");
}

}  // namespace aco_edges::cli
