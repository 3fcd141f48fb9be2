#include <cmath>

#include "io/formats/recognise.hpp"
#include "io/frames.hpp"
#include "io/video/codecs.hpp"
#include "io/video/containers.hpp"

namespace aco_edges::io {
namespace {

class VideoFrames final : public Frames {
 public:
  VideoFrames(std::filesystem::path path, std::uint64_t max_pixels)
      : path_(std::move(path)),
        is_cut_off_(is_cut_off_video(FileContent(path_).bytes())),
        decoder_(video_codecs(path_).open(path_)) {
    if (decoder_ && decoder_->pixels() > max_pixels)
      throw FileError(path_, "its frames are over the limit of " + std::to_string(max_pixels) +
                                 " pixels; --max-pixels raises it");
    if (decoder_) ahead_ = decoder_->next();
    if (ahead_.pixel_count() == 0)
      throw FileError(path_, is_cut_off_ ? "the video is cut off before its first frame or its index"
                                         : "holds no video that FFmpeg decodes");
  }

  std::optional<PageOfFile> next() override {
    if (ahead_.pixel_count() == 0 || is_stopped()) return std::nullopt;
    Image image = std::exchange(ahead_, decoder_->next());
    // A decoder makes up what a frame lacks.
    if (is_cut_off_ && ahead_.pixel_count() == 0) return std::nullopt;
    ++count_;
    return PageOfFile{std::make_shared<const ImageFile>(std::move(image), path_)};
  }

  void require_all() const override {
    if (is_cut_off_) throw FileError(path_, "the video is cut off after frame " + std::to_string(count_));
  }

  [[nodiscard]] double rate() const override {
    return std::isfinite(decoder_->rate()) ? decoder_->rate() : 0;
  }

 private:
  std::filesystem::path path_;
  bool is_cut_off_;
  std::unique_ptr<VideoDecoder> decoder_;
  Image ahead_;
  int count_ = 0;
};

}  // namespace

bool is_video(const std::filesystem::path& path) {
  if (is_pipe(path) || has_image_extension(path)) return false;
  try {
    const Bytes head = glance_at(path, 512);
    return !find_format(head) && begins_as_video(head);
  } catch (const FileError&) {
    return false;  // Reported when it is read.
  }
}

std::unique_ptr<Frames> open_video(const std::filesystem::path& path, std::uint64_t max_pixels) {
  return std::make_unique<VideoFrames>(path, max_pixels);
}

}  // namespace aco_edges::io
