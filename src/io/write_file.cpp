#include <fcntl.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstdio>
#include <random>

#include "io/descriptor.hpp"
#include "io/file_guard.hpp"
#include "io/files.hpp"
#include "io/signals.hpp"

namespace aco_edges::io {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const fs::path& path, int error_number = errno) {
  throw FileError(path, "cannot write", error_number);
}

// A hidden file that is removed unless it gets its final name.
class TemporaryFile {
 public:
  explicit TemporaryFile(const fs::path& folder)
      : path_(folder / random_name()),
        file_(::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)),
        exists_(file_.is_open()) {}
  ~TemporaryFile() {
    if (exists_) ::unlink(path_.c_str());
  }

  [[nodiscard]] const Descriptor& file() const { return file_; }

  // `named` is the user's way to `target`.
  void rename_to(const fs::path& target, const fs::path& named, Writing writing) {
    if (!file_.close()) fail(named);
    replace_guarded(named, writing == Writing::result ? identify(path_) : std::nullopt, [&] {
      if (::rename(path_.c_str(), target.c_str()) != 0) fail(named);
      exists_ = false;
    });
  }

 private:
  // Not the process id: jobs on several hosts may share a folder.
  static std::string random_name() {
    thread_local std::mt19937_64 random = [] {
      std::random_device entropy;
      std::seed_seq seed{entropy(), entropy()};
      return std::mt19937_64(seed);
    }();
    return ".aco-edges-" + std::to_string(random()) + ".tmp";
  }

  SignalDelay delay_;
  fs::path path_;
  Descriptor file_;
  bool exists_;
};

struct Destination {
  fs::path file;  // Behind any links, which stay.
  fs::file_status status;
};

Destination find_destination(const fs::path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (status.type() == fs::file_type::not_found) {
    const fs::path target = fs::read_symlink(path, error);
    return error ? Destination{path, status} : find_destination(path.parent_path() / target);
  }
  if (error) fail(path, error.value());
  if (fs::is_directory(status)) fail(path, EISDIR);
  if (::access(path.c_str(), W_OK) != 0) fail(path);
  if (fs::is_other(status)) return {path, status};
  const fs::path file = fs::canonical(path, error);
  if (error) fail(path, error.value());
  return {file, status};
}

// Permission bits do not tell: root passes them all, and some file systems take no files.
void try_creating_in(const fs::path& folder, const fs::path& reported) {
  if (const TemporaryFile probe(folder); !probe.file().is_open()) fail(reported);
}

}  // namespace

void write_file(const fs::path& path, std::string_view content, Writing writing) {
  if (is_stdio(path)) {
    if (!write_all(STDOUT_FILENO, content)) fail("stdout");
    return;
  }
  const Destination destination = find_destination(path);
  if (fs::is_other(destination.status)) {  // A device or a pipe must not be replaced.
    const Descriptor file(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
    if (!file.is_open() || !write_all(file.number(), content)) fail(path);
    return;
  }
  TemporaryFile temporary(destination.file.parent_path());
  if (!temporary.file().is_open()) fail(path);
  if (fs::exists(destination.status)) {
    // May fail without harm, on a file system that has no modes.
    ::fchmod(temporary.file().number(), static_cast<mode_t>(destination.status.permissions()));
  }
  if (!write_all(temporary.file().number(), content)) fail(path);
  temporary.rename_to(destination.file, path, writing);
}

void check_writable(const fs::path& path) {
  if (is_stdio(path)) return;
  check_replaceable(path);
  const Destination destination = find_destination(path);
  if (fs::is_other(destination.status)) return;  // Any number may go to /dev/null.
  try_creating_in(destination.file.parent_path(), path);
  reserve_output(path, fs::weakly_canonical(fs::absolute(destination.file)));
}

void make_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw FileError(folder, "cannot create the folder", error.value());
  try_creating_in(folder, folder);
}

}  // namespace aco_edges::io
