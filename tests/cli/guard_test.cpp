// No spelling of any path makes a command replace a file that it was given, or one that it wrote.
#include <map>
#include <random>
#include <regex>
#include <set>

#include "cli/program.hpp"

namespace aco_edges::test {
namespace {

namespace fs = std::filesystem;

struct Output {
  std::string flag;
  std::string extension;      // That its name needs.
  std::string file_inside{};  // If the flag takes a folder: a file that it writes there.
};

struct Usage {
  std::string command;
  std::vector<std::pair<std::string, std::string>> inputs;  // A flag or nothing, and its path.
  std::string others;
  Names kept;  // Also the files that the run leaves unread.
  std::vector<Output> outputs;
};

// Between them they have every flag that takes a path; a test below sees to that.
std::vector<Usage> usages() {
  const std::vector<std::pair<std::string, std::string>> set_flags{
      {"--images", "in"}, {"--truth", "truth"}, {"--config", "config.toml"}};
  const auto with = [&](const std::pair<std::string, std::string>& more) {
    auto flags = set_flags;
    flags.push_back(more);
    return flags;
  };
  const std::vector<Output> tables{
      {"--csv", ".csv"}, {"--report", ".html"}, {"--berkeley", "", "eval_bdry.txt"}};
  const std::vector<Output> pictures{
      {"--output", ".png"}, {"--diff", ".png"}, {"--timelapse", ".gif"}, {"--branches", ".csv"}};
  const std::pair<std::string, std::string> weights{"--weights", "net.weights"},
      maps{"--heuristic-map", "maps"};
  const std::string quick = "--first 1 --thresholds 2 ";
  return {
      {"detect",
       {{"", "in/a.png"}, {"--reference", "truth/a.png"}, {"--config", "config.toml"}, weights},
       "--preset deep",
       {"in/a.png", "truth/a.png", "config.toml", "net.weights"},
       pictures},
      {"detect",
       {{"", "in"}, maps},
       "--shard 0/2",
       {"in/a.png", "in/b.png", "maps/b.png"},
       {{"--output", "", "a.png"}}},
      {"compare",
       {{"", "maps/a.png"}, {"", "truth/a.png"}, {"--image", "in/a.png"}},
       "",
       {"maps/a.png", "truth/a.png", "in/a.png"},
       {{"--diff", ".png"}}},
      {"eval", {{"--maps", "maps"}, {"--truth", "truth"}}, quick, {"maps/b.png", "truth/b.png"}, tables},
      {"eval", with(weights), quick + "--preset deep", {"in/b.png", "config.toml", "net.weights"}, tables},
      {"eval", with(maps), quick, {"maps/b.png"}, tables},
      {"tune",
       with(weights),
       quick + "--preset deep --holdout 0 --budget 1",
       {"in/b.png", "truth/b.png", "config.toml", "net.weights"},
       {{"--output", ".toml"}}},
      {"tune",
       with(maps),
       quick + "--sweep ants=4",
       {"maps/b.png"},
       {{"--output", ".toml"}, {"--csv", ".csv"}, {"--report", ".html"}}},
      {"tune",
       set_flags,
       quick + "--preset deep --sweep weights=net.weights",
       {"net.weights"},
       {{"--output", ".toml"}}},
  };
}

class Guard : public InScratchFolder {
 protected:
  Guard() {
    for (const std::string name : {"/a.png", "/b.png"}) {
      put("in" + name, png_file(scene()));
      for (const char* folder : {"truth", "maps"})
        put(folder + name, png_file(draw(64, 48, 1, [](int, int y, int) { return y == 20 ? 255 : 0; })));
    }
    put("config.toml", "ants = 16\nsteps = 4\n");
    fs::copy_file(ACO_EDGES_SOURCE_DIR "/src/network/deep.weights", "net.weights");
  }

  std::string fresh_name() { return "n" + std::to_string(++names_); }

  // Another way to `path`, of up to three twists. Only an output may pass through a folder that is yet to be
  // made.
  std::string spelled(fs::path path, bool is_output) {
    for (unsigned twists = random_() % 4; twists > 0; --twists) {
      const std::string name = fresh_name();
      const unsigned twist = random_() % 5;
      if (twist == 0) path = fs::absolute(path);
      if (twist == 1) path = path.parent_path() / "." / path.filename();
      if (twist == 2 && path.is_relative()) path = "in/.." / path;
      if (twist == 3) {
        fs::create_directory_symlink(fs::absolute(path).parent_path(), name);
        path = name / path.filename();
      }
      if (twist == 4 && is_output) return path.parent_path() / name / ".." / path.filename();
    }
    return path;
  }

  // A value for the flag with which it writes to `file`.
  std::string aimed(const Output& output, const fs::path& file) {
    fs::path path = file;
    const bool is_folder = !output.file_inside.empty();
    const bool name_fits =
        is_folder ? file.filename() == output.file_inside : file.extension() == output.extension;
    if (!name_fits || random_() % 2 == 0) {
      path = fresh_name() + output.extension;
      if (is_folder) fs::create_directory(path);
      if (is_folder) path /= output.file_inside;
      if (fs::exists(file) && random_() % 2 == 0) {
        fs::create_hard_link(file, path);
      } else {
        fs::create_symlink(fs::absolute(file), path);
      }
    }
    return " " + output.flag + " " + spelled(is_folder ? path.parent_path() : path, true);
  }

  std::string arguments(const Usage& usage) {
    std::string line = usage.command;
    for (const auto& [flag, path] : usage.inputs) line += " " + flag + " " + spelled(path, false);
    return line + " " + usage.others + (usage.command == "compare" ? "" : " --device cpu --threads 1");
  }

 private:
  std::mt19937 random_{20};
  int names_ = 0;
};

TEST_F(Guard, NoOutputReplacesAnInput) {
  for (const Usage& usage : usages()) {
    for (const Output& output : usage.outputs) {
      for (const std::string& file : usage.kept) {
        const std::string before = text_of(file), line = arguments(usage) + aimed(output, file);
        const Outcome outcome = run(line);
        ASSERT_TRUE(text_of(file) == before) << line;
        EXPECT_EQ(outcome.status, 1) << line;
        // A detour through a missing folder is refused for that, unless the flag makes folders.
        EXPECT_TRUE(std::regex_search(outcome.err, std::regex("is an input|\\.\\./.*cannot write: No such")))
            << line << ": " << outcome.err;
      }
    }
  }
}

TEST_F(Guard, NoTwoOutputsShareAFile) {
  for (const Usage& usage : usages()) {
    for (const Output& first : usage.outputs) {
      for (const Output& second : usage.outputs) {
        if (first.flag == second.flag || !first.file_inside.empty()) continue;
        const std::string file = fresh_name() + first.extension;
        const std::string line = arguments(usage) + " " + first.flag + " " + file + aimed(second, file);
        const Outcome outcome = run(line);
        EXPECT_NE(outcome.status, 0) << line;
        EXPECT_TRUE(std::regex_search(outcome.err, std::regex("two outputs|\\.\\./.*cannot write: No such")))
            << line << ": " << outcome.err;
      }
    }
  }
}

TEST_F(Guard, AFolderIsKnownThroughAnyDetour) {
  const std::string before = text_of("in/a.png");
  put("in/c.jpg", jpeg_file(scene()));
  put("in/c.png", "an original");
  for (const std::string output : {"new/../in", "new/./deeper/../../in/", "in/new/.."}) {
    EXPECT_CONTAINS(run("in/a.png in/c.jpg -o " + output).err, "c.png: lies among the inputs");
    EXPECT_EQ(text_of("in/a.png"), before);
    EXPECT_EQ(text_of("in/c.png"), "an original");
  }
}

TEST_F(Guard, EveryFlagThatTakesAPathIsTried) {
  std::map<std::string, std::set<std::string>> tried;
  for (const Usage& usage : usages()) {
    for (const auto& [flag, path] : usage.inputs) tried[usage.command].insert(flag);
    for (const Output& output : usage.outputs) tried[usage.command].insert(output.flag);
  }
  const std::regex takes_path(R"(\n +(?:-\w, ?)?(--[\w-]+) +(FILE|PATH|DIR|GIF))");
  for (const auto& [command, flags] : tried) {
    const std::string help = run_ok(command + " --help").out;
    std::sregex_iterator match(help.begin(), help.end(), takes_path);
    EXPECT_NE(match, std::sregex_iterator()) << command;
    for (; match != std::sregex_iterator(); ++match)
      EXPECT_TRUE(flags.contains((*match)[1])) << "add " << command << " " << (*match)[1] << " to usages()";
  }
}

}  // namespace
}  // namespace aco_edges::test
