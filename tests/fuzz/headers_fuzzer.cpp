// Signatures, PNG chunks, the lengths of piped images, TIFF directories and descriptions, and the headers of
// BMP and PNM: all that is read before any pixel.
#include "io/formats/recognise.hpp"
#include "io/read_image.hpp"
#include "require.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace aco_edges;
  const auto decline = [](const io::StoredSize& stored) {
    test::require(stored.width > 0 && stored.height > 0 &&
                  static_cast<std::uint64_t>(stored.width) * stored.height <= io::kDefaultMaxPixels);
    return false;
  };
  if (!io::find_format({data, size})) return -1;  // The rest is for OpenCV to parse.
  try {
    const io::ImageFile file({data, size}, "input");
    for (const int channel : {0, 2}) {
      test::require(!file.read({.page = file.page_count(channel), .channel = channel, .accepts = decline})
                         .was_accepted());
    }
  } catch (const io::FileError&) {
    // A refusal is a right answer.
  }
  return 0;
}
