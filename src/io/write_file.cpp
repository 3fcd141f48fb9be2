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

// Not the process id: jobs on several hosts may share a folder.
std::string random_name() {
  thread_local std::mt19937_64 random = [] {
    std::random_device entropy;
    std::seed_seq seed{entropy(), entropy()};
    return std::mt19937_64(seed);
  }();
  return ".aco-edges-" + std::to_string(random());
}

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

}  // namespace

// A hidden file that is removed unless it gets its final name. One that takes long has no name at all where
// the file system allows that, so that not even SIGKILL leaves it behind.
class OutputFile::Draft {
 public:
  Draft(const fs::path& folder, Lasting lasting, const std::string& extension = ".tmp")
      : path_(folder / (random_name() + extension)) {
    if (lasting == Lasting::briefly) delay_.emplace();
    if (lasting == Lasting::long_time)
      file_.emplace(
          ::open(path_.parent_path().empty() ? "." : folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0666));
    if (file_ && file_->is_open()) return;
    if (lasting != Lasting::briefly) remove_on_signal(path_.c_str());
    exists_ = file_.emplace(::open(path_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666)).is_open();
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() {
    if (exists_) ::unlink(path_.c_str());
    if (!delay_) remove_on_signal(nullptr);
  }

  [[nodiscard]] const Descriptor& file() const { return *file_; }
  [[nodiscard]] const fs::path& path() const { return path_; }

  // `named` is the user's way to `target`.
  void rename_to(const fs::path& target, const fs::path& named, Writing writing) {
    if (!exists_) {
      remove_on_signal(path_.c_str());
      const std::string nameless = "/proc/self/fd/" + std::to_string(file_->number());
      exists_ = ::linkat(AT_FDCWD, nameless.c_str(), AT_FDCWD, path_.c_str(), AT_SYMLINK_FOLLOW) == 0;
    }
    if (!exists_ || !file_->close()) fail(named);
    replace_guarded(named, writing == Writing::result ? identify(path_) : std::nullopt, [&] {
      if (::rename(path_.c_str(), target.c_str()) != 0) fail(named);
      exists_ = false;
    });
  }

 private:
  std::optional<SignalDelay> delay_;
  fs::path path_;
  std::optional<Descriptor> file_;
  bool exists_ = false;
};

// Permission bits do not tell: root passes them all, and some file systems take no files.
void try_creating_in(const fs::path& folder, const fs::path& reported) {
  if (const OutputFile::Draft probe(folder, Lasting::briefly); !probe.file().is_open()) fail(reported);
}

OutputFile::OutputFile(fs::path path, Lasting lasting) : path_(std::move(path)) {
  if (is_stdio(path_)) {
    path_ = "stdout";
    return;
  }
  const Destination destination = find_destination(path_);
  if (fs::is_other(destination.status)) {  // A device or a pipe must not be replaced.
    if (!device_.emplace(::open(path_.c_str(), O_WRONLY | O_CLOEXEC)).is_open()) fail(path_);
    return;
  }
  target_ = destination.file;
  draft_ = std::make_unique<Draft>(target_.parent_path(), lasting,
                                   lasting == Lasting::long_by_name ? extension_of(path_) : ".tmp");
  if (!draft_->file().is_open()) fail(path_);
  // May fail without harm, on a file system that has no modes.
  if (fs::exists(destination.status))
    ::fchmod(descriptor(), static_cast<mode_t>(destination.status.permissions()));
}

OutputFile::~OutputFile() = default;

int OutputFile::descriptor() const {
  if (draft_) return draft_->file().number();
  return device_ ? device_->number() : STDOUT_FILENO;
}

const fs::path& OutputFile::draft() const { return draft_ ? draft_->path() : path_; }

void OutputFile::write(std::string_view content) const {
  if (!write_all(descriptor(), content)) fail(path_);
}

void OutputFile::commit(Writing writing) {
  if (draft_) draft_->rename_to(target_, path_, writing);
}

void write_file(const fs::path& path, std::string_view content, Writing writing) {
  OutputFile file(path);
  file.write(content);
  file.commit(writing);
}

void rename_result(const fs::path& from, const fs::path& to) {
  replace_guarded(to, identify(from), [&] {
    if (::rename(from.c_str(), to.c_str()) != 0) fail(to);
  });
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
