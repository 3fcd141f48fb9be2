#pragma once

#include <cerrno>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <system_error>

namespace aco_edges::io {

// A file that cannot be read or written. what() is "FILE: cause".
class FileError : public std::runtime_error {
 public:
  FileError(const std::filesystem::path& file, const std::string& cause)
      : std::runtime_error(file.string() + ": " + cause) {}
  FileError(const std::filesystem::path& file, const std::string& action, int error_number)
      : FileError(file, action + ": " + std::generic_category().message(error_number)) {
    error_number_ = error_number;
  }

  [[nodiscard]] bool disk_is_full() const { return error_number_ == ENOSPC || error_number_ == EDQUOT; }
  [[nodiscard]] bool reader_has_gone() const { return error_number_ == EPIPE; }

 private:
  int error_number_ = 0;
};

}  // namespace aco_edges::io
