// What the module with OpenCV's videoio offers. Its hundred libraries take longer to load than a photo to
// outline, so it is loaded only for a video.
#pragma once

#include <filesystem>
#include <memory>

#include "io/image.hpp"

namespace aco_edges::io {

class VideoDecoder {
 public:
  virtual ~VideoDecoder() = default;
  [[nodiscard]] virtual double rate() const = 0;
  [[nodiscard]] virtual std::uint64_t pixels() const = 0;
  // Upright RGB; empty at the end.
  virtual Image next() = 0;
};

class VideoEncoder {
 public:
  virtual ~VideoEncoder() = default;
  // Packed grey or RGB bytes.
  virtual void add(const ImageView& frame) = 0;
  // Whether the file holds all frames.
  [[nodiscard]] virtual bool finish() = 0;
};

// Both give null for what they cannot do. The file's extension chooses the container.
struct VideoCodecs {
  std::unique_ptr<VideoDecoder> (*open)(const std::filesystem::path& path);
  std::unique_ptr<VideoEncoder> (*create)(const std::filesystem::path& path, const ImageView& frame,
                                          double rate);
};

// Throws FileError for `video` if this build has none.
const VideoCodecs& video_codecs(const std::filesystem::path& video);

}  // namespace aco_edges::io
