#include "io/formats/tiff_file.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>
#include <mutex>
#include <new>
#include <utility>

#include "io/formats/decode_error.hpp"
#include "io/formats/tiff_tags.hpp"

namespace aco_edges::io {
namespace {

// Before version 4.5, libtiff's handlers are global.
thread_local std::array<char, 200> first_error{};

void on_tiff_error(const char* /*module*/, const char* format, va_list arguments) {
  if (first_error[0] == 0) std::vsnprintf(first_error.data(), first_error.size(), format, arguments);
}

// The fax and JPEG codecs only warn when they make pixels up.
void on_tiff_warning(const char* module, const char* format, va_list arguments) {
  std::array<char, 200> text{};
  std::vsnprintf(text.data(), text.size(), format, arguments);
  const bool from_codec = module != nullptr && (std::strstr(module, "Fax") || std::strstr(module, "JPEG"));
  if (from_codec && std::strstr(text.data(), "remature") && first_error[0] == 0) first_error = text;
}

void set_handlers() {
  static std::once_flag once;
  std::call_once(once, [] {
    TIFFSetErrorHandler(on_tiff_error);
    TIFFSetWarningHandler(on_tiff_warning);
    TIFFSetTagExtender(register_geo_tags);
  });
  first_error[0] = 0;
}

TiffFile& self(thandle_t handle) { return *static_cast<TiffFile*>(handle); }

}  // namespace

TiffFile::TiffFile(ByteSpan bytes) : source_(bytes) {
  open("rm");  // Not mapped, so that all reading passes shift_.
  if (!handle_) throw damaged("TIFF", take_error());
}

TiffFile::TiffFile(Bytes& sink, bool big_tiff) : sink_(&sink) {
  open(big_tiff ? "w8" : "w");
  if (!handle_) throw std::bad_alloc();
}

TiffFile::TiffFile(int descriptor) {
  set_handlers();
  handle_.reset(TIFFFdOpen(::dup(descriptor), "TIFF", "w8"));
}

void TiffFile::go_to_directory(std::uint64_t offset) {
  shift_ = 0;
  if (offset != TIFFCurrentDirOffset(get()) && TIFFSetSubDirectory(get(), offset) != 1)
    throw damaged("TIFF", take_error());
}

std::string TiffFile::take_error() {
  std::string error = first_error.data();
  first_error[0] = 0;
  return error;
}

void TiffFile::open(const char* mode) {
  set_handlers();
  const auto read = [](thandle_t handle, void* buffer, tmsize_t wanted) -> tmsize_t {
    TiffFile& file = self(handle);
    const ByteSpan content =
        file.content().subspan(std::min<std::size_t>(file.shift_, file.content().size()));
    if (file.position_ >= content.size()) return 0;
    const std::size_t count = std::min<std::size_t>(wanted, content.size() - file.position_);
    std::memcpy(buffer, &content[file.position_], count);
    file.position_ += count;
    file.reach_ = std::max(file.reach_, file.position_);
    return static_cast<tmsize_t>(count);
  };
  const auto write = [](thandle_t handle, void* buffer, tmsize_t count) -> tmsize_t {
    TiffFile& file = self(handle);
    try {
      file.sink_->resize(std::max<std::size_t>(file.sink_->size(), file.position_ + count));
    } catch (const std::bad_alloc&) {
      return -1;
    }
    std::memcpy(file.sink_->data() + file.position_, buffer, count);
    file.position_ += count;
    return count;
  };
  const auto seek = [](thandle_t handle, toff_t offset, int whence) -> toff_t {
    TiffFile& file = self(handle);
    if (whence == SEEK_CUR) offset += file.position_;
    if (whence == SEEK_END) offset += file.content().size();
    return file.position_ = offset;
  };
  const auto size = [](thandle_t handle) -> toff_t { return self(handle).content().size(); };
  handle_.reset(TIFFClientOpen(
      "TIFF", mode, this, read, write, seek, [](thandle_t) { return 0; }, size, nullptr, nullptr));
}

}  // namespace aco_edges::io
