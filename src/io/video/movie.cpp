#include "io/video/movie.hpp"

#include <cmath>
#include <set>

#include "core/text.hpp"

namespace aco_edges::io {
namespace {

// A GIF has 255 colours: as many greys, or this many levels of each of red, green and blue.
constexpr int kGifGreys = 255;
constexpr int kGifLevels = 6;

std::vector<GifWriter::Colour> movie_palette(bool is_grey) {
  const int levels = is_grey ? kGifGreys : kGifLevels;
  const auto byte = [&](int level) {
    return static_cast<std::uint8_t>((level % levels * 255 + (levels - 1) / 2) / (levels - 1));
  };
  std::vector<GifWriter::Colour> palette(is_grey ? levels : levels * levels * levels);
  for (int index = 0; index < std::ssize(palette); ++index) {
    palette[index] =
        is_grey ? GifWriter::Colour{byte(index), byte(index), byte(index)}
                : GifWriter::Colour{byte(index / levels / levels), byte(index / levels), byte(index)};
  }
  return palette;
}

}  // namespace

bool names_a_movie(const std::filesystem::path& path) {
  static const std::set<std::string> kExtensions{".avi", ".gif", ".mkv", ".mov", ".mp4", ".webm"};
  return kExtensions.contains(extension_of(path));
}

Movie::Movie(const std::filesystem::path& path, double rate)
    : rate_(rate > 0 ? rate : 25),
      codecs_(extension_of(path) == ".gif" ? nullptr : &video_codecs(path)),
      file_(path, codecs_ != nullptr ? Lasting::long_by_name : Lasting::long_time) {}

void Movie::begin(const ImageView& frame) {
  first_ = frame;
  if (codecs_ != nullptr) {
    video_ = codecs_->create(file_.draft(), frame, rate_);
  } else if (std::max(frame.width, frame.height) <= UINT16_MAX) {
    gif_.emplace(frame.width, frame.height, movie_palette(frame.channels == 1));
  }
  if (!video_ && !gif_)
    throw FileError(file_.path(), "no codec here writes such a file of " +
                                      size_text(frame.width, frame.height) + " pixels");
}

void Movie::add_to_gif(const ImageView& frame) {
  const int levels = frame.channels == 1 ? kGifGreys : kGifLevels;
  std::vector<std::uint8_t> indices(std::size_t{1} * frame.width * frame.height);
  const auto* sample = static_cast<const std::uint8_t*>(frame.data);
  for (std::uint8_t& index : indices) {
    for (int channel = 0; channel < frame.channels; ++channel)
      index = index * levels + (*sample++ * (levels - 1) + 127) / 255;
  }
  // Delays are whole hundredths of a second, and browsers slow down those below two.
  const auto time_of = [&](std::int64_t count) {
    return std::llround(100 * static_cast<double>(count) / std::min(rate_, 50.0));
  };
  gif_->add(std::move(indices), static_cast<int>(time_of(frames_ + 1) - time_of(frames_)));
  file_.write(as_text(gif_->take_bytes()));
}

void Movie::add(const ImageView& frame) {
  if (frames_ == 0) begin(frame);
  if (frame.width != first_.width || frame.height != first_.height) {
    throw FileError(file_.path(), "its frames have " + size_text(first_.width, first_.height) +
                                      " pixels, and the next has " + size_text(frame.width, frame.height) +
                                      "; write a folder or a stack");
  }
  video_ ? video_->add(frame) : add_to_gif(frame);
  ++frames_;
}

void Movie::finish() {
  if (gif_) file_.write(as_text(gif_->finish()));
  if (video_ && !video_->finish())
    throw FileError(file_.path(), "cannot write all frames; the disk may be full");
  file_.commit();
}

}  // namespace aco_edges::io
