#include "io/windows.hpp"

#include "aco_edges/errors.hpp"
#include "core/area.hpp"
#include "core/text.hpp"

namespace aco_edges::io {

Windows::Windows(std::function<Decoded(const Area&)> read, const std::optional<Area>& wanted)
    : read_(std::move(read)), about_(read_({0, 0, 1, 1})) {
  if (!about_.window) {
    kept_area_ = about_.page_area = {0, 0, about_.image.width(), about_.image.height()};
    kept_ = std::make_shared<const Image>(std::move(about_.image));
  }
  const Area& page = about_.page_area;
  about_.window = overlap(page, wanted.value_or(page));
  if (area().width == 0 || area().height == 0)
    throw ImageError("the window lies outside its " + size_text(page.width, page.height) + " pixels");
}

Decoded Windows::about() const {
  return {{}, about_.calibration, about_.notices, about_.page, about_.window, about_.page_area};
}

Decoded Windows::read_all() const {
  Decoded decoded = about();
  decoded.image = kept_ ? Image(cropped(kept_->view(), area())) : read_(area()).image;
  return decoded;
}

LargeImage::Piece Windows::read(const Area& part) {
  const Area place{area().left + part.left, area().top + part.top, part.width, part.height};
  if (about_.is_tiled) {
    const auto image = std::make_shared<const Image>(read_(place).image);
    return {image->view(), image};
  }
  const std::lock_guard lock(mutex_);
  if (!kept_ || place.top < kept_area_.top || place.bottom() > kept_area_.bottom()) {
    kept_.reset();
    kept_area_ = {area().left, place.top, area().width, place.height};
    kept_ = std::make_shared<const Image>(read_(kept_area_).image);
  }
  return {cropped(kept_->view(), within(kept_area_, place)), kept_};
}

Calibration for_window(Calibration calibration, const Area& window) {
  constexpr std::uint32_t kTiePoints = 33922, kTransformation = 34264, kCameraModel = 50844;
  for (auto& [tag, numbers] : calibration.georeference.numbers) {
    // Each tie point is a column, a row and four more numbers.
    for (std::size_t first = 0; tag == kTiePoints && first + 1 < numbers.size(); first += 6) {
      numbers[first] -= window.left;
      numbers[first + 1] -= window.top;
    }
    // Rows of a matrix that takes (column, row, 0, 1).
    for (std::size_t first = 0; tag == kTransformation && first + 3 < numbers.size(); first += 4)
      numbers[first + 3] += numbers[first] * window.left + numbers[first + 1] * window.top;
    // Two errors, then the offsets of the line and the sample.
    if (tag == kCameraModel && numbers.size() > 3) {
      numbers[2] -= window.top;
      numbers[3] -= window.left;
    }
  }
  return calibration;
}

}  // namespace aco_edges::io
