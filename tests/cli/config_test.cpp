#include "cli/parameter_file.hpp"
#include "cli/program.hpp"

namespace aco_edges::test {
namespace {

using namespace std::string_literals;
using Config = Command;

TEST_F(Config, ReadsAlikeHoweverItWasSaved) {
  for (const char* text :
       {"ants = 100\nrho = 0.25\nno-ants = true\n", "ants=100\r\nrho=0.25\r\nno_ants=true",
        "\xEF\xBB\xBF# caf\xC3\xA9\r\n\r\n\tants = 1_00 # few\nrho = 2.5e-1\n\"no-ants\" = true\n# end",
        "format-version = 1\nants = 100.0\nrho = '0.25'\nno-ants = true\n"}) {
    put("p.toml", text);
    EXPECT_EQ(cli::read_parameter_file("p.toml").values,
              (std::map<std::string, std::string>{{"ants", "100"}, {"rho", "0.25"}, {"no-ants", "true"}}));
  }
}

TEST_F(Config, EveryPresetSurvivesWritingAndReading) {
  for (const std::string& preset : preset_names()) {
    const Parameters written = Parameters(preset).set("seed", UINT64_MAX);
    put("p.toml", cli::to_toml(written));
    const cli::ParameterFile file = cli::read_parameter_file("p.toml");
    EXPECT_EQ(file.values.at("seed"), "18446744073709551615");
    Parameters read(file.preset);
    for (const auto& [name, value] : file.values) read.set(name, value);
    EXPECT_EQ(cli::to_toml(read), cli::to_toml(written));
  }
}

TEST_F(Config, AnEmptyFileGetsANotice) {
  put("p.toml", "");
  EXPECT_CONTAINS(run_ok("a.png --config p.toml").err, "p.toml: sets no parameter");
}

TEST_F(Config, FlagsWin) {
  put("p.toml", "preset = \"fine\"\nants = 50\nsteps = 20\n");
  const nlohmann::json line = run_ok("a.png --ants 60 --config p.toml --json").json_lines().at(0);
  EXPECT_EQ(line.at("preset"), "fine");
  EXPECT_EQ(line.at("ants"), 60);
  EXPECT_EQ(line.at("steps"), 20);
  EXPECT_EQ(run_ok("a.png --preset photo --config p.toml --json").json_lines().at(0).at("preset"), "photo");
}

TEST_F(Config, ValuesAreJudgedByThePresetInUse) {
  put("p.toml", "threshold = \"otsu\"\nsteps = 20\n");
  run_ok("a.png --preset classic --config p.toml -o file.png");
  run_ok("a.png --preset classic --threshold otsu --steps 20 -o flags.png");
  EXPECT_EQ(text_of("file.png"), text_of("flags.png"));
  expect_error("a.png --config p.toml", 2, "p.toml: threshold: ");
}

TEST_F(Config, AParameterOfAnotherMethodIsAnErrorAsAFlagOrInTheFile) {
  const Names used = Parameters().names();
  std::map<std::string, std::string> foreign;
  for (const std::string& preset : preset_names()) {
    const Parameters other(preset);
    for (const std::string& name : other.names()) {
      if (std::ranges::count(used, name) == 0) foreign.emplace(name, other.get(name));
    }
  }
  ASSERT_GT(foreign.size(), 1U);
  for (const auto& [name, value] : foreign) {
    put("p.toml", (name + " = '").append(value) + "'");
    expect_error(("a.png --" + name).append("=").append(value), 2, "--" + name + ": ");
    expect_error("a.png --config p.toml", 2, "p.toml: " + name + ": ");
  }
}

TEST_F(Config, ErrorsNameTheFileAndTheKeyOrLine) {
  const std::pair<std::string, std::string> cases[] = {
      {"antz = 5", "p.toml: antz: "},
      {"ants = 0", "p.toml: ants: "},
      {"ants = [1]", "p.toml: ants: "},
      {"preset = \"foto\"", "p.toml: preset: "},
      {"ants = 5\npreset = photo", "p.toml: line 2: preset = photo"},
      {"ants = 5\nants = 6", "each name once"},
      {"no-ants = true\nno_ants = true", "twice"},
      {"ants = 5\nweights = 'caf\xE9'", "line 2: weights = 'caf"},
      {"ants = 5\rsteps = 6\r", "not in CR alone"},
      {"ants =\u00A05\r\n", "no-break space"},
      {"seed = 18446744073709551615", "put so large a number in quotes"},
      {"aardvarks = 3\nformat-version = 2", "needs a newer aco-edges"},
      {"\xFF\xFE\x61\0=\0\x31\0"s, "UTF-8"},
  };
  for (const auto& [text, part] : cases) {
    put("p.toml", text);
    expect_error("a.png --config p.toml", 2, part);
  }
  expect_error("a.png --config missing.toml", 1, "missing.toml: cannot read");
}

TEST_F(Config, DeepNestingIsRefusedWithoutACrash) {
  put("deep.toml", "ants = " + std::string(20000, '['));
  expect_error("a.png --config deep.toml", 2, "deep.toml: has too many brackets");
}

}  // namespace
}  // namespace aco_edges::test
