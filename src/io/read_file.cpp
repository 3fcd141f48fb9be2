#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <map>
#include <mutex>

#include "io/descriptor.hpp"
#include "io/file_guard.hpp"
#include "io/files.hpp"
#include "io/mapped_file.hpp"

namespace aco_edges::io {
namespace {

// Mapping costs more than copying for a small file, above all when many threads do it.
constexpr std::size_t kSmallestMappedFile = 4 << 20;

class InputFile {
 public:
  InputFile(const std::filesystem::path& path, Reading reading)
      : path_(path),
        file_(is_stdio(path) ? ::dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (!file_.is_open() || ::fstat(file_.number(), &status_) != 0) fail();
    if (reading == Reading::input) protect_input(FileIdentity{status_.st_dev, status_.st_ino});
  }

  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(status_.st_size); }

  [[nodiscard]] Bytes read(std::size_t at_most) const {
    Bytes bytes(std::min(size() + 1, at_most));  // One more, to meet the end without growing.
    std::size_t filled = 0;
    while (filled < at_most) {
      if (filled == bytes.size()) bytes.resize(std::min(2 * filled + 65536, at_most));
      const ssize_t count = ::read(file_.number(), bytes.data() + filled, bytes.size() - filled);
      if (count < 0) fail();
      if (count == 0) break;
      filled += static_cast<std::size_t>(count);
    }
    bytes.resize(filled);
    return bytes;
  }

  [[nodiscard]] std::shared_ptr<const MappedFile> map() && {
    try {
      return std::make_shared<const MappedFile>(std::move(file_), size());
    } catch (const std::system_error& error) {
      fail(error.code().value());
    }
  }

 private:
  [[noreturn]] void fail(int error_number = errno) const {
    throw FileError(is_stdio(path_) ? "stdin" : path_, "cannot read", error_number);
  }

  const std::filesystem::path& path_;
  Descriptor file_;
  struct stat status_ {};
};

std::shared_ptr<const Bytes> read_pipe_once(const std::filesystem::path& path) {
  static std::mutex mutex;
  static std::map<std::filesystem::path, std::shared_ptr<const Bytes>> drained;
  const std::lock_guard lock(mutex);
  auto& bytes = drained[path];
  if (!bytes) bytes = std::make_shared<const Bytes>(read_file(path));
  return bytes;
}

}  // namespace

std::string extension_of(const std::filesystem::path& path) {
  std::string extension = path.extension().string();
  for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return extension;
}

Bytes read_file(const std::filesystem::path& path) { return InputFile(path, Reading::input).read(SIZE_MAX); }

Bytes glance_at(const std::filesystem::path& path, std::size_t at_most) {
  return InputFile(path, Reading::glance).read(at_most);
}

FileContent::FileContent(const std::filesystem::path& path, Reading reading) {
  const auto keep = [this](const std::shared_ptr<const Bytes>& bytes) {
    copy_ = bytes;
    bytes_ = *bytes;
  };
  std::error_code reported_by_open;
  if (is_stdio(path) || std::filesystem::is_other(path, reported_by_open)) {
    keep(read_pipe_once(path));
  } else if (InputFile file(path, reading); file.size() < kSmallestMappedFile) {
    keep(std::make_shared<const Bytes>(file.read(SIZE_MAX)));
  } else {
    mapping_ = std::move(file).map();
    bytes_ = mapping_->bytes();
  }
}

void FileContent::release_pages() const {
  if (mapping_) mapping_->release_pages();
}

bool FileContent::is_intact() const { return !mapping_ || mapping_->is_intact(); }

}  // namespace aco_edges::io
