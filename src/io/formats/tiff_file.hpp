#pragma once

#include <tiffio.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "io/bytes.hpp"

namespace aco_edges::io {

// A libtiff handle on bytes in memory.
class TiffFile {
 public:
  // For reading. Throws DecodeError.
  explicit TiffFile(ByteSpan bytes);
  // For writing; `sink` is complete once this object is gone.
  TiffFile(Bytes& sink, bool big_tiff);
  // A BigTIFF, written through a copy of the descriptor. get() is null if that fails.
  explicit TiffFile(int descriptor);
  TiffFile(const TiffFile&) = delete;
  TiffFile& operator=(const TiffFile&) = delete;

  [[nodiscard]] TIFF* get() const { return handle_.get(); }

  // `Value` must be the tag's own type.
  template <class Value>
  [[nodiscard]] Value field(std::uint32_t tag, Value absent = {}) const {
    Value value{};
    return TIFFGetField(get(), tag, &value) == 1 ? value : absent;
  }

  [[nodiscard]] std::string_view text(std::uint32_t tag) const { return field<const char*>(tag, ""); }

  // Throws DecodeError.
  void go_to_directory(std::uint64_t offset);

  // Makes the strips of this directory come from that much further on in the file.
  void shift_strips(std::uint64_t bytes) { shift_ = bytes; }

  // The end of the last byte that libtiff has read so far.
  [[nodiscard]] std::uint64_t reach() const { return reach_; }

  // The first since the last call, on this thread; empty if there was none.
  static std::string take_error();

 private:
  void open(const char* mode);
  [[nodiscard]] ByteSpan content() const { return sink_ != nullptr ? ByteSpan(*sink_) : source_; }

  ByteSpan source_;
  Bytes* sink_ = nullptr;
  std::uint64_t position_ = 0;
  std::uint64_t shift_ = 0;
  std::uint64_t reach_ = 0;
  std::unique_ptr<TIFF, decltype(&TIFFClose)> handle_{nullptr, TIFFClose};
};

}  // namespace aco_edges::io
