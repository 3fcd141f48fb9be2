// Whole files in and out. The path "-" is stdin or stdout. Failures throw FileError. All of it passes
// the guard of file_guard.hpp.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "io/bytes.hpp"
#include "io/descriptor.hpp"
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
  void release_pages() const;

 private:
  std::shared_ptr<const Bytes> copy_;
  std::shared_ptr<const MappedFile> mapping_;
  ByteSpan bytes_;
};

// Only a draft may be written again in the same run.
enum class Writing { result, draft };

// How long the writing takes. Ctrl-C waits for a brief one. A library may want to open the draft itself, and
// then gets one with the same extension.
enum class Lasting { briefly, long_time, long_by_name };

// Whole or not at all: until commit(), a failure or a kill leaves the old file as it was. A pipe or a device
// gets its bytes at once.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path, Lasting lasting = Lasting::briefly);
  ~OutputFile();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] bool is_seekable() const { return draft_ != nullptr; }
  [[nodiscard]] int descriptor() const;
  [[nodiscard]] const std::filesystem::path& draft() const;

  void write(std::string_view content) const;
  void commit(Writing writing = Writing::result);

 private:
  class Draft;
  friend void try_creating_in(const std::filesystem::path& folder, const std::filesystem::path& reported);

  std::filesystem::path path_;
  std::filesystem::path target_;
  std::unique_ptr<Draft> draft_;
  std::optional<Descriptor> device_;
};

// Gives a file that this run has written another name.
void rename_result(const std::filesystem::path& from, const std::filesystem::path& to);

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
