// Finds the pages of a TIFF.
#include <algorithm>
#include <climits>
#include <map>
#include <mutex>
#include <utility>

#include "io/formats/decoders.hpp"
#include "io/formats/recognise.hpp"
#include "io/formats/samples.hpp"
#include "io/formats/tiff_description.hpp"
#include "io/formats/tiff_page.hpp"

namespace aco_edges::io {
namespace {

// The image that such a file shows to a TIFF reader is only a preview.
bool is_camera_raw(const TiffFile& file) {
  std::uint16_t children = 0;
  const std::uint64_t* offsets = nullptr;
  return file.field<const std::uint8_t*>(TIFFTAG_DNGVERSION) != nullptr ||
         file.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_CFA ||
         ((file.field<std::uint32_t>(TIFFTAG_SUBFILETYPE) & FILETYPE_REDUCEDIMAGE) != 0 &&
          TIFFGetField(file.get(), TIFFTAG_SUBIFD, &children, &offsets) == 1);
}

// MetaMorph's STK has a value of this tag for each plane.
std::uint64_t metamorph_planes(const TiffFile& file) {
  constexpr std::uint32_t kPlaneTimesTag = 33629;
  std::uint32_t count = 0;
  const void* values = nullptr;
  return TIFFGetField(file.get(), kPlaneTimesTag, &count, &values) == 1 ? count : 0;
}

class TiffPages : public Pages {
 public:
  TiffPages(ByteSpan bytes, const std::filesystem::path& name) : bytes_(bytes) {
    auto file = std::make_unique<TiffFile>(bytes);
    if (is_camera_raw(*file)) throw camera_raw_refusal();
    description_ = StackDescription(file->text(TIFFTAG_IMAGEDESCRIPTION), name.filename());
    if (TIFFLastDirectory(file->get()) != 0) find_slices(*file);
    find_directories(*file);
    if (slices_ > 0) samples_.resize(slices_, samples_.front());
    planes_ = description_.arrange(samples_);
    if (planes_.empty()) planes_ = {{}};
    for (const StackPlane& plane : planes_)
      channels_on_pages_ = std::max(channels_on_pages_, plane.position[2] + 1);
    if (!breaks_off_) idle_files_.push_back(std::move(file));
  }

  [[nodiscard]] int count(int channel) const override { return static_cast<int>(planes_of(channel).size()); }
  [[nodiscard]] const char* noun() const override { return "pages"; }
  [[nodiscard]] std::size_t length() const override { return length_; }

  void require_all() const override {
    if (breaks_off_)
      throw damaged("TIFF",
                    "after page " + std::to_string(planes_.size()) + "; --page N reads one before that");
  }

  Decoded read(int index, const ReadOptions& options) override {
    const StackPlane& plane = planes_of(options.channel)[index];
    ReadOptions within_plane = options;
    if (options.channel > 0 && plane.series > 0)
      within_plane.channel = (options.channel - 1) % samples_of(plane) + 1;
    Decoded decoded = read_plane(plane, within_plane);
    if (options.channel == 0 && index == 0 && channels_on_pages_ > 1) {
      decoded.notices.push_back("its pages hold " + std::to_string(channels_on_pages_) +
                                " channels; --channel chooses one");
    }
    if (description_.is_damaged)
      decoded.notices.emplace_back("its OME description is damaged, so channels and sizes may be missing");
    return decoded;
  }

 private:
  [[nodiscard]] int samples_of(const StackPlane& plane) const {
    return std::max<int>(samples_[plane.directory], 1);
  }

  // A series that lacks the channel is left out.
  const std::vector<StackPlane>& planes_of(int channel) const {
    if (channel == 0 || planes_.front().series == 0) return planes_;
    const std::lock_guard lock(mutex_);
    std::vector<StackPlane>& chosen = planes_of_channels_[channel];
    if (!chosen.empty()) return chosen;
    std::uint64_t most = 0;
    for (const StackPlane& plane : planes_) {
      if (plane.series == 0) continue;
      most = std::max(most, (plane.position[2] + 1) * samples_of(plane));
      if (std::cmp_equal(plane.position[2], (channel - 1) / samples_of(plane))) chosen.push_back(plane);
    }
    require_channel(channel, static_cast<int>(std::min<std::uint64_t>(most, INT_MAX)));
    if (chosen.empty())
      throw DecodeError("has channel " + std::to_string(channel) + " in another file of its set");
    return chosen;
  }

  // Thumbnails, pyramid levels and masks are not pages.
  void find_directories(const TiffFile& file) {
    TIFF* tiff = file.get();
    for (std::size_t page = 0;;) {
      const auto kind =
          file.field<std::uint32_t>(TIFFTAG_SUBFILETYPE) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK);
      if (kind == 0) page = directories_.size();
      if (kind == FILETYPE_MASK && !directories_.empty())
        directories_[page].mask = TIFFCurrentDirOffset(tiff);
      directories_.push_back({TIFFCurrentDirOffset(tiff)});
      samples_.push_back(kind == 0 ? file.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL, 1) : 0);
      const std::uint32_t last =
          (TIFFIsTiled(tiff) != 0 ? TIFFNumberOfTiles(tiff) : TIFFNumberOfStrips(tiff)) - 1;
      length_ = std::max(
          {length_, file.reach(), TIFFGetStrileOffset(tiff, last) + TIFFGetStrileByteCount(tiff, last)});
      if (TIFFLastDirectory(tiff) != 0) return;
      if (TIFFReadDirectory(tiff) != 1) break;
    }
    breaks_off_ = true;
  }

  // ImageJ past 4 GB, tifffile on request and MetaMorph describe one slice, and let the others follow it.
  void find_slices(const TiffFile& file) {
    TIFF* tiff = file.get();
    if (file.field<std::uint16_t>(TIFFTAG_COMPRESSION, COMPRESSION_NONE) != COMPRESSION_NONE ||
        TIFFIsTiled(tiff) != 0)
      return;
    const std::uint64_t height = file.field<std::uint32_t>(TIFFTAG_IMAGELENGTH);
    const std::uint64_t samples = file.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL, 1);
    const bool planar = file.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    const std::uint64_t slice_samples = samples * height * file.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH);
    const std::uint64_t start = TIFFGetStrileOffset(tiff, 0);
    slice_bytes_ = TIFFScanlineSize64(tiff) * height * (planar ? samples : 1);
    if (slice_samples == 0 || slice_bytes_ == 0 || start >= bytes_.size()) return;
    const std::uint64_t stated =
        std::max({description_.imagej_planes, description_.samples / slice_samples, metamorph_planes(file)});
    if (stated < 2) return;
    slices_ = std::min({stated, (bytes_.size() - start) / slice_bytes_, std::uint64_t{INT_MAX}});
    length_ = start + slices_ * slice_bytes_;
    breaks_off_ = slices_ < stated;
  }

  // Opening a handle parses the first directory, whose description may grow with the stack. So they are kept.
  Decoded read_plane(const StackPlane& plane, const ReadOptions& options) {
    std::unique_ptr<TiffFile> file;
    {
      const std::lock_guard lock(mutex_);
      if (!idle_files_.empty()) {
        file = std::move(idle_files_.back());
        idle_files_.pop_back();
      }
    }
    if (!file) file = std::make_unique<TiffFile>(bytes_);
    const Directory& directory = directories_[slices_ > 0 ? 0 : plane.directory];
    file->go_to_directory(directory.offset);
    if (slices_ > 0) file->shift_strips(plane.directory * slice_bytes_);
    Decoded decoded = decode_tiff_page(*file, directory.mask, options);
    description_.complete(plane, decoded.calibration);
    const std::lock_guard lock(mutex_);
    idle_files_.push_back(std::move(file));
    return decoded;
  }

  struct Directory {
    std::uint64_t offset = 0;
    std::uint64_t mask = 0;  // The directory of its mask, if it has one.
  };

  ByteSpan bytes_;
  StackDescription description_;
  std::vector<Directory> directories_;
  std::uint64_t slices_ = 0;
  std::uint64_t slice_bytes_ = 0;
  std::vector<std::uint16_t> samples_;  // In a pixel, for each directory or slice; 0 if that is no page.
  std::vector<StackPlane> planes_;
  std::uint64_t channels_on_pages_ = 1;
  std::uint64_t length_ = 0;
  bool breaks_off_ = false;
  mutable std::mutex mutex_;
  mutable std::map<int, std::vector<StackPlane>> planes_of_channels_;
  std::vector<std::unique_ptr<TiffFile>> idle_files_;
};

}  // namespace

std::unique_ptr<Pages> open_tiff(ByteSpan bytes, const std::filesystem::path& name) {
  return std::make_unique<TiffPages>(bytes, name);
}

std::string read_tiff_software(ByteSpan bytes) { return std::string(TiffFile(bytes).text(TIFFTAG_SOFTWARE)); }

}  // namespace aco_edges::io
