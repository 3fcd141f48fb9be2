#include "cli/timelapse.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/lettering.hpp"
#include "io/display.hpp"
#include "io/formats/gif_writer.hpp"

namespace aco_edges::cli {
namespace {

constexpr int kLongestGifSide = 640;
constexpr int kCounterHeight = kLineHeight + 2;

// Few colours keep the file small. The palette is the image's greys, the counter's, and the film's colours.
constexpr int kGreys = 8;
constexpr int kFirstMark = 2 * kGreys;

// In hundredths of a second.
constexpr int kGrowthTime = 600;
constexpr int kLongestFrame = 50;
constexpr int kFinalPause = 200;

std::vector<io::GifWriter::Colour> make_palette() {
  std::vector<io::GifWriter::Colour> palette;
  for (int index = 0; index < kFirstMark; ++index) {
    const auto level = static_cast<std::uint8_t>(8 + (index < kGreys ? 12 : 34) * (index % kGreys));
    palette.push_back({level, level, level});
  }
  palette.insert(palette.end(), ColonyFilm::kColours.begin(), ColonyFilm::kColours.end());
  return palette;
}

// The frame over the image, and below it the counter under a bar of the run's progress.
std::vector<std::uint8_t> gif_frame(const io::Image& backdrop, const ColonyFilm::Frame& frame) {
  io::Image counter(backdrop.width(), kCounterHeight, 1);
  std::fill_n(counter.row(0), counter.pixel_count(), 0);
  std::fill_n(counter.row(0), std::int64_t{counter.width()} * frame.steps_done / std::max(frame.steps, 1),
              255);
  const bool has_room = text_width(fmt::format("step {0} of {0}", frame.steps)) + 4 < counter.width();
  draw_text(counter,
            has_room ? fmt::format("step {} of {}", frame.steps_done, frame.steps)
                     : std::to_string(frame.steps_done),
            4, 2, 255);

  std::vector<std::uint8_t> pixels;
  for (std::size_t i = 0; i < backdrop.pixel_count(); ++i)
    pixels.push_back(frame.marks[i] > 0 ? kFirstMark + frame.marks[i] - 1
                                        : backdrop.row(0)[i] * kGreys / 256);
  for (std::size_t i = 0; i < counter.pixel_count(); ++i)
    pixels.push_back(kGreys + counter.row(0)[i] * kGreys / 256);
  return pixels;
}

}  // namespace

Timelapse::Timelapse(const io::Image& image)
    : backdrop_(
          io::to_display_grey(image, io::reduction_to_fit(image.width(), image.height(), kLongestGifSide))),
      film_(backdrop_.width(), backdrop_.height()) {}

io::Bytes Timelapse::encode() const {
  const std::vector<ColonyFilm::Frame> frames = film_.frames();
  const ColonyFilm::Frame bare{std::vector<std::uint8_t>(backdrop_.pixel_count()), 0,
                               frames.empty() ? 0 : frames.front().steps};
  const int delay = std::min(kLongestFrame, kGrowthTime / static_cast<int>(frames.size() + 1));

  io::GifWriter gif(backdrop_.width(), backdrop_.height() + kCounterHeight, make_palette());
  gif.add(gif_frame(backdrop_, bare), kLongestFrame);
  for (const ColonyFilm::Frame& frame : frames)
    gif.add(gif_frame(backdrop_, frame), &frame == &frames.back() ? kFinalPause : delay);
  return gif.finish();
}

}  // namespace aco_edges::cli
