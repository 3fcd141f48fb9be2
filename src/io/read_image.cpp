#include "io/read_image.hpp"

#include <algorithm>
#include <limits>
#include <new>

#include "core/text.hpp"
#include "io/formats/decoders.hpp"
#include "io/formats/png_chunks.hpp"
#include "io/formats/recognise.hpp"
#include "io/formats/sequence.hpp"

namespace aco_edges::io {

bool admit(const ReadOptions& options, std::uint32_t width, std::uint32_t height, int bytes_per_pixel,
           bool has_parts) {
  const auto refuse = [&](const std::string& cause) {
    throw DecodeError(size_text(width, height) + " pixels " + cause);
  };
  if (width == 0 || height == 0) refuse("make no image");
  if (std::uint64_t{width} * height > options.max_pixels) {
    refuse("are over the limit of " + std::to_string(options.max_pixels) + "; --max-pixels raises it" +
           (has_parts ? ", and the command detect reads any size with `--tile 2048`" : ""));
  }
  if (std::uint64_t{width} * height > std::numeric_limits<int>::max()) refuse("are too many");
  return !options.accepts ||
         options.accepts({static_cast<int>(width), static_cast<int>(height), bytes_per_pixel});
}

template <class Function>
auto ImageFile::naming_failures(const Function& function) const {
  const auto failure = [&](const std::string& cause) {
    return FileError(is_stdio(name_) ? "stdin" : name_, cause);
  };
  const auto require_intact = [&] {
    if (content_ && !content_->is_intact()) throw failure("was cut short while it was being read");
  };
  try {
    auto result = function();
    require_intact();
    return result;
  } catch (const DecodeError& error) {
    require_intact();
    throw failure(error.what());
  } catch (const std::bad_alloc&) {
    throw failure("not enough memory to read it");
  }
}

ImageFile::ImageFile(const std::filesystem::path& path) : name_(path) {
  pages_ = naming_failures([&] { return open_pages(content_.emplace(path).bytes(), name_); });
}

ImageFile::ImageFile(ByteSpan bytes, std::filesystem::path name) : name_(std::move(name)) {
  pages_ = naming_failures([&] { return open_pages(bytes, name_); });
}

ImageFile::ImageFile(Bytes&& bytes, std::filesystem::path name)
    : name_(std::move(name)), owned_(std::move(bytes)) {
  pages_ = naming_failures([&] { return open_single(owned_, name_); });
}

ImageFile::ImageFile(Image image, std::filesystem::path name)
    : name_(std::move(name)), pages_(as_pages(std::move(image))) {}

ImageFile::~ImageFile() = default;

int ImageFile::page_count(int channel) const {
  return naming_failures([&] {
    pages_->require_all();
    return pages_->count(channel);
  });
}

int ImageFile::readable_pages(int channel) const {
  return naming_failures([&] { return pages_->count(channel); });
}

Decoded ImageFile::read(const ReadOptions& options) const {
  return naming_failures([&] {
    const int count = pages_->count(options.channel);
    if (options.page == 0 || options.page > count) pages_->require_all();
    if (options.page > count) {
      throw DecodeError("has no page " + std::to_string(options.page) + ", only " + std::to_string(count));
    }
    Decoded decoded = pages_->read(std::max(options.page, 1) - 1, options);
    if (options.window && content_) content_->release_pages();
    decoded.page = count > 1 ? std::max(options.page, 1) : 0;
    if (options.page == 0 && count > 1) {
      decoded.notices.push_back("read the first of " + std::to_string(count) + " " + pages_->noun() +
                                "; --page chooses another, or all");
    }
    return decoded;
  });
}

std::string read_software(const std::filesystem::path& path) {
  try {
    const FileContent content(path, Reading::glance);
    const std::optional<InputFormat> format = find_format(content.bytes());
    if (format == InputFormat::png) return std::string(parse_png_chunks(content.bytes()).software);
    return format == InputFormat::tiff ? read_tiff_software(content.bytes()) : "";
  } catch (const std::runtime_error&) {
    return "";
  }
}

}  // namespace aco_edges::io
