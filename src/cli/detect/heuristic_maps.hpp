#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>

namespace aco_edges::cli {

// What --heuristic-map names: nothing, a file, or a folder with a map for each image. Protects all that it
// lists.
class HeuristicMaps {
 public:
  explicit HeuristicMaps(std::filesystem::path path);

  [[nodiscard]] bool is_one_file() const { return !path_.empty() && !is_folder_; }

  // For every image of every shard, before file_for(). Throws FileError.
  void announce(const std::filesystem::path& image, const std::filesystem::path& subfolder);

  // By the image's stem, in the folder's own `subfolder` if it has that. Empty without the option. Throws
  // FileError unless there is exactly one, and no other image has as good a right to it.
  std::filesystem::path file_for(const std::filesystem::path& image, const std::filesystem::path& subfolder);

 private:
  using FilesOfStems = std::multimap<std::string, std::filesystem::path>;
  [[nodiscard]] std::filesystem::path folder_for(const std::filesystem::path& subfolder) const;
  const FilesOfStems& listing(const std::filesystem::path& folder);

  std::filesystem::path path_;
  bool is_folder_ = false;
  std::map<std::filesystem::path, FilesOfStems> listings_;
  // By a map's folder and stem, and by whether that folder mirrors the image's: the images that would take
  // it.
  std::map<std::pair<std::filesystem::path, bool>, std::set<std::filesystem::path>> takers_;
};

}  // namespace aco_edges::cli
