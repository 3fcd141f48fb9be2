// Through libpng itself: OpenCV leaves its limit of a million pixels a side in place, and lets it print.
#include <png.h>

#include <algorithm>
#include <array>
#include <csetjmp>
#include <cstdio>

#include "io/formats/animation.hpp"
#include "io/formats/byte_order.hpp"
#include "io/formats/exif.hpp"
#include "io/formats/png_chunks.hpp"
#include "io/formats/samples.hpp"

namespace aco_edges::io {
namespace {

// libpng's error pointer. It keeps the cause, and leaves warnings unsaid: after them the pixels are right.
struct PngErrors {
  std::array<char, 200> cause{};

  static void on_error(png_structp png, png_const_charp message) {
    auto& cause = static_cast<PngErrors*>(png_get_error_ptr(png))->cause;
    std::snprintf(cause.data(), cause.size(), "%s", message);
    png_longjmp(png, 1);
  }
  static void on_warning(png_structp /*png*/, png_const_charp /*message*/) {}

  // False after an error. libpng leaves by longjmp, so `calls` must own nothing that has a destructor.
  template <class Calls>
  static bool succeeds(png_structp png, const Calls& calls) {
    if (setjmp(png_jmpbuf(png)) != 0) return false;
    calls();
    return true;
  }
};

class PngReader {
 public:
  enum class Samples { as_stored, rgba_bytes };

  explicit PngReader(ByteSpan bytes)
      : unread_(bytes),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, &errors_, PngErrors::on_error,
                                    PngErrors::on_warning)),
        info_(png_create_info_struct(png_)) {}
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Image read(Samples samples) {
    if (info_ == nullptr) throw std::bad_alloc();
    int passes = 1;
    guarded([&] {
      png_set_read_fn(png_, &unread_, supply);
      png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
      // All chunks that the pixels do not need are skipped, whatever their size.
      png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
      png_set_chunk_malloc_max(png_, 0);
      png_read_info(png_, info_);
      png_set_expand(png_);
      if (samples == Samples::rgba_bytes) {
        png_set_scale_16(png_);
        png_set_gray_to_rgb(png_);
        png_set_add_alpha(png_, 255, PNG_FILLER_AFTER);
      } else if (std::endian::native == std::endian::little) {
        png_set_swap(png_);
      }
      passes = png_set_interlace_handling(png_);
      png_read_update_info(png_, info_);
    });
    Image image(static_cast<int>(png_get_image_width(png_, info_)),
                static_cast<int>(png_get_image_height(png_, info_)), png_get_channels(png_, info_),
                png_get_bit_depth(png_, info_) == 16 ? PixelType::uint16 : PixelType::uint8);
    guarded([&] {
      for (int pass = 0; pass < passes; ++pass) {
        for (int y = 0; y < image.height(); ++y) png_read_row(png_, image.row(y), nullptr);
      }
      png_read_end(png_, nullptr);
    });
    return image;
  }

 private:
  template <class Calls>
  void guarded(const Calls& calls) {
    if (!PngErrors::succeeds(png_, calls)) throw damaged("PNG", errors_.cause.data());
  }

  static void supply(png_structp png, png_bytep buffer, std::size_t wanted) {
    ByteSpan& unread = *static_cast<ByteSpan*>(png_get_io_ptr(png));
    if (unread.size() < wanted) png_error(png, "it ends early");
    std::copy_n(unread.begin(), wanted, buffer);
    unread = unread.subspan(wanted);
  }

  ByteSpan unread_;
  PngErrors errors_;
  png_structp png_;
  png_infop info_;
};

class AnimatedPng : public Animation {
 public:
  explicit AnimatedPng(PngChunks chunks) : chunks_(std::move(chunks)) {
    width_ = chunks_.width;
    height_ = chunks_.height;
    frames_ = static_cast<int>(chunks_.frames.size());
    orientation_ = exif_orientation(chunks_.exif);
    calibration_ = chunks_.calibration;
  }

 private:
  const std::uint8_t* draw(int index) override {
    const PngFrame& stored = chunks_.frames[index];
    const auto field = [&](std::size_t offset, std::size_t length) -> std::uint64_t {
      return number_at(stored.control, offset, length, std::endian::big);
    };
    if (field(4, 4) + field(12, 4) > width_ || field(8, 4) + field(16, 4) > height_)
      throw damaged("PNG", "a frame lies outside the image");
    Frame frame{PngReader(frame_as_png(chunks_, stored)).read(PngReader::Samples::rgba_bytes),
                static_cast<int>(field(12, 4)), static_cast<int>(field(16, 4))};
    if (field(24, 1) == 1 || stored.control.empty()) frame.disposal = Disposal::clear;
    if (field(24, 1) == 2) frame.disposal = Disposal::restore;
    frame.blends = field(25, 1) == 1;
    if (index == 0) canvas_ = std::make_unique<Canvas>(width_, height_);
    return canvas_->draw(std::move(frame));
  }

  PngChunks chunks_;
  std::unique_ptr<Canvas> canvas_;
};

}  // namespace

Decoded decode_png(ByteSpan bytes, const ReadOptions& options) {
  const PngChunks chunks = parse_png_chunks(bytes);
  if (!admit(options, chunks.width, chunks.height, chunks.bit_depth == 16 ? 8 : 4)) return {};
  return turn_upright({PngReader(bytes).read(PngReader::Samples::as_stored), chunks.calibration},
                      exif_orientation(chunks.exif));
}

std::unique_ptr<Pages> open_animated_png(ByteSpan bytes) {
  PngChunks chunks = parse_png_chunks(bytes);
  if (chunks.frames.size() < 2) return nullptr;
  return std::make_unique<AnimatedPng>(std::move(chunks));
}

}  // namespace aco_edges::io
