// From the arguments of `detect` to the list of images to read and files to write.
#pragma once

#include <cstddef>
#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "cli/detect/map_file.hpp"
#include "io/file_identity.hpp"

namespace aco_edges::cli {

// From 1. Both 0 stands for the first page, with a notice if there are more.
struct PageRange {
  int first = 0;
  int last = 0;
};

struct Shard {
  std::size_t index = 0;
  std::size_t count = 1;
};

struct Request {
  std::vector<std::filesystem::path> inputs;
  std::filesystem::path output;
  std::string extension;  // Without its dot; empty unless --format was given.
  bool recursive = false;
  bool skip_existing = false;
  PageRange pages;
  bool stack = false;
  int channel = 0;
  std::filesystem::path heuristic_map;
  Shard shard;
  bool is_tiled = false;
  bool lists_outputs = false;  // As --json does, so their names must not change afterwards.
};

struct Task {
  std::filesystem::path input;
  int page = 0;  // As ReadOptions takes it.
  std::filesystem::path output;
  std::filesystem::path heuristic_map{};
  bool shares_input = false;  // With the tasks of its other pages.
  // With --stack, this many tasks in a row share the output, and this one has that place among them.
  std::size_t stack_size = 0;
  std::size_t stack_place = 0;
};

struct Plan {
  bool is_batch = false;       // If not, there is one task at most.
  bool makes_folders = false;  // If not, -o names the one output.
  FileFormat format = io::OutputFormat::png;
  std::vector<Task> tasks;
  std::vector<std::string> failures;
  std::vector<std::string> notices;
  std::size_t already_done = 0;
  std::filesystem::path last_done;  // An input.
  std::size_t other_files = 0;
  bool stacks = false;
  bool is_movie = false;  // The format is then that of its frames.
  // If not 0, the one task is the first page of a pipe or a video, and its pages go on up to this one. Files
  // of their own get the page's number before the ending.
  int last_page = 0;
  std::string ending{};
  std::set<io::FileIdentity> input_folders{};
  bool names_outputs_as_maps = false;
};

// Protects the inputs of all shards. No task's output is a protected file, another task's output except in a
// stack, or a file of the user's among the inputs. Changes nothing on disk.
Plan make_plan(const Request& request);

// Beside the inputs, a name that we chose may be that of an original: a.png beside a.jpg. Throws FileError
// then.
void spare_original(const Plan& plan, const std::filesystem::path& output);

// For a plan with tasks: makes its folders, and throws FileError if the outputs cannot be written.
void prepare_outputs(const Plan& plan);

}  // namespace aco_edges::cli
