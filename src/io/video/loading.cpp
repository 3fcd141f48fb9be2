#include <dlfcn.h>

#include <cstdlib>

#include "io/file_error.hpp"
#include "io/video/codecs.hpp"

namespace aco_edges::io {
namespace {

const VideoCodecs* load_module() {
  // Beside the program in a build, and among the libraries once installed.
  const std::filesystem::path folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  const std::filesystem::path beside = folder / ACO_EDGES_VIDEO_MODULE;
  const std::filesystem::path module =
      std::filesystem::exists(beside) ? beside : folder / ACO_EDGES_VIDEO_FOLDER / ACO_EDGES_VIDEO_MODULE;
  if (!std::filesystem::exists(module)) return nullptr;
  void* library = ::dlopen(module.c_str(), RTLD_NOW);
  if (library == nullptr)
    throw std::runtime_error(std::string("video needs a library that is missing: ") + ::dlerror());
  return reinterpret_cast<const VideoCodecs* (*)()>(::dlsym(library, "aco_edges_video_codecs"))();
}

}  // namespace

const VideoCodecs& video_codecs(const std::filesystem::path& video) {
  static const VideoCodecs* const kCodecs = load_module();
  if (kCodecs == nullptr) {
    throw FileError(video, "this build has no " ACO_EDGES_VIDEO_MODULE
                           ", which needs OpenCV's videoio "
                           "(libopencv-videoio-dev); or pipe the frames through ffmpeg");
  }
  return *kCodecs;
}

}  // namespace aco_edges::io
