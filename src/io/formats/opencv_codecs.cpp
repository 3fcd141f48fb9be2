#include "io/formats/opencv_codecs.hpp"

#include <sys/mman.h>

#include <cstdlib>
#include <iostream>
#include <mutex>
#include <opencv2/core/utility.hpp>
#include <opencv2/core/utils/logger.hpp>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "core/text.hpp"
#include "io/descriptor.hpp"
#include "io/formats/byte_order.hpp"
#include "io/formats/decoders.hpp"
#include "io/mat.hpp"

namespace aco_edges::io {
namespace {

// Set while this thread decodes, until the image is allocated.
thread_local const ReadOptions* pending_options = nullptr;
thread_local std::exception_ptr refusal;
thread_local bool was_declined = false;

// OpenCV tells no size before it decodes, and fixes its own limit when it is loaded. Its allocator learns the
// size first. That must be the default one, since a matrix falls back on the default if its own one throws.
class AdmittingAllocator : public cv::MatAllocator {
 public:
  cv::UMatData* allocate(int dims, const int* sizes, int type, void* data, std::size_t* step,
                         cv::AccessFlag flags, cv::UMatUsageFlags usage) const override {
    if (const ReadOptions* options = std::exchange(pending_options, nullptr)) {
      try {
        was_declined = !admit(*options, sizes[1], sizes[0], 3 * CV_ELEM_SIZE(type));
      } catch (const DecodeError&) {
        refusal = std::current_exception();
      }
      if (was_declined || refusal) throw std::bad_alloc();
    }
    return cv::Mat::getStdAllocator()->allocate(dims, sizes, type, data, step, flags, usage);
  }
  bool allocate(cv::UMatData* data, cv::AccessFlag flags, cv::UMatUsageFlags usage) const override {
    return cv::Mat::getStdAllocator()->allocate(data, flags, usage);
  }
  void deallocate(cv::UMatData* data) const override { cv::Mat::getStdAllocator()->deallocate(data); }
};

// Bytes with a path. Several decoders read only files, and imdecode() would leave its copy in /tmp on a
// refusal.
class MemoryFile {
 public:
  explicit MemoryFile(ByteSpan bytes) : file_(::memfd_create("image", MFD_CLOEXEC)) {
    if (!file_.is_open() || !write_all(file_.number(), as_text(bytes))) throw std::bad_alloc();
  }
  [[nodiscard]] std::string path() const { return "/proc/self/fd/" + std::to_string(file_.number()); }

 private:
  Descriptor file_;
};

Image from_opencv(cv::Mat pixels) {
  constexpr std::array kTypes{PixelType::uint8, PixelType::int8,    PixelType::uint16, PixelType::int16,
                              PixelType::int32, PixelType::float32, PixelType::float64};
  if (pixels.channels() > 4) throw DecodeError("an image of this format cannot have more than four channels");
  if (pixels.depth() > CV_64F) pixels.convertTo(pixels, CV_32F);
  Image image(pixels.cols, pixels.rows, pixels.channels(), kTypes.at(pixels.depth()));
  const int red = pixels.channels() < 3 ? 0 : 2;
  const std::array from_to{0, red, 1, 1, 2, 0, 3, 3};
  cv::Mat target = as_mat(image.view());
  cv::mixChannels(&pixels, 1, &target, 1, from_to.data(), pixels.channels());
  return image;
}

cv::Mat in_opencv_order(const ImageView& image, const std::string& extension) {
  cv::Mat pixels = as_mat(image);
  if (image.channels == 1 && extension != "ppm") return pixels;
  const int from_colour = extension == "pgm" ? cv::COLOR_RGB2GRAY : cv::COLOR_RGB2BGR;
  cv::Mat converted;
  cv::cvtColor(pixels, converted, image.channels == 1 ? cv::COLOR_GRAY2BGR : from_colour);
  return converted;
}

}  // namespace

void set_up_opencv() {
  // FFmpeg's AV_LOG_QUIET. It is read when a video is opened, and by then there may be threads.
  [[maybe_unused]] static const int kIsSet = ::setenv("OPENCV_FFMPEG_LOGLEVEL", "-8", 0);
  static std::once_flag once;
  std::call_once(once, [] {
    cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT);
    std::cerr.setstate(
        std::ios::failbit);  // Version 4.6 complains there, whatever the level. We never use it.
    cv::setNumThreads(0);
    ::setenv("OPENCV_IO_ENABLE_OPENEXR", "1", 0);
    static AdmittingAllocator allocator;
    cv::Mat::setDefaultAllocator(&allocator);
  });
}

bool opencv_knows(ByteSpan bytes) {
  constexpr std::size_t kLongestSignature = 4096;
  // It asks no more of a BMP, and text may begin so. It leaves the other two to GDCM and GDAL.
  if (has_at(bytes, 0, "BM") || has_at(bytes, 128, "DICM") || has_at(bytes, 140, "DTED")) return false;
  set_up_opencv();
  try {
    return cv::haveImageReader(MemoryFile(bytes.first(std::min(bytes.size(), kLongestSignature))).path());
  } catch (const cv::Exception&) {
    return false;  // The decoder is there, but turned off.
  }
}

Decoded decode_with_opencv(ByteSpan bytes, const ReadOptions& options) {
  set_up_opencv();
  const MemoryFile file(bytes);
  // As stored, a plain BMP's padding would be alpha, and a grey Sun raster without a palette black.
  const bool needs_colour = has_at(bytes, 0, "BM") || has_at(bytes, 0, "\x59\xA6\x6A\x95");
  const int flags = needs_colour ? cv::IMREAD_COLOR : cv::IMREAD_UNCHANGED;
  cv::Mat pixels;
  std::string cause = "the file is cut off or damaged, or of a kind that OpenCV cannot decode";
  pending_options = &options;
  try {
    pixels = cv::imread(file.path(), flags);
  } catch (const cv::Exception& error) {
    if (error.err.find("MAX_IMAGE") != std::string::npos)
      cause = "is over the limit of size that OpenCV has for this format";
    if (error.code == cv::Error::StsNoMem) cause = "not enough memory to read it";
  } catch (const std::bad_alloc&) {
    cause = "not enough memory to read it";
  }
  pending_options = nullptr;
  if (refusal) std::rethrow_exception(std::exchange(refusal, nullptr));
  if (std::exchange(was_declined, false)) return {};
  if (pixels.empty()) throw DecodeError(cause);
  return {from_opencv(pixels)};
}

Bytes encode_with_opencv(const ImageView& image, const std::string& extension, bool bilevel) {
  set_up_opencv();
  try {
    Bytes bytes;
    const std::vector<int> flags =
        bilevel ? std::vector<int>{cv::IMWRITE_PNG_BILEVEL, 1} : std::vector<int>{};
    if (cv::imencode("." + extension, in_opencv_order(image, extension), bytes, flags)) return bytes;
  } catch (const cv::Exception& error) {
    if (error.code == cv::Error::StsNoMem) throw std::bad_alloc();
  }
  throw std::runtime_error(size_text(image.width, image.height) + " pixels are too many for ." + extension +
                           "; write a .png or .tif");
}

}  // namespace aco_edges::io
