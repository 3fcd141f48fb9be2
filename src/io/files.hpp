// Whole files in and out. The path "-" is stdin or stdout. Failures throw FileError. All of it passes
// the guard of file_guard.hpp.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "io/bytes.hpp"
#include "io/file_error.hpp"

namespace aco_edges::io {

inline bool is_stdio(const std::filesystem::path& path) { return path.native() == "-"; }

// Whatever keeps it from being examined is reported when it is opened.
inline bool is_folder(const std::filesystem::path& path) {
  std::error_code ignored;
  return !is_stdio(path) && std::filesystem::is_directory(path, ignored);
}

// With its dot, in lower case.
std::string extension_of(const std::filesystem::path& path);

// A glance tells what kind of file this is, and does not make it an input.
enum class Reading { input, glance };

Bytes read_file(const std::filesystem::path& path);
Bytes glance_at(const std::filesystem::path& path, std::size_t at_most);

class MappedFile;

// A file's bytes, for readers that may want only a part, or want them twice: a large file is mapped, and
// what came from a pipe is kept for the next reader.
class FileContent {
 public:
  explicit FileContent(const std::filesystem::path& path, Reading reading = Reading::input);
  [[nodiscard]] ByteSpan bytes() const { return bytes_; }

  // For after the reading: false if the file was cut short meanwhile, so that some bytes were not its own.
  [[nodiscard]] bool is_intact() const;

 private:
  std::shared_ptr<const Bytes> copy_;
  std::shared_ptr<const MappedFile> mapping_;
  ByteSpan bytes_;
};

// Only a draft may be written again in the same run.
enum class Writing { result, draft };

// Whole or not at all: a failure or a kill leaves the old file as it was.
void write_file(const std::filesystem::path& path, std::string_view content,
                Writing writing = Writing::result);
inline void write_file(const std::filesystem::path& path, ByteSpan content) {
  write_file(path, as_text(content));
}

// Once for each output, before the work starts: throws if write_file() has no chance, or if the place is an
// input's or another output's.
void check_writable(const std::filesystem::path& path);

// Creates the folder and its parents, and checks that files can be made in it.
void make_folder(const std::filesystem::path& folder);

}  // namespace aco_edges::io
