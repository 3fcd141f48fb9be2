// Image files, known by their content: upright and at their full depth.
// Failures throw FileError.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "io/calibration.hpp"
#include "io/files.hpp"
#include "io/image.hpp"

namespace aco_edges::io {

constexpr std::uint64_t kDefaultMaxPixels = 250'000'000;

// As stored, so before any turn.
struct StoredSize {
  int width = 0;
  int height = 0;
  int bytes_per_pixel = 0;  // At most.
};

struct ReadOptions {
  std::uint64_t max_pixels = kDefaultMaxPixels;
  int page = 0;     // From 1. 0 is the first, with a notice if there are more.
  int channel = 0;  // From 1. 0 is grey or colour, with any alpha.
  // Pixels that a TIFF marks as having no data become NaN, and the image floats.
  bool blanks_no_data = true;
  // Asked before the pixels are allocated. If it says no, the image stays empty.
  std::function<bool(const StoredSize&)> accepts{};
  // A decoder that can gives only this part, which lies within the upright page. The limit is then the
  // part's, and a page that may have gaps always becomes floats, so that its parts are alike. See
  // windows.hpp.
  std::optional<Area> window{};
};

struct Decoded {
  Image image;
  Calibration calibration{};
  std::vector<std::string> notices{};  // What the file holds and `image` does not.
  int page = 0;                        // From 1; 0 if the file has only one.
  std::optional<Area> window{};  // If `image` is only this part of the page. The calibration is the page's.
  Area page_area{};              // With a window.
  bool is_tiled = false;         // A narrow window costs less than a wide one.

  [[nodiscard]] Area whole_page() const {
    return window ? page_area : Area{0, 0, image.width(), image.height()};
  }
  [[nodiscard]] bool was_accepted() const { return image.pixel_count() > 0; }
};

class Pages;

// A file whose pages have been found: those of a TIFF, the frames of an animation, or images that follow one
// another, as a video tool pipes them. Any number of threads may read from it.
class ImageFile {
 public:
  explicit ImageFile(const std::filesystem::path& path);
  // `bytes` must outlive this object. `name` is for errors.
  ImageFile(ByteSpan bytes, std::filesystem::path name);
  ImageFile(Bytes&& bytes, std::filesystem::path name);
  // A frame that is decoded already.
  ImageFile(Image image, std::filesystem::path name);
  ImageFile(const ImageFile&) = delete;
  ImageFile& operator=(const ImageFile&) = delete;
  ~ImageFile();

  // A stack may keep each channel on pages of its own, so the count depends on ReadOptions::channel.
  [[nodiscard]] int page_count(int channel = 0) const;

  // The same, but of a file that breaks off it counts those before that.
  [[nodiscard]] int readable_pages(int channel = 0) const;

  [[nodiscard]] Decoded read(const ReadOptions& options) const;

 private:
  template <class Function>
  auto naming_failures(const Function& function) const;

  std::filesystem::path name_;
  std::optional<FileContent> content_;
  Bytes owned_;
  std::unique_ptr<Pages> pages_;
};

inline Decoded read_image(const std::filesystem::path& path, const ReadOptions& options) {
  return ImageFile(path).read(options);
}

// The first page.
inline Image read_image(const std::filesystem::path& path, std::uint64_t max_pixels = kDefaultMaxPixels) {
  return read_image(path, ReadOptions{.max_pixels = max_pixels}).image;
}

// The same for a map or a mask, whose background GIS programs like to declare as having no data.
inline Image read_map_image(const std::filesystem::path& path, std::uint64_t max_pixels) {
  return read_image(path, ReadOptions{.max_pixels = max_pixels, .blanks_no_data = false}).image;
}

// The program that a PNG or TIFF names as its maker; empty for any other file, readable or not.
std::string read_software(const std::filesystem::path& path);

}  // namespace aco_edges::io
