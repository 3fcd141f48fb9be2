// The pages of an input that is read once from its start, and whose length is not known before: a pipe, or a
// video.
#pragma once

#include <atomic>

#include "io/read_image.hpp"

namespace aco_edges::io {

// Whether it is stdin, or anything else that is no regular file and can be read only once.
bool is_pipe(const std::filesystem::path& path);

// By its first bytes.
bool is_video(const std::filesystem::path& path);

struct PageOfFile {
  std::shared_ptr<const ImageFile> file;
  int page = 1;  // Within `file`.
};

class Frames {
 public:
  virtual ~Frames() = default;

  // Nothing at the end. A FileError stands for a frame that cannot be read, and others may follow it.
  virtual std::optional<PageOfFile> next() = 0;

  // After the last frame: throws FileError if more should have come.
  virtual void require_all() const {}
  // Empty, or what else came beside the frames.
  [[nodiscard]] virtual std::string notice() const { return ""; }
  // Frames in a second; 0 if not known.
  [[nodiscard]] virtual double rate() const { return 0; }

  // From any thread: next() soon gives nothing, even while a pipe is silent.
  void stop() { is_stopped_ = true; }

 protected:
  [[nodiscard]] bool is_stopped() const { return is_stopped_; }

 private:
  std::atomic<bool> is_stopped_ = false;
};

// These throw FileError. `channel` is ReadOptions's.
std::unique_ptr<Frames> open_pipe(const std::filesystem::path& path, int channel);
std::unique_ptr<Frames> open_video(const std::filesystem::path& path, std::uint64_t max_pixels);

}  // namespace aco_edges::io
