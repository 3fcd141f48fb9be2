#include <gif_lib.h>

#include <algorithm>

#include "io/formats/animation.hpp"

namespace aco_edges::io {
namespace {

constexpr GraphicsControlBlock kPlainControl{DISPOSAL_UNSPECIFIED, false, 0, NO_TRANSPARENT_COLOR};

// Record by record, since DGifSlurp() would decode every frame, whatever its size.
class GifReader {
 public:
  explicit GifReader(ByteSpan bytes) : unread_(bytes) {
    int error = 0;
    gif_ = DGifOpen(this, supply, &error);
    if (gif_ == nullptr) throw damaged("GIF");
  }
  GifReader(const GifReader&) = delete;
  GifReader& operator=(const GifReader&) = delete;
  ~GifReader() { DGifCloseFile(gif_, nullptr); }

  // Skips to the next frame, and notes how it is to be drawn.
  bool find_frame() {
    control_ = kPlainControl;
    GifRecordType record = UNDEFINED_RECORD_TYPE;
    while (DGifGetRecordType(gif_, &record) == GIF_OK && record == EXTENSION_RECORD_TYPE) {
      int code = 0;
      GifByteType* block = nullptr;
      check(DGifGetExtension(gif_, &code, &block));
      if (code == GRAPHICS_EXT_FUNC_CODE && block != nullptr)
        DGifExtensionToGCB(block[0], block + 1, &control_);
      while (block != nullptr) check(DGifGetExtensionNext(gif_, &block));
    }
    return record == IMAGE_DESC_RECORD_TYPE;
  }

  [[nodiscard]] std::size_t unread() const { return unread_.size(); }

  // Passes over the frame that was found, and returns the size of a canvas that holds it too.
  std::pair<std::uint32_t, std::uint32_t> skip_frame() {
    check(DGifGetImageDesc(gif_));
    const GifImageDesc& frame = gif_->Image;
    int code_size = 0;
    GifByteType* block = nullptr;
    check(DGifGetCode(gif_, &code_size, &block));
    while (block != nullptr) check(DGifGetCodeNext(gif_, &block));
    return {std::max(gif_->SWidth, frame.Left + frame.Width),
            std::max(gif_->SHeight, frame.Top + frame.Height)};
  }

  Frame read_frame(std::int64_t most_width, std::int64_t most_height) {
    check(DGifGetImageDesc(gif_));
    const GifImageDesc& frame = gif_->Image;
    const ColorMapObject* palette = frame.ColorMap != nullptr ? frame.ColorMap : gif_->SColorMap;
    if (palette == nullptr || frame.Width <= 0 || frame.Height <= 0 || frame.Width > most_width ||
        frame.Height > most_height)
      throw damaged("GIF");
    Frame result{Image(frame.Width, frame.Height, 4), frame.Left, frame.Top};
    if (control_.DisposalMode == DISPOSE_BACKGROUND) result.disposal = Disposal::clear;
    if (control_.DisposalMode == DISPOSE_PREVIOUS) result.disposal = Disposal::restore;

    std::vector<GifPixelType> indices(frame.Width);
    const auto read_rows = [&](int first, int step) {
      for (int y = first; y < frame.Height; y += step) {
        check(DGifGetLine(gif_, indices.data(), frame.Width));
        paint(indices, *palette, result.pixels.row(y));
      }
    };
    if (frame.Interlace) {
      for (const auto& [first, step] : {std::pair{0, 8}, {4, 8}, {2, 4}, {1, 2}}) read_rows(first, step);
    } else {
      read_rows(0, 1);
    }
    return result;
  }

 private:
  static int supply(GifFileType* gif, GifByteType* buffer, int wanted) {
    ByteSpan& unread = static_cast<GifReader*>(gif->UserData)->unread_;
    const std::size_t count = std::min(unread.size(), static_cast<std::size_t>(wanted));
    std::copy_n(unread.begin(), count, buffer);
    unread = unread.subspan(count);
    return static_cast<int>(count);
  }

  static void check(int status) {
    if (status != GIF_OK) throw damaged("GIF");
  }

  void paint(const std::vector<GifPixelType>& indices, const ColorMapObject& palette,
             std::uint8_t* out) const {
    for (const int index : indices) {
      const GifColorType colour = index < palette.ColorCount ? palette.Colors[index] : GifColorType{};
      *out++ = colour.Red;
      *out++ = colour.Green;
      *out++ = colour.Blue;
      *out++ = index == control_.TransparentColor ? 0 : 255;
    }
  }

  ByteSpan unread_;
  GifFileType* gif_ = nullptr;
  GraphicsControlBlock control_ = kPlainControl;
};

class GifAnimation : public Animation {
 public:
  explicit GifAnimation(ByteSpan bytes) : bytes_(bytes) {
    GifReader reader(bytes);
    if (!reader.find_frame()) throw damaged("GIF");
    std::tie(width_, height_) = reader.skip_frame();
    frames_ = 1;
    try {
      while (reader.find_frame()) {
        ++frames_;
        reader.skip_frame();
      }
    } catch (const DecodeError&) {
      // Reported if that frame is read.
    }
    length_ = bytes.size() - reader.unread();
  }

  [[nodiscard]] std::size_t length() const override { return length_; }

 private:
  const std::uint8_t* draw(int index) override {
    if (index == 0) {
      reader_ = std::make_unique<GifReader>(bytes_);
      canvas_ = std::make_unique<Canvas>(width_, height_);
    }
    if (!reader_->find_frame()) throw damaged("GIF");
    return canvas_->draw(reader_->read_frame(width_, height_));
  }

  ByteSpan bytes_;
  std::size_t length_ = 0;
  std::unique_ptr<GifReader> reader_;
  std::unique_ptr<Canvas> canvas_;
};

}  // namespace

std::unique_ptr<Pages> open_gif(ByteSpan bytes) { return std::make_unique<GifAnimation>(bytes); }

}  // namespace aco_edges::io
