// A BigTIFF that is written part by part.
#pragma once

#include <memory>

#include "core/thread_pool.hpp"
#include "io/write_image.hpp"

namespace aco_edges::io {

class TiffFile;

class TiledTiffWriter {
 public:
  // `file` is seekable, and outlives this. `layout` has the whole image's size, and no data.
  TiledTiffWriter(const OutputFile& file, const ImageView& layout, int tile_side,
                  const EncodeOptions& options);
  ~TiledTiffWriter();

  // The area is made of whole tiles, or ends with the image. These throw FileError.
  void write(const Area& area, const ImageView& pixels, ThreadPool& pool);
  void finish();

 private:
  void check(bool is_written) const;

  const OutputFile& output_;
  std::unique_ptr<TiffFile> file_;
  int side_;
};

}  // namespace aco_edges::io
