#include <cmath>
#include <opencv2/imgproc.hpp>
#include <opencv2/videoio.hpp>

#include "io/mat.hpp"
#include "io/video/codecs.hpp"

namespace aco_edges::io {
namespace {

// FFmpeg would take a name with a colon for an address.
std::string as_file_url(const std::filesystem::path& path) { return "file:" + path.string(); }

class Decoder final : public VideoDecoder {
 public:
  explicit Decoder(const std::filesystem::path& path) : capture_(as_file_url(path), cv::CAP_FFMPEG) {
    capture_.set(cv::CAP_PROP_ORIENTATION_AUTO, 1);
  }

  [[nodiscard]] bool is_open() const { return capture_.isOpened(); }
  [[nodiscard]] double rate() const override { return capture_.get(cv::CAP_PROP_FPS); }
  [[nodiscard]] std::uint64_t pixels() const override {
    return std::llround(capture_.get(cv::CAP_PROP_FRAME_WIDTH) * capture_.get(cv::CAP_PROP_FRAME_HEIGHT));
  }

  Image next() override {
    if (!capture_.read(frame_)) return {};
    Image image(frame_.cols, frame_.rows, 3);
    cv::cvtColor(frame_, as_mat(image.view()), cv::COLOR_BGR2RGB);
    return image;
  }

 private:
  cv::VideoCapture capture_;
  cv::Mat frame_;
};

class Encoder final : public VideoEncoder {
 public:
  Encoder(std::filesystem::path path, const ImageView& frame, double rate) : path_(std::move(path)) {
    // H.264 plays everywhere, but not every FFmpeg writes it. WebM takes only VP9.
    for (const std::string_view codec : {"avc1", "mp4v", "VP90"}) {
      if (writer_.open(as_file_url(path_), cv::CAP_FFMPEG,
                       cv::VideoWriter::fourcc(codec[0], codec[1], codec[2], codec[3]), rate,
                       {frame.width + frame.width % 2, frame.height + frame.height % 2}))
        break;
    }
  }

  [[nodiscard]] bool is_open() const { return writer_.isOpened(); }

  void add(const ImageView& frame) override {
    cv::cvtColor(as_mat(frame), colours_, frame.channels == 1 ? cv::COLOR_GRAY2BGR : cv::COLOR_RGB2BGR);
    // The codecs need even sides, and OpenCV would cut a row or a column off.
    cv::copyMakeBorder(colours_, even_, 0, frame.height % 2, 0, frame.width % 2, cv::BORDER_REPLICATE);
    writer_.write(even_);
    ++frames_;
  }

  // OpenCV reports no failure to write, so the packets are counted, without decoding them.
  bool finish() override {
    writer_.release();
    cv::VideoCapture written(as_file_url(path_), cv::CAP_FFMPEG);
    written.set(cv::CAP_PROP_FORMAT, -1);
    std::int64_t found = 0;
    while (written.grab()) ++found;
    return found >= frames_;
  }

 private:
  std::filesystem::path path_;
  cv::VideoWriter writer_;
  cv::Mat colours_;
  cv::Mat even_;
  std::int64_t frames_ = 0;
};

template <class Codec, class Interface, class... Arguments>
std::unique_ptr<Interface> if_open(Arguments... arguments) {
  auto codec = std::make_unique<Codec>(arguments...);
  return codec->is_open() ? std::move(codec) : nullptr;
}

}  // namespace

extern "C" [[gnu::visibility("default")]] const VideoCodecs* aco_edges_video_codecs() {
  static const VideoCodecs kCodecs{
      if_open<Decoder, VideoDecoder, const std::filesystem::path&>,
      if_open<Encoder, VideoEncoder, const std::filesystem::path&, const ImageView&, double>};
  return &kCodecs;
}

}  // namespace aco_edges::io
