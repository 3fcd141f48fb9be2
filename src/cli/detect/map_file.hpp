// From a detection to its file.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "cli/detect/map_picture.hpp"
#include "cli/detect/unit_flags.hpp"
#include "io/formats/tiff_writer.hpp"
#include "io/read_image.hpp"
#include "io/write_image.hpp"
#include "io/write_vectors.hpp"

namespace aco_edges::cli {

using FileFormat = std::variant<io::OutputFormat, io::VectorFormat>;

// What --format takes.
std::vector<std::string> format_names();

// By the extension.
std::optional<FileFormat> format_of(const std::filesystem::path& path);

// The flags that say what is written, and how it looks.
struct MapStyle {
  std::string map = map_names().front();
  bool invert = false;
  bool overlay = false;
  double line_width = 0;  // 0 if not given.
  double simplify = -1;   // Negative if not given.
  double curves = -1;     // Likewise.
  bool strokes = false;
  bool has_table = false;  // Beside the map, in the same units.
  UnitFlags units{};
  std::vector<int> channels{};  // For the description.
  double white = 0;             // 0 if not given.
  std::string how_made{};       // Comment lines for the description, of flags that the writer does not know.
};

struct Shapes {
  std::span<const Contour> contours{};
  std::span<const Region> regions{};
  std::span<const io::Rgb> colours{};  // Of the regions.
};

class MapWriter {
 public:
  // Throws UsageError for a style that the format or the map cannot show.
  MapWriter(const MapStyle& style, FileFormat format, const Parameters& parameters);

  // What the functions below need from the detector.
  [[nodiscard]] Outputs outputs() const;

  [[nodiscard]] bool writes_regions() const { return shown_.is_regions(); }

  [[nodiscard]] bool writes_vectors() const { return std::holds_alternative<io::VectorFormat>(format_); }
  [[nodiscard]] bool fits_curves() const { return style_.curves >= 0; }
  [[nodiscard]] const FileFormat& format() const { return format_; }

  // Throws UsageError for a picture whose parts cannot be drawn one by one.
  void check_for_tiles() const;

  // UnitFlags::apply(), for this format.
  io::World world_of(io::Decoded& input) const;

  // Moves the shapes out of any window, measures them in the world's units, and only then simplifies them.
  // Strokes take the place of the contours.
  void finish(Detection& detection, const io::World& world) const;

  void write(const std::filesystem::path& path, const io::Decoded& input, const io::World& world,
             const Detection& detection) const;

  void write(const io::OutputFile& file, const io::Decoded& input, const io::World& world,
             const Detection& detection) const;
  // The steps of write().
  void with_pixels(const io::Image& image, const Detection& detection,
                   const std::function<void(const ImageView&)>& use) const;
  [[nodiscard]] io::EncodeOptions encode_options(const io::Decoded& input) const;
  [[nodiscard]] io::Bytes encode(const io::Decoded& input, const ImageView& pixels) const;
  [[nodiscard]] std::string encode_part(const io::Decoded& input, const io::World& world,
                                        const Shapes& shapes, const io::VectorPart& part) const;

  [[nodiscard]] io::PackedTiffPage pack(const io::Decoded& input, const Detection& detection) const;
  void write_stack(const std::filesystem::path& path, std::span<io::PackedTiffPage> pages,
                   int first_page) const;

  // A notice, if the format cannot hold the size of these pixels; otherwise empty.
  [[nodiscard]] std::string loss_of(const io::Calibration& calibration) const;

 private:
  void check_style() const;
  [[nodiscard]] std::string describe(int first_page, int last_page) const;
  [[nodiscard]] bool writes_floats() const;
  [[nodiscard]] bool draws_lines() const;
  [[nodiscard]] io::Image draw_regions(const io::Image& image, const Detection& detection) const;
  [[nodiscard]] std::string encode_vectors(const io::Decoded& input, const io::World& world,
                                           const Detection& detection) const;

  MapStyle style_;
  Shown shown_;
  FileFormat format_;
  bool has_widths_;
  bool has_confidence_;
  std::string software_;
  std::string parameter_file_;
};

// Whether a MapWriter wrote this file; empty for a format that cannot tell.
std::optional<bool> is_own_map(const std::filesystem::path& path);

}  // namespace aco_edges::cli
