#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>

#include "io/descriptor.hpp"
#include "io/file_guard.hpp"
#include "io/formats/sequence.hpp"
#include "io/frames.hpp"

namespace aco_edges::io {
namespace {

class PipedFrames final : public Frames {
 public:
  PipedFrames(const std::filesystem::path& path, int channel)
      : path_(path),
        channel_(channel),
        pipe_(is_stdio(path) ? ::dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    struct stat status {};
    if (!pipe_.is_open() || ::fstat(pipe_.number(), &status) != 0) fail();
    protect_input(FileIdentity{status.st_dev, status.st_ino});
    // A frame is many times the usual 64 kB. This is only a wish.
    ::fcntl(pipe_.number(), F_SETPIPE_SZ, kLargestRead);
  }

  std::optional<PageOfFile> next() override {
    if (frame_.file && frame_.page < frame_.file->readable_pages(channel_))
      return PageOfFile{frame_.file, ++frame_.page};
    // One that breaks off has lost a page.
    if (const auto last = std::exchange(frame_.file, nullptr)) static_cast<void>(last->page_count(channel_));
    std::optional<Bytes> bytes = next_image();
    if (!bytes) return std::nullopt;
    auto file = std::make_shared<const ImageFile>(std::move(*bytes), path_);
    static_cast<void>(file->readable_pages(channel_));
    return frame_ = {std::move(file), 1};
  }

  [[nodiscard]] std::string notice() const override {
    return strays_ == 0 ? "" : "left out " + std::to_string(strays_) + " bytes that are no image";
  }

 private:
  static constexpr int kLargestRead = 1 << 20;
  // To see what follows an image.
  static constexpr std::size_t kLookAhead = 32;

  [[noreturn]] void fail() {
    has_ended_ = true;
    throw FileError(is_stdio(path_) ? "stdin" : path_, "cannot read", errno);
  }

  [[nodiscard]] bool has_bytes(int milliseconds) const {
    pollfd wish{pipe_.number(), POLLIN, 0};
    return ::poll(&wish, 1, milliseconds) > 0;
  }

  // Waits for one byte at least, and then takes up to `wanted` as long as they keep coming.
  void read_more(std::size_t wanted) {
    constexpr int kBetweenLooks = 100;
    while (!has_bytes(kBetweenLooks)) {
      if (is_stopped()) return;
    }
    const std::size_t goal = filled_ + wanted;
    do {
      const std::size_t most = std::min<std::size_t>(goal - filled_, kLargestRead);
      if (buffer_.size() < filled_ + most) buffer_.resize(filled_ + most);
      const ssize_t count = ::read(pipe_.number(), &buffer_[filled_], most);
      if (count < 0) fail();
      filled_ += static_cast<std::size_t>(count);
      has_ended_ = count == 0;
    } while (!has_ended_ && filled_ < goal && has_bytes(filled_ > kLargestRead ? 1 : 0));
  }

  std::optional<Bytes> next_image() {
    while (!is_stopped()) {
      const Split split = split_stream({buffer_.data(), filled_}, has_ended_, has_begun_);
      strays_ += split.strays;
      if (split.used > 0 || (has_ended_ && !has_begun_)) {
        Bytes image = std::exchange(buffer_, {});
        buffer_.reserve(image.size());
        buffer_.assign(image.data() + split.used, image.data() + filled_);
        filled_ = buffer_.size();
        image.resize(split.used);
        if (!split.is_image && std::exchange(has_begun_, true)) continue;
        has_begun_ = true;
        return image;
      }
      if (has_ended_) break;
      // Doubling keeps the search for an end linear.
      read_more(split.needed > filled_ ? split.needed + kLookAhead - filled_
                                       : std::max<std::size_t>(filled_, 1 << 16));
    }
    return std::nullopt;
  }

  std::filesystem::path path_;
  int channel_;
  Descriptor pipe_;
  Bytes buffer_;
  std::size_t filled_ = 0;
  std::size_t strays_ = 0;
  bool has_begun_ = false;
  bool has_ended_ = false;
  PageOfFile frame_;
};

}  // namespace

bool is_pipe(const std::filesystem::path& path) {
  std::error_code reported_by_open;
  return is_stdio(path) || std::filesystem::is_other(path, reported_by_open);
}

std::unique_ptr<Frames> open_pipe(const std::filesystem::path& path, int channel) {
  return std::make_unique<PipedFrames>(path, channel);
}

}  // namespace aco_edges::io
