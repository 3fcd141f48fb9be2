#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <limits>

#include "cli/commands.hpp"
#include "cli/detect/batch.hpp"
#include "cli/detect/one_image.hpp"
#include "cli/detect/stream.hpp"
#include "cli/detect/tiled.hpp"
#include "cli/detector_flags.hpp"
#include "cli/options.hpp"
#include "cli/text.hpp"
#include "io/file_guard.hpp"

namespace aco_edges::cli {
namespace {

constexpr const char* kDetectExamples =
    "Examples:\n"
    "  aco-edges photo.jpg                            writes photo-edges.png\n"
    "  aco-edges photo.jpg --map overlay -o look.png  draws the edges on the photo\n"
    "  aco-edges part.png --preset fine -o part.svg   sub-pixel contours; also .geojson and .csv\n"
    "  aco-edges grains.tif --preset lines --map regions --pixel-size 0.25um -o grains.csv\n"
    "  aco-edges cells.tif --preset fine --channel 2 --page all --stack -o maps.tif\n"
    "  aco-edges photos --recursive --skip-existing -o edges\n"
    "  aco-edges clip.mp4 --preset deep --carry 0.8 -o edges.mp4\n"
    "  aco-edges slide.tif --preset fine --tile 2048 -o edges.tif\n"
    "  aco-edges photo.jpg --reference truth.png --json\n"
    "  convert photo.heic png:- | aco-edges - > edges.png";

PageRange parse_pages(const std::string& text) {
  if (text == "all") return {1, std::numeric_limits<int>::max()};
  const std::size_t dash = text.find('-');
  const int first = to_number<int>(text.substr(0, dash)).value_or(0);
  const int last = to_number<int>(text.substr(dash + 1)).value_or(0);
  if (first < 1 || last < first)
    throw UsageError("expected a page from 1, a range such as 2-5, or all, not \"" + text + "\"");
  return {first, last};
}

std::vector<int> parse_channels(const std::string& text) {
  std::vector<int> channels;
  for (const std::string& part : CLI::detail::split(text, ','))
    channels.push_back(to_number<std::uint16_t>(CLI::detail::trim_copy(part)).value_or(0));
  if ((channels.size() != 1 && channels.size() != 3) || std::ranges::count(channels, 0) > 0)
    throw UsageError("expected a channel from 1 to 65535, or three such as 4,3,2, not \"" + text + "\"");
  return channels;
}

// Shard N is shard 0, so that tasks may count from either 0 or 1.
Shard parse_shard(const std::string& text) {
  const std::size_t slash = text.find('/');
  const auto index = to_number<std::size_t>(text.substr(0, slash));
  const std::size_t count =
      slash == std::string::npos ? 0 : to_number<std::size_t>(text.substr(slash + 1)).value_or(0);
  if (!index || count == 0 || *index > count) {
    throw UsageError("expected I/N, with I from 1 to N or from 0 to N-1, not \"" + text + "\"");
  }
  return {*index % count, count};
}

Area parse_window(const std::string& text) {
  std::vector<int> numbers;
  for (const std::string& part : CLI::detail::split(text, ','))
    numbers.push_back(to_number<int>(CLI::detail::trim_copy(part)).value_or(-1));
  const auto is_place = [](int number) { return number >= 0 && number < 1 << 30; };
  if (numbers.size() != 4 || !std::ranges::all_of(numbers, is_place) || numbers[2] == 0 || numbers[3] == 0)
    throw UsageError("expected X,Y,W,H in whole pixels, with X and Y from 0, not \"" + text + "\"");
  return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

void check_stdout(const Plan& plan, bool json) {
  if (plan.tasks.empty() || !io::is_stdio(plan.tasks.front().output)) return;
  if (json) throw UsageError("--json: the result already goes to stdout; give -o a file");
  if (std::holds_alternative<io::OutputFormat>(plan.format) && isatty(STDOUT_FILENO) == 1)
    throw UsageError("-o: stdout is a terminal; redirect it, or name a file");
}

class DetectCommand : public Command {
 public:
  void add_options(CLI::App& app) override {
    app.footer(kDetectExamples);
    add_parsed(app, "INPUT", "",
               "Images (PNG, JPEG, TIFF, BMP, PNM, WebP, GIF), folders of them, a video, or - for stdin",
               [this](const std::string& input) { request_.inputs.emplace_back(input); })
        ->expected(1, -1)
        ->allow_extra_args()
        ->required();
    app.add_option("-o,--output", request_.output,
                   "A file or - for one image; for several, a folder that gets STEM.png, a video or a GIF "
                   "(default STEM-edges.png in the current folder)")
        ->type_name("PATH");
    add_choice(app, "--map", "KIND", style_.map, map_names(), "What to write");
    add_choice(app, "--format", "EXT", request_.extension, format_names(),
               "The format for a folder or stdout, if not png");
    add_parsed(
        app, "--page", "PAGES",
        "Of a stack, an animation or a video: a page from 1, a range such as 2-5, or all (default the first)",
        [this](const std::string& text) { request_.pages = parse_pages(text); });
    app.add_flag("--stack", request_.stack, "Write the maps of a file's pages as one TIFF");
    add_parsed(app, "--channel", "N",
               "Use that channel alone, counted from 1; or A,B,C as red, green and blue",
               [this](const std::string& text) {
                 style_.channels = parse_channels(text);
                 request_.channel = style_.channels.front();
               });
    app.add_option("--heuristic-map", request_.heuristic_map,
                   "The ants follow this map, bright on edges, in place of the built-in heuristic; in a "
                   "folder, the map with the image's stem")
        ->type_name("PATH");
    add_max_pixels(app, max_pixels_);
    add_json_flag(app, json_);
    app.add_flag("--invert", style_.invert, "Black on white; of regions in an image, their borders")
        ->group("Drawing");
    app.add_flag("--overlay", style_.overlay, "Draw the edges, or the regions' borders, on the image")
        ->group("Drawing");
    add_number(app, "--line-width", style_.line_width, 0.001, 100, "Width of the lines in pixels, if not 1")
        ->type_name("N")
        ->group("Drawing");
    add_number(app, "--simplify", style_.simplify, 0, 10000,
               "Drop the points that a contour or a border can lose without moving more than this")
        ->type_name("PX")
        ->group("Drawing");
    add_number(app, "--curves", style_.curves, 0, 10000,
               "In SVG, lines and Bezier curves within this of the points")
        ->type_name("PX")
        ->group("Drawing");
    app.add_flag("--strokes", style_.strokes,
                 "Join contours through junctions, keep dots, and order them for a pen")
        ->group("Drawing");
    add_number(app, "--white", style_.white, 0.001, 1000,
               "The value of a soft map that becomes white, in place of each image's highest")
        ->group("Drawing");
    style_.units.add_to(app);
    add_large_inputs(app);
    app.add_flag("-r,--recursive", request_.recursive, "Also take the folders below, and mirror them")
        ->group("Batches");
    app.add_flag("--skip-existing", request_.skip_existing, "Resume: leave out images whose output exists")
        ->group("Batches");
    add_parsed(app, "--shard", "I/N", "Take only part I of N, counted from either 0 or 1",
               [this](const std::string& text) { request_.shard = parse_shard(text); })
        ->group("Batches");
    detector_.add_to(app);
    one_image_.add_to(app);
  }

  int run() override {
    const Parameters parameters = one_image_.parameters(detector_, style_);
    if (request_.stack && request_.pages.first == 0) request_.pages = parse_pages("all");
    io::protect_input(one_image_.reference());
    style_.has_table = one_image_.writes_branches();
    request_.is_tiled = tile_ > 0;
    request_.lists_outputs = json_;
    if (carry_.pheromone < 0) carry_.pheromone = carry_.heuristic;
    style_.how_made = describe_large_inputs();
    const Plan plan = make_plan(request_);
    const DetectSettings settings{parameters,  MapWriter(style_, plan.format, parameters),
                                  max_pixels_, request_.channel,
                                  json_,       style_.channels,
                                  window_};
    check_stdout(plan, json_);
    const bool carries = carry_.heuristic > 0 || carry_.pheromone > 0;
    if (!plan.is_batch && !plan.is_movie && tile_ == 0)
      return one_image_.run(plan, settings, detector_.device_options());
    one_image_.refuse_options();
    if (tile_ > 0) return run_in_tiles(plan, settings, detector_.device_options(), tile_);
    if (carries || plan.last_page > 0 || (!plan.makes_folders && !plan.stacks))
      return run_stream(plan, settings, detector_.device_options(), carry_);
    return run_batch(plan, settings, detector_.device_options(plan.tasks.size()));
  }

 private:
  void add_large_inputs(CLI::App& app) {
    const std::string group = "Streams and large images";
    add_number(
        app, "--carry", carry_.heuristic, 0, 0.999,
        "The share of a page's heuristic and pheromone that lasts into the next, where the scene is still")
        ->group(group);
    add_number(app, "--carry-pheromone", carry_.pheromone, 0, 0.999, "Another share for the pheromone")
        ->group(group);
    add_number(app, "--tile", tile_, 1, 16384, "Read, detect and write in tiles of this side, such as 2048")
        ->group(group)
        ->excludes("--carry", "--carry-pheromone", "--stack", "--heuristic-map");
    add_parsed(app, "--window", "X,Y,W,H", "Only this part; vectors keep the whole image's coordinates",
               [this](const std::string& text) { window_ = parse_window(text); })
        ->group(group);
  }

  [[nodiscard]] std::string describe_large_inputs() const {
    std::string text;
    if (window_)
      text += fmt::format("# window: {},{},{},{}\n", window_->left, window_->top, window_->width,
                          window_->height);
    if (tile_ > 0) text += fmt::format("# tile: {}\n", tile_);
    if (carry_.heuristic > 0) text += fmt::format("# carry: {}\n", carry_.heuristic);
    if (carry_.pheromone != carry_.heuristic)
      text += fmt::format("# carry-pheromone: {}\n", carry_.pheromone);
    return text;
  }

  Carry carry_{0, -1};  // Negative if not given.
  int tile_ = 0;
  std::optional<Area> window_;
  Request request_;
  MapStyle style_;
  std::uint64_t max_pixels_ = io::kDefaultMaxPixels;
  bool json_ = false;
  DetectorFlags detector_;
  OneImage one_image_;
};

}  // namespace

std::unique_ptr<Command> make_detect_command() { return std::make_unique<DetectCommand>(); }

}  // namespace aco_edges::cli
