#include "cli/detect/heuristic_maps.hpp"

#include "io/file_guard.hpp"
#include "io/files.hpp"
#include "io/matlab_file.hpp"

namespace aco_edges::cli {

namespace fs = std::filesystem;

HeuristicMaps::HeuristicMaps(fs::path path) : path_(std::move(path)), is_folder_(io::is_folder(path_)) {
  if (is_one_file()) io::protect_input(path_);
}

void HeuristicMaps::announce(const fs::path& image, const fs::path& subfolder) {
  if (!is_folder_) return;
  const fs::path folder = folder_for(subfolder);
  listing(folder);
  takers_[{folder / image.stem(), subfolder.empty() || folder != path_}].insert(image);
}

fs::path HeuristicMaps::file_for(const fs::path& image, const fs::path& subfolder) {
  if (!is_folder_) return path_;
  const fs::path folder = folder_for(subfolder);
  const auto [first, end] = listing(folder).equal_range(image.stem());
  if (first == end) throw io::FileError(image, "no heuristic map with this stem in " + folder.string());
  if (const auto second = std::next(first); second != end)
    throw io::FileError(second->second, "has the same stem as " + first->second.filename().string());
  const std::set<fs::path>& mirrored = takers_[{folder / image.stem(), true}];
  for (const fs::path& other : mirrored.empty() ? takers_[{folder / image.stem(), false}] : mirrored) {
    if (other == image) continue;
    throw io::FileError(image, "would share the heuristic map " + first->second.string() + " with " +
                                   other.string() +
                                   "; give each a map of its own, in subfolders like the images'");
  }
  return first->second;
}

fs::path HeuristicMaps::folder_for(const fs::path& subfolder) const {
  return !subfolder.empty() && io::is_folder(path_ / subfolder) ? path_ / subfolder : path_;
}

const HeuristicMaps::FilesOfStems& HeuristicMaps::listing(const fs::path& folder) {
  if (const auto known = listings_.find(folder); known != listings_.end()) return known->second;
  FilesOfStems stems;
  for (const fs::path& file : io::list_maps(folder)) {
    io::protect_input(file);
    stems.emplace(file.stem(), file);
  }
  return listings_[folder] = std::move(stems);
}

}  // namespace aco_edges::cli
