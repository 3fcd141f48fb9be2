// One decoder for each format. All throw DecodeError.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "io/formats/decode_error.hpp"
#include "io/read_image.hpp"

namespace aco_edges::io {

// Every decoder asks this before it allocates pixels, and on a no returns an empty Decoded.
[[nodiscard]] bool admit(const ReadOptions& options, std::uint32_t width, std::uint32_t height,
                         int bytes_per_pixel, bool has_parts = false);

// The images in one file.
class Pages {
 public:
  virtual ~Pages() = default;
  [[nodiscard]] virtual int count(int channel) const = 0;
  // Throws if the file breaks off, and so had more pages than count() says.
  virtual void require_all() const {}
  // Where the file ends, if only opening it tells; otherwise 0.
  [[nodiscard]] virtual std::size_t length() const { return 0; }
  // What people call them.
  [[nodiscard]] virtual const char* noun() const { return "frames"; }
  // `index` is from 0. For any number of threads.
  virtual Decoded read(int index, const ReadOptions& options) = 0;
};

// These ignore ReadOptions::page and ReadOptions::channel.
Decoded decode_bmp(ByteSpan bytes, const ReadOptions& options);
Decoded decode_jpeg(ByteSpan bytes, const ReadOptions& options);
Decoded decode_with_opencv(ByteSpan bytes, const ReadOptions& options);
Decoded decode_png(ByteSpan bytes, const ReadOptions& options);
Decoded decode_pnm(ByteSpan bytes, const ReadOptions& options);

std::unique_ptr<Pages> open_animated_png(ByteSpan bytes);  // Null for a still one.
std::unique_ptr<Pages> open_gif(ByteSpan bytes);
std::unique_ptr<Pages> open_tiff(ByteSpan bytes, const std::filesystem::path& name);
std::unique_ptr<Pages> open_webp(ByteSpan bytes);

// Where the first image in `bytes` ends; they may throw if it does not.
std::size_t jpeg_length(ByteSpan bytes);
std::size_t pnm_length(ByteSpan bytes);
// The same by its header alone; 0 for one in text.
std::size_t stated_pnm_length(ByteSpan bytes);

std::string read_tiff_software(ByteSpan bytes);

}  // namespace aco_edges::io
