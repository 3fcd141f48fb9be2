#include "io/formats/tiff_page.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "io/formats/decoders.hpp"
#include "io/formats/samples.hpp"
#include "io/formats/tiff_samples.hpp"
#include "io/formats/tiff_tags.hpp"

namespace aco_edges::io {
namespace {

// Which of a page's samples make the picture.
struct Channels {
  int stored = 1;
  int colours = 1;
  std::vector<int> sources;  // The colours, then any alpha.
  bool premultiplied = false;
};

Channels choose_channels(const TiffFile& file, int photometric, int wanted) {
  Channels channels;
  channels.stored = file.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL, 1);
  if (wanted > 0) {
    require_channel(wanted, channels.stored);
    channels.sources = {wanted - 1};
    return channels;
  }
  if (photometric == PHOTOMETRIC_RGB) channels.colours = 3;
  if (photometric == PHOTOMETRIC_SEPARATED) channels.colours = 4;
  if (channels.stored < channels.colours) throw damaged("TIFF", "too few channels for its colours");

  std::uint16_t extras = 0;
  const std::uint16_t* meanings = nullptr;
  const bool declared = TIFFGetField(file.get(), TIFFTAG_EXTRASAMPLES, &extras, &meanings) == 1;
  // OpenCV writes alpha without saying so.
  int alpha = !declared && channels.stored == channels.colours + 1 ? channels.colours : -1;
  for (int extra = 0; declared && extra < extras && alpha < 0; ++extra) {
    const int sample = channels.stored - extras + extra;
    if (meanings[extra] == EXTRASAMPLE_UNSPECIFIED || sample < channels.colours) continue;
    alpha = sample;
    channels.premultiplied = meanings[extra] == EXTRASAMPLE_ASSOCALPHA;
  }
  // GDAL and microscopes call any set of bands grey.
  if (photometric == PHOTOMETRIC_MINISBLACK && (alpha < 0 ? channels.stored : alpha) >= 3)
    channels.colours = 3;

  channels.sources.resize(channels.colours);
  std::iota(channels.sources.begin(), channels.sources.end(), 0);
  if (alpha >= 0) channels.sources.push_back(alpha);
  return channels;
}

template <class Index>
Image apply_palette(const TiffFile& file, const Image& indexed, int bits) {
  std::array<const std::uint16_t*, 3> palette{};
  if (TIFFGetField(file.get(), TIFFTAG_COLORMAP, &palette[0], &palette[1], &palette[2]) != 1) {
    throw damaged("TIFF", "no palette");
  }
  // Entries have 16 bits, but some programs fill only the low 8.
  const bool wide = std::ranges::any_of(palette, [&](const std::uint16_t* entries) {
    return *std::max_element(entries, entries + (1 << bits)) > 255;
  });
  const int shift = sizeof(Index) == 1 && wide ? 8 : 0;
  Image image(indexed.width(), indexed.height(), indexed.channels() + 2, indexed.type());
  const auto* in = indexed.row<Index>(0);
  auto* out = image.row<Index>(0);
  for (std::size_t pixel = 0; pixel < image.pixel_count(); ++pixel, in += indexed.channels()) {
    for (const std::uint16_t* entries : palette) *out++ = static_cast<Index>(entries[in[0]] >> shift);
    if (has_alpha(image)) *out++ = in[1];
  }
  return image;
}

// GIS programs like the largest float or double as the marker, and round its text, change the samples' type,
// or both. So any two vast values of one sign match. Other floats match as in GDAL, within two units in the
// last place.
template <class Sample>
bool is_marker(Sample sample, Sample marker) {
  if constexpr (std::is_floating_point_v<Sample>) {
    constexpr double kVast = 3.39e38;
    if (std::abs(marker) >= kVast) return std::copysign(Sample{1}, marker) * sample >= kVast;
    return std::abs(sample - marker) <= 2 * std::numeric_limits<float>::epsilon() * std::abs(marker);
  }
  return sample == marker;
}

// Those whose colours all have that value; empty if there is none.
std::vector<bool> find_no_data(const Image& image, int colours, double value) {
  std::vector<bool> missing;
  with_sample_type(image.type(), [&]<class Sample>(Sample) {
    const std::optional<Sample> marker = as_sample<Sample>(value);
    const Sample* pixel = image.row<Sample>(0);
    for (std::size_t i = 0; marker && i < image.pixel_count(); ++i, pixel += image.channels()) {
      if (!std::all_of(pixel, pixel + colours, [&](Sample sample) { return is_marker(sample, *marker); }))
        continue;
      missing.resize(image.pixel_count());
      missing[i] = true;
    }
  });
  return missing;
}

// The pixels of a page to be read, as they are stored.
struct StoredPart {
  std::uint32_t width;
  std::uint32_t height;
  std::uint32_t left = 0;
  std::uint32_t top = 0;
};

StoredPart stored_part(const StoredPart& page, Area window, int orientation) {
  if (orientation > 4) window = {window.top, window.left, window.height, window.width};
  const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  const auto stored = [](int number) { return static_cast<std::uint32_t>(number); };
  return {stored(window.width), stored(window.height),
          from_right ? page.width - window.right() : stored(window.left),
          from_bottom ? page.height - window.bottom() : stored(window.top)};
}

void add_masked(TiffFile& file, std::uint64_t mask, const StoredPart& page, const StoredPart& part,
                const Image& image, std::vector<bool>& missing) {
  file.go_to_directory(mask);
  Image has_data(image.width(), image.height(), 1);
  if (file.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH) != page.width ||
      file.field<std::uint32_t>(TIFFTAG_IMAGELENGTH) != page.height ||
      sample_format(file).type != PixelType::uint8) {
    return;
  }
  read_samples(file, std::array{0}, has_data, part.left, part.top);
  for (std::size_t i = 0; i < image.pixel_count(); ++i) {
    if (has_data.row(0)[i] != 0) continue;
    missing.resize(image.pixel_count());
    missing[i] = true;
  }
}

Decoded read_at_full_depth(const TiffFile& file, int photometric, const StoredPart& part,
                           const ReadOptions& options, std::vector<bool>& missing) {
  const auto [width, height, left, top] = part;
  const TiffSampleFormat format = sample_format(file);
  // ImageJ saves a channel's false colours as a palette, so a channel that is asked for is the index.
  const bool indexed = photometric == PHOTOMETRIC_PALETTE && options.channel == 0;
  const bool inked = photometric == PHOTOMETRIC_SEPARATED && options.channel == 0;
  const Channels channels = choose_channels(file, photometric, options.channel);
  const auto used = static_cast<int>(channels.sources.size());
  const bool is_unsigned = format.kind == SAMPLEFORMAT_UINT;
  if ((indexed || inked) && (!is_unsigned || format.bits > 16)) {
    throw DecodeError("a palette or CMYK TIFF with such samples cannot be read");
  }
  const std::optional<double> no_data = options.blanks_no_data ? read_no_data_value(file) : std::nullopt;
  // Whoever reads in parts chooses their size.
  ReadOptions limits = options;
  if (options.window) limits.max_pixels = std::max(options.max_pixels, kDefaultMaxPixels);
  if (!admit(limits, width, height, (indexed ? 4 : used) * bytes_per_sample(format.type), !options.window))
    return {};

  Image image(static_cast<int>(width), static_cast<int>(height), used, format.type);
  read_samples(file, channels.sources, image, left, top);
  if (no_data) missing = find_no_data(image, channels.colours, *no_data);
  if (is_unsigned && format.bits != 8 * bytes_per_sample(format.type)) {
    stretch_to_full_scale(image, (1U << format.bits) - 1, indexed ? 1 : 0);
  }
  if (indexed) {
    image = format.bits <= 8 ? apply_palette<std::uint8_t>(file, image, format.bits)
                             : apply_palette<std::uint16_t>(file, image, format.bits);
  }
  if (channels.premultiplied) unpremultiply(image);
  if (inked || photometric == PHOTOMETRIC_MINISWHITE) invert_channels(image, channels.colours);
  Decoded decoded{inked ? inverted_cmyk_to_rgb(image) : std::move(image)};
  if (used < channels.stored && options.channel == 0) {
    decoded.notices.push_back("read the first " + std::to_string(channels.colours) + " of " +
                              std::to_string(channels.stored) + " channels; --channel chooses one");
  }
  return decoded;
}

// YCbCr, Lab and LogLuv, which libtiff turns into 8-bit RGBA.
Decoded read_converted(const TiffFile& file, int orientation, std::uint32_t width, std::uint32_t height,
                       const ReadOptions& options) {
  std::array<char, 1024> why{};
  if (TIFFRGBAImageOK(file.get(), why.data()) != 1) {
    throw DecodeError(std::string("this kind of TIFF cannot be read (") + why.data() + ")");
  }
  if (!admit(options, width, height, 4)) return {};
  Image image(static_cast<int>(width), static_cast<int>(height), 4);
  auto* packed = image.row<std::uint32_t>(0);
  // Asking for the file's own orientation leaves the pixels as they are stored.
  if (TIFFReadRGBAImageOriented(file.get(), width, height, packed, orientation, 1) != 1) {
    throw damaged("TIFF", TiffFile::take_error());
  }
  if constexpr (std::endian::native == std::endian::big) {
    TIFFSwabArrayOfLong(packed, static_cast<tmsize_t>(image.pixel_count()));
  }
  return with_channel({std::move(image)}, options.channel);
}

}  // namespace

Decoded decode_tiff_page(TiffFile& file, std::uint64_t mask, const ReadOptions& options) {
  const auto width = file.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH);
  const auto height = file.field<std::uint32_t>(TIFFTAG_IMAGELENGTH);
  const int orientation = file.field<std::uint16_t>(TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);
  const auto compression = file.field<std::uint16_t>(TIFFTAG_COMPRESSION, COMPRESSION_NONE);
  if (TIFFIsCODECConfigured(compression) != 1) {
    throw DecodeError("this libtiff cannot read compression " + std::to_string(compression) +
                      "; save the TIFF with Deflate or LZW");
  }
  int photometric = file.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
  if (photometric == PHOTOMETRIC_YCBCR && compression == COMPRESSION_JPEG &&
      file.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) != PLANARCONFIG_SEPARATE) {
    TIFFSetField(file.get(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
    photometric = PHOTOMETRIC_RGB;
  }
  const bool plain = photometric <= PHOTOMETRIC_PALETTE || photometric == PHOTOMETRIC_SEPARATED;
  std::vector<bool> missing;
  const StoredPart page{width, height};
  const bool is_part = plain && options.window;
  if (is_part && (std::min(width, height) == 0 || std::max(width, height) > 1U << 30))
    throw damaged("TIFF", "impossible size");
  const StoredPart part = is_part ? stored_part(page, *options.window, orientation) : page;
  const bool may_have_gaps = options.blanks_no_data && (mask != 0 || read_no_data_value(file));
  const bool is_tiled = TIFFIsTiled(file.get()) != 0;
  Decoded decoded = plain ? read_at_full_depth(file, photometric, part, options, missing)
                          : read_converted(file, orientation, width, height, options);
  if (!decoded.was_accepted()) return decoded;
  decoded.calibration = read_calibration(file);
  if (const auto depth = file.field<std::uint32_t>(TIFFTAG_IMAGEDEPTH); depth > 1) {
    decoded.notices.push_back("read the first of " + std::to_string(depth) + " slices of a volume");
  }
  if (mask != 0 && options.blanks_no_data) add_masked(file, mask, page, part, decoded.image, missing);
  if (is_part && may_have_gaps) missing.resize(decoded.image.pixel_count());
  if (!missing.empty()) decoded.image = with_gaps(decoded.image, missing);
  decoded = turn_upright(std::move(decoded), orientation);
  if (is_part) {
    decoded.window = options.window;
    decoded.page_area = {0, 0, static_cast<int>(orientation > 4 ? height : width),
                         static_cast<int>(orientation > 4 ? width : height)};
    decoded.is_tiled = is_tiled;
  }
  return decoded;
}

}  // namespace aco_edges::io
