#include "cli/eval/paired_files.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <map>
#include <string>

#include "io/file_guard.hpp"
#include "io/files.hpp"
#include "io/folder.hpp"
#include "io/matlab_file.hpp"

namespace aco_edges::cli {
namespace {

namespace fs = std::filesystem;
using FilesByStem = std::map<std::string, fs::path>;

FilesByStem by_stem(const std::vector<fs::path>& files) {
  FilesByStem stems;
  for (const fs::path& file : files) {
    io::protect_input(file);
    const fs::path& first = stems.emplace(file.stem().string(), file).first->second;
    if (first != file) throw io::FileError(file, "has the same stem as " + first.filename().string());
  }
  return stems;
}

// Detectors often save each map both as an image and as a MAT-file, or their settings beside the images.
FilesByStem maps_by_stem(const fs::path& folder, const FilesByStem& truths) {
  FilesByStem maps = by_stem(io::list_images(folder).images);
  const bool has_images = !maps.empty();
  for (const fs::path& file : io::list_maps(folder)) {
    io::protect_input(file);
    if (!has_images || truths.contains(file.stem().string())) maps.emplace(file.stem().string(), file);
  }
  return maps;
}

// Beside the files, a subfolder that is named after an image holds its annotators.
FilesByStem subfolders_of(const fs::path& folder) {
  FilesByStem subfolders;
  for (const fs::path& path : fs::directory_iterator(folder)) {
    if (!io::is_folder(path) || ::access(path.c_str(), R_OK) != 0) continue;
    for (const fs::path& file : io::list_maps(path)) io::protect_input(file);
    subfolders.emplace(path.filename().string(), path);
  }
  return subfolders;
}

void require_partners(const FilesByStem& files, const FilesByStem& partners, const fs::path& partner_folder) {
  std::vector<fs::path> alone;
  for (const auto& [stem, file] : files) {
    if (!partners.contains(stem)) alone.push_back(file);
  }
  if (alone.empty()) return;
  throw io::FileError(alone.front(),
                      "no partner with this stem in " + partner_folder.string() +
                          (alone.size() > 1 ? fmt::format(" (nor for {} more)", alone.size() - 1) : "") +
                          (alone.size() < files.size() ? "; `--paired-only` scores the rest" : ""));
}

}  // namespace

PairedFiles pair_by_stem(const SamplePaths& folders, Sources sources, bool paired_only) {
  FilesByStem truths = by_stem(io::list_maps(folders.truth));
  truths.merge(subfolders_of(folders.truth));
  const FilesByStem files = sources == Sources::maps ? maps_by_stem(folders.source, truths)
                                                     : by_stem(io::list_images(folders.source).images);
  if (files.empty()) throw io::FileError(folders.source, "holds no images");
  std::erase_if(
      truths, [&](const auto& truth) { return !files.contains(truth.first) && io::is_folder(truth.second); });
  const bool has_guides = !folders.heuristic_map.empty();
  const FilesByStem guides = has_guides ? maps_by_stem(folders.heuristic_map, truths) : FilesByStem();
  if (!paired_only) {
    require_partners(files, truths, folders.truth);
    require_partners(truths, files, folders.source);
    if (has_guides) require_partners(files, guides, folders.heuristic_map);
  }

  PairedFiles paired;
  for (const auto& [stem, file] : files) {
    if (!truths.contains(stem) || (has_guides && !guides.contains(stem))) continue;
    paired.samples.push_back({file, truths.at(stem), has_guides ? guides.at(stem) : fs::path()});
  }
  if (paired.samples.empty()) throw io::FileError(folders.source, "no file here has a partner with its stem");
  std::ranges::sort(paired.samples, {}, &SamplePaths::source);
  paired.unpaired = files.size() + truths.size() - 2 * paired.samples.size();
  return paired;
}

}  // namespace aco_edges::cli
