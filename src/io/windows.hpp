// Parts of one page. A TIFF is decoded only as far as a part needs; other files are decoded whole, once.
#pragma once

#include <mutex>

#include "aco_edges/tiles.hpp"
#include "io/read_image.hpp"

namespace aco_edges::io {

class Windows {
 public:
  // read(window) decodes the page with that ReadOptions::window. `wanted` is cut to the page, and is all of
  // it if not given; throws ImageError if nothing is left.
  Windows(std::function<Decoded(const Area&)> read, const std::optional<Area>& wanted);

  [[nodiscard]] const Area& area() const { return *about_.window; }
  // All that is known of the wanted part, without its pixels.
  [[nodiscard]] Decoded about() const;
  // And with them.
  [[nodiscard]] Decoded read_all() const;
  // Counted from the wanted part's corner. For any number of threads.
  LargeImage::Piece read(const Area& part);

 private:
  std::function<Decoded(const Area&)> read_;
  Decoded about_;
  std::mutex mutex_;
  // What was decoded last and serves more than one part: the whole page, or a band of its strips.
  std::shared_ptr<const Image> kept_;
  Area kept_area_;
};

// The calibration of a map that shows only that part.
Calibration for_window(Calibration calibration, const Area& window);

}  // namespace aco_edges::io
