// The formats that only OpenCV decodes.
#include <opencv2/imgcodecs.hpp>

#include "io/decoding.hpp"
#include "io/folder.hpp"
#include "io/formats/opencv_codecs.hpp"
#include "io/write_image.hpp"
#include "support/scratch.hpp"

namespace aco_edges::test {
namespace {

using OtherFormats = InScratchFolder;

// 40x36 pixels whose blue, green and red are 1/8, 1/4 and 1/2 of `white`.
std::string file_by_opencv(const std::string& extension, int depth, double white) {
  io::set_up_opencv();
  std::vector<std::uint8_t> bytes;
  cv::imencode(extension, cv::Mat(36, 40, CV_MAKETYPE(depth, 3), cv::Scalar(white / 8, white / 4, white / 2)),
               bytes);
  return {bytes.begin(), bytes.end()};
}

TEST_F(OtherFormats, KeepTheirDepthAndColoursWithinTheLimitOfPixels) {
  for (const auto& [extension, depth, top] : {std::tuple{".jp2", CV_16U, 65536.0},
                                              {".hdr", CV_32F, 16.0},
                                              {".exr", CV_32F, 16.0},
                                              {".ras", CV_8U, 256.0}}) {
    SCOPED_TRACE(extension);
    const double white = top;
    const std::string file = file_by_opencv(extension, depth, white);
    ::testing::internal::CaptureStderr();
    EXPECT_EQ(pixels_of(file),
              draw(40, 36, 3, [&](int, int, int channel) { return white / (2 << channel); }));
    EXPECT_EQ(pixels_of(file, {.channel = 3}).at(0, 0), white / 8);
    EXPECT_CONTAINS(refusal_of(file, {.max_pixels = 1439}), "40x36 pixels are over the limit of 1439");
    EXPECT_FALSE(decode(file, {.accepts = [](const io::StoredSize&) { return false; }}).was_accepted());
    EXPECT_CONTAINS(refusal_of(file.substr(0, file.size() - 30)), "cut off");
    EXPECT_EQ(refusal_of(file, {.max_pixels = 1440}), "read");
    EXPECT_EQ(::testing::internal::GetCapturedStderr(), "");
    put("in/no-extension", file);
    EXPECT_EQ(io::list_images("in").images.size(), 1U);
  }
  EXPECT_CONTAINS(refusal_of("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 30000 +X 30000\n"), "--max-pixels");
}

TEST_F(OtherFormats, AGreySunRasterIsNotBlack) {
  std::vector<std::uint8_t> bytes;
  cv::imencode(".ras", cv::Mat(2, 2, CV_8U, cv::Scalar(90)), bytes);
  EXPECT_EQ(pixels_of({bytes.begin(), bytes.end()}).at(1, 1), 90);
}

TEST_F(OtherFormats, ACutDicomFileDoesNotEndTheProcess) {
  EXPECT_CONTAINS(refusal_of(std::string(128, '\0') + "DICM\2" + std::string(3, '\0') + "UL\4"),
                  "convert it first");
}

TEST_F(OtherFormats, ABmpOrPngThatIsTooLongForOpencvStillWorks) {
  const Picture row = noise(1'100'000, 1, 3);
  EXPECT_TRUE(pixels_of(bmp_file(row)) == row);
  for (const int width : {9, 1'000'001}) {
    const Picture deep = noise(width, 1, 1, 65535);
    const io::Bytes png =
        io::encode_image(decode(png_file(deep, {.bits = 16})).image.view(), io::OutputFormat::png);
    EXPECT_TRUE(pixels_of(std::string(io::as_text(png))) == deep) << width;
  }
}

}  // namespace
}  // namespace aco_edges::test
