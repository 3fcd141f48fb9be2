// A large image, from its pieces to its tiles' results.
#include <chrono>

#include "aco_edges/errors.hpp"
#include "aco_edges/tiles.hpp"
#include "core/shifting.hpp"
#include "core/text.hpp"
#include "curves/paths.hpp"
#include "detector/engine.hpp"
#include "detector/finishing.hpp"
#include "detector/jobs.hpp"
#include "detector/resolve.hpp"
#include "input/pixels.hpp"
#include "tiles/contour_seams.hpp"
#include "tiles/region_seams.hpp"
#include "tiles/sample.hpp"

namespace aco_edges {
namespace {

// Calls use(first, pieces) for a few areas at a time, which are read side by side.
template <class AreaOf, class Use>
void read_in_waves(const LargeImage& image, const Tiling& tiling, ThreadPool& pool, const AreaOf& area_of,
                   const Use& use) {
  constexpr i64 kMostPixels = 100'000'000;
  const int wave = static_cast<int>(
      std::clamp<i64>(kMostPixels / squared<i64>(tiling.side + 2 * tiling.margin), 1, pool.threads()));
  for (int first = 0; first < tiling.count(); first += wave) {
    std::vector<LargeImage::Piece> pieces(std::min(wave, tiling.count() - first));
    pool.run(static_cast<int>(pieces.size()), [&](int index, int /*thread*/) {
      const Area area = area_of(first + index);
      ImageView& view = (pieces[index] = image.read(area)).view;
      view = make_job(view, std::nullopt).image;
      if (view.width != area.width || view.height != area.height || view.memory != Memory::host)
        throw ImageError("a piece is not the " + size_text(area.width, area.height) +
                         " pixels in host memory that were asked for");
    });
    use(first, pieces);
  }
}

Measures measure_whole(const LargeImage& image, const Parameters& parameters, double scale,
                       const DeviceOptions& device) {
  const Sample sample(image.width, image.height, scale);
  std::vector<ImageView> views(sample.places());
  std::vector<std::vector<char>> copies(sample.places());
  std::vector<double> merits(sample.places());
  ThreadPool pool(parse_device(device).threads, device.checkpoint);
  const auto core = [&](int block) { return sample.blocks().core(block); };
  read_in_waves(
      image, sample.blocks(), pool, core, [&](int first, const std::vector<LargeImage::Piece>& pieces) {
        std::vector<std::vector<Patch>> found(pieces.size());
        pool.run(static_cast<int>(pieces.size()), [&](int index, int /*thread*/) {
          found[index] = sample.patches_in(first + index, pieces[index].view);
        });
        for (std::size_t index = 0; index < pieces.size(); ++index) {
          for (const Patch& patch : found[index]) {
            if (views[patch.place].data != nullptr && patch.merit <= merits[patch.place]) continue;
            merits[patch.place] = patch.merit;
            views[patch.place] = copy_of(cropped(pieces[index].view, patch.area), copies[patch.place]);
          }
        }
      });
  return measure_patches(parameters, views, device);
}

// Turns the windows' detections into tiles.
class Stitcher {
 public:
  Stitcher(const Tiling& tiling, const TileSize& size, const Outputs& outputs, const Settings& settings)
      : tiling_(tiling),
        outputs_(outputs),
        needs_labels_(size.needs_labels),
        settings_(settings),
        contours_(tiling, size.scale),
        strokes_(tiling, size.scale),
        regions_(tiling, settings.regions) {}

  // What is asked of each window. The edges are needed to count those of its core.
  [[nodiscard]] Outputs of_windows() const {
    Outputs wanted = outputs_;
    wanted.simplify = 0;
    wanted.regions = false;
    wanted.labels = needs_labels_;
    wanted.edges = true;
    if (settings_.regions.are_objects)
      wanted.edges = wanted.strength = wanted.contours = wanted.strokes = false;
    return wanted;
  }

  Tile stitch(int index, Finished window, const Job& job, ThreadPool& pool) {
    Tile tile{std::move(static_cast<Detection&>(window)), tiling_.core(index), tiling_.count()};
    if (needs_labels_) add_regions(index, tile, window.confidences, job, pool);
    if (!settings_.regions.are_objects) {
      tile.contours = contours_.add(index, std::move(tile.contours));
      tile.strokes = strokes_.add(index, std::move(tile.strokes));
    }
    measure_and_simplify(tile, outputs_.simplify);
    const Area core = within(tiling_.window(index), tile.area);
    for_each_map([&](const auto& map) { crop_map(tile.*map.in_detection, tile.width, core); });
    tile.width = core.width;
    tile.height = core.height;
    tile.edge_pixels = std::ssize(tile.edges) - std::ranges::count(tile.edges, 0);
    if (!outputs_.edges) tile.edges.clear();
    if (!outputs_.labels) tile.labels.clear();
    return tile;
  }

 private:
  void add_regions(int index, Tile& tile, std::span<const float> confidences, const Job& job,
                   ThreadPool& pool) {
    const Claims claims =
        regions_.claim(index, {tile.labels.data(), tile.width, tile.height, tile.width}, confidences, pool);
    std::vector<bool> is_own;
    is_own.reserve(claims.numbers.size());
    for (const u32 number : claims.numbers) is_own.push_back(number >= claims.first_new);
    Outputs wanted = outputs_;
    wanted.edges = true;
    describe_labels(tile, claims.confidences, is_own, job, wanted, settings_, pool);
    for (u32& label : tile.labels) label = label == 0 ? 0 : claims.numbers[label - 1];
    const Area window = tiling_.window(index);
    shift(tile.regions, window);
    if (settings_.regions.are_objects) {
      shift(tile.contours, window);
      shift(tile.strokes, window);
    }
    tile.region_count = claims.added;
    tile.cut_regions = claims.cut;
  }

  Tiling tiling_;
  Outputs outputs_;
  bool needs_labels_;
  Settings settings_;
  ContourSeams contours_;
  ContourSeams strokes_;
  RegionSeams regions_;
};

}  // namespace

Summary detect_tiles(const LargeImage& image, int side, const Parameters& parameters, const Outputs& outputs,
                     const std::function<void(Tile&)>& deliver, const DeviceOptions& device) {
  const auto start = std::chrono::steady_clock::now();
  if (image.width < 1 || image.height < 1)
    throw ImageError("the image is empty: " + size_text(image.width, image.height));
  check_tolerance("simplify", outputs.simplify);
  const TileSize size = size_tiles(parameters, side, outputs);
  const Tiling tiling{{0, 0, image.width, image.height}, size.side, size.margin};
  DeviceOptions for_all = device;
  for_all.expected_images *= tiling.count();
  const WholeImage whole{image.width, image.height, measure_whole(image, parameters, size.scale, device)};
  Engine engine(parameters, for_all, {.whole = whole});
  Stitcher stitcher(tiling, size, outputs,
                    engine.settings_for(tiling.window(0).width, tiling.window(0).height));

  Summary total;
  const auto window = [&](int tile) { return tiling.window(tile); };
  read_in_waves(
      image, tiling, engine.pool(), window, [&](int first, const std::vector<LargeImage::Piece>& pieces) {
        std::vector<Job> jobs;
        jobs.reserve(pieces.size());
        for (const LargeImage::Piece& piece : pieces) jobs.push_back({piece.view});
        std::vector<Finished> found = engine.detect_all(jobs, stitcher.of_windows(), {});
        for (int index = 0; index < std::ssize(jobs); ++index) {
          jobs[index].tally.measures = whole.measures;
          Tile tile = stitcher.stitch(first + index, std::move(found[index]), jobs[index], engine.pool());
          const ValueRange& range = whole.measures;
          tile.black = range.low;
          tile.white = range.low + (range.gain > 0 ? kWhite / range.gain : 1);
          total.edge_pixels += tile.edge_pixels;
          total.region_count += tile.region_count;
          total.steps = tile.steps;
          total.device = tile.device;
          if (!tile.notice.empty()) total.notice = tile.notice;
          deliver(tile);
        }
      });
  total.width = image.width;
  total.height = image.height;
  total.scale = size.scale;
  total.ants = static_cast<int>(ants_for(parameters, 1.0 * image.width * image.height / squared(size.scale)));
  total.milliseconds = milliseconds_since(start);
  return total;
}

}  // namespace aco_edges
