// The flags of every command that scores.
#pragma once

#include <array>
#include <string>

#include "aco_edges/scores.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/reference.hpp"

namespace aco_edges::cli {

constexpr const char* kScoringGroup = "Scoring";

void add_polarity(CLI::App& app, const std::string& names, io::Polarity& target, const std::string& of_what);

struct ScoreFlags {
  CompareOptions matching;
  ReferenceOptions reference;

  // Adds --tolerance, --keep-thick, --polarity, --truth-as and --truth-level.
  void add_to(CLI::App& app);

  // Adds --map, for a command that has none of its own.
  void add_map_to(CLI::App& app);

  // Throws UsageError if regions are scored, and the command was given a flag that is only for edges.
  void check() const;

 private:
  const CLI::App* app_ = nullptr;
};

inline constexpr std::array kRegionKeys{"f1", "f1_70", "covering", "pri", "vi"};
inline std::array<double, kRegionKeys.size()> in_key_order(const RegionScores& scores) {
  return {scores.f1, scores.f1_70, scores.covering, scores.pri, scores.vi};
}

// The words that the flags take.
std::string name_of(io::Polarity polarity);
std::string name_of(eval::TruthAs kind);

// Adds the keys truth_as and, if it was given, truth_level.
void describe_references(const ReferenceOptions& options, Json& json);

// As --tolerance takes it: "0.0075" or "2px".
std::string to_text(const Tolerance& tolerance);

}  // namespace aco_edges::cli
