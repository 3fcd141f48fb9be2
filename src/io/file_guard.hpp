// The one rule that keeps files from being lost: a run replaces nothing that it was given, and nothing that
// it wrote. Reading and writing go through files.hpp, which reports here, so a new flag is guarded unasked.
#pragma once

#include <filesystem>
#include <functional>

#include "io/file_identity.hpp"

namespace aco_edges::io {

// Lives as long as a run, one at a time. Without one, the functions below allow everything. They are for any
// number of threads, and throw FileError.
class FileGuard {
 public:
  FileGuard();
  FileGuard(const FileGuard&) = delete;
  FileGuard& operator=(const FileGuard&) = delete;
  ~FileGuard();
};

// Reading a file protects it. This is for one that is read later, by a library, or not at all. The empty path
// is ignored.
void protect_input(const std::filesystem::path& path);
void protect_input(const FileIdentity& identity);

// Throws if `output` is now an input, or a result of this run.
void check_replaceable(const std::filesystem::path& output);

// For a refusal before the work starts: throws if another output was already given that canonical `place`.
void reserve_output(const std::filesystem::path& output, const std::filesystem::path& place);

// Calls `rename` if `output` is replaceable at that very moment. The file `result` then counts as this run's.
void replace_guarded(const std::filesystem::path& output, const std::optional<FileIdentity>& result,
                     const std::function<void()>& rename);

}  // namespace aco_edges::io
