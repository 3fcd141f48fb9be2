#include "io/bands.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/core.hpp>

#include "aco_edges/errors.hpp"
#include "io/formats/samples.hpp"
#include "io/mat.hpp"

namespace aco_edges::io {

// As in a file of three bands, integers have no data only where all three have the value for that. So a band
// with gaps is read again as it is stored.
Decoded read_bands(const ImageFile& file, ReadOptions options, std::span<const int, 3> channels) {
  if (options.accepts) {
    options.accepts = [accepts = options.accepts](const StoredSize& size) {
      return accepts({size.width, size.height, 4 * size.bytes_per_pixel});
    };
  }
  Decoded colour;
  std::vector<std::uint8_t> gaps;  // In how many bands.
  for (int band = 0; band < 3; ++band) {
    options.channel = channels[band];
    Decoded grey = file.read(options);
    if (!grey.was_accepted()) return grey;
    Image samples = std::move(grey.image);
    if (samples.view().full_scale != 0) {
      gaps.resize(samples.pixel_count());
      with_sample_type(samples.type(), [&]<class Sample>(Sample) {
        for (std::size_t i = 0; i < gaps.size(); ++i)
          gaps[i] += std::isnan(samples.row<Sample>(0)[i]) ? 1 : 0;
      });
      samples =
          file.read({options.max_pixels, options.page, options.channel, false, {}, options.window}).image;
    }
    if (band == 0) {
      colour = std::move(grey);
      colour.image = Image(samples.width(), samples.height(), 3, samples.type());
    }
    const Image& image = colour.image;
    if (samples.width() != image.width() || samples.height() != image.height() ||
        samples.type() != image.type())
      throw ImageError("those channels differ in size or depth");
    cv::insertChannel(as_mat(samples.view()), as_mat(image.view()), band);
  }
  if (gaps.empty() || (!colour.window && std::ranges::count(gaps, 3) == 0)) return colour;
  std::vector<bool> missing(gaps.size());
  std::transform(gaps.begin(), gaps.end(), missing.begin(), [](std::uint8_t bands) { return bands == 3; });
  colour.image = with_gaps(colour.image, missing);
  return colour;
}

}  // namespace aco_edges::io
