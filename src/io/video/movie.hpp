// Pictures as the frames of a video or a GIF. Failures throw FileError.
#pragma once

#include <optional>

#include "io/files.hpp"
#include "io/formats/gif_writer.hpp"
#include "io/video/codecs.hpp"

namespace aco_edges::io {

// By the extension.
bool names_a_movie(const std::filesystem::path& path);

class Movie {
 public:
  // A rate of 0 is 25 frames in a second.
  Movie(const std::filesystem::path& path, double rate);

  // Packed grey or RGB bytes, all of one size.
  void add(const ImageView& frame);
  // Only now the file appears. There must be a frame.
  void finish();

 private:
  void begin(const ImageView& frame);
  void add_to_gif(const ImageView& frame);

  double rate_;
  const VideoCodecs* codecs_;  // Null for a GIF.
  OutputFile file_;
  ImageView first_;
  std::int64_t frames_ = 0;
  std::unique_ptr<VideoEncoder> video_;
  std::optional<GifWriter> gif_;
};

}  // namespace aco_edges::io
