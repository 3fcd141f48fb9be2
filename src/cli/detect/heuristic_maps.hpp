#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace aco_edges::cli {

// What --heuristic-map names: nothing, a file, or a folder with a map for each image. Protects all that it
// lists.
class HeuristicMaps {
 public:
  explicit HeuristicMaps(std::filesystem::path path);

  [[nodiscard]] bool is_one_file() const { return !path_.empty() && !is_folder_; }

  // By the image's stem, in the folder's own `subfolder` if it has that. Empty without the option. Throws
  // FileError unless there is exactly one.
  std::filesystem::path file_for(const std::filesystem::path& image, const std::filesystem::path& subfolder);

  // Lists all that file_for() may give for that subfolder. Throws FileError.
  void list_for(const std::filesystem::path& subfolder) {
    if (is_folder_) listing(folder_for(subfolder));
  }

 private:
  using FilesOfStems = std::multimap<std::string, std::filesystem::path>;
  [[nodiscard]] std::filesystem::path folder_for(const std::filesystem::path& subfolder) const;
  const FilesOfStems& listing(const std::filesystem::path& folder);

  std::filesystem::path path_;
  bool is_folder_ = false;
  std::map<std::filesystem::path, FilesOfStems> listings_;
};

}  // namespace aco_edges::cli
