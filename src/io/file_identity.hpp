#pragma once

#include <sys/stat.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <utility>

namespace aco_edges::io {

// Device and inode, which see through links and other spellings of a path.
using FileIdentity = std::pair<std::uint64_t, std::uint64_t>;

// Of a regular file or a folder. The empty path is the current folder.
inline std::optional<FileIdentity> identify(const std::filesystem::path& path) {
  struct stat status {};
  if (::stat(path.empty() ? "." : path.c_str(), &status) != 0) return std::nullopt;
  if (!S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode)) return std::nullopt;
  return FileIdentity{status.st_dev, status.st_ino};
}

// Where a path that goes into a missing folder and out again, such as new/../photos, will lead once that
// folder is made. Any other path stays as it is.
inline std::filesystem::path without_detours(const std::filesystem::path& path) {
  std::filesystem::path direct;
  for (const std::filesystem::path& part : path) {
    std::error_code error;
    if (part == ".." &&
        std::filesystem::symlink_status(direct, error).type() == std::filesystem::file_type::not_found &&
        !direct.empty()) {
      while (direct.filename() == ".") direct = direct.parent_path();
      direct = direct.has_parent_path() ? direct.parent_path() : ".";
    } else {
      direct /= part;
    }
  }
  return direct == path ? path : direct;
}

}  // namespace aco_edges::io
