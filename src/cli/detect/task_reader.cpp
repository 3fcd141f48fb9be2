#include "cli/detect/task_reader.hpp"

#include "cli/console.hpp"
#include "cli/same_size.hpp"
#include "core/area.hpp"
#include "io/bands.hpp"
#include "io/matlab_file.hpp"

namespace aco_edges::cli {

io::PageOfFile TaskReader::open_page(const Task& task) {
  if (task.shares_input || !io::is_video(task.input)) return {open(task.input, task.shares_input), task.page};
  const std::unique_ptr<io::Frames> frames = io::open_video(task.input, settings_.max_pixels);
  for (int page = 1;; ++page) {
    const std::optional<io::PageOfFile> frame = frames->next();
    if (!frame) {
      frames->require_all();
      throw io::FileError(task.input,
                          "has no page " + std::to_string(task.page) + ", only " + std::to_string(page - 1));
    }
    if (task.page == 0 && frames->next())
      print_message(task.input.string() +
                    ": read the first frame of a video; --page chooses another, or all");
    if (page >= task.page) return *frame;
  }
}

io::Decoded TaskReader::decode(const io::PageOfFile& frame,
                               const std::function<bool(const io::StoredSize&)>& accepts,
                               const std::optional<Area>& window) const {
  const io::ReadOptions options{.max_pixels = settings_.max_pixels,
                                .page = frame.page,
                                .channel = settings_.channel,
                                .accepts = accepts,
                                .window = window};
  const std::span bands(settings_.bands);
  return bands.size() == 3 ? io::read_bands(*frame.file, options, bands.first<3>())
                           : frame.file->read(options);
}

std::unique_ptr<io::Windows> TaskReader::windows_of(const io::PageOfFile& frame) const {
  return std::make_unique<io::Windows>([this, frame](const Area& part) { return decode(frame, {}, part); },
                                       settings_.window);
}

std::unique_ptr<io::Windows> TaskReader::open_windows(const Task& task) {
  return windows_of(open_page(task));
}

TaskInput TaskReader::with_world(io::Decoded decoded) const {
  TaskInput input{std::move(decoded)};
  input.world = settings_.writer.world_of(input.decoded);
  if (const std::string loss = settings_.writer.loss_of(input.decoded.calibration); !loss.empty())
    input.decoded.notices.push_back(loss);
  return input;
}

TaskInput TaskReader::read(const Task& task, const std::function<bool(const io::StoredSize&)>& accepts) {
  return read(task, open_page(task), accepts);
}

TaskInput TaskReader::read(const Task& task, const io::PageOfFile& frame,
                           const std::function<bool(const io::StoredSize&)>& accepts) {
  io::Decoded decoded =
      settings_.window ? windows_of(frame)->read_all() : decode(frame, accepts, std::nullopt);
  if (!decoded.was_accepted()) return {std::move(decoded)};
  if (task.shares_input) decoded.page = task.page;
  TaskInput input = with_world(std::move(decoded));
  if (task.heuristic_map.empty()) return input;
  io::Image& map = input.heuristic_map.emplace(read_heuristic_map(task, *frame.file));
  // With a window, a map is one of the whole page or of that part.
  const Area page = input.decoded.whole_page();
  if (input.decoded.window && map.width() == page.width && map.height() == page.height)
    map = io::Image(cropped(map.view(), *input.decoded.window));
  require_same_size(task.heuristic_map, map, "the image", input.decoded.image);
  return input;
}

TaskReader::OpenFile TaskReader::open(const std::filesystem::path& path, bool keep) {
  constexpr std::size_t kMostKept = 4;  // A stack and its maps, and those before them for a thread that lags.
  if (!keep) return std::make_shared<const io::ImageFile>(path);
  const std::lock_guard lock(mutex_);
  for (const auto& [known, file] : kept_) {
    if (known.native() == path.native()) return file;
  }
  kept_.emplace_back(path, std::make_shared<const io::ImageFile>(path));
  if (kept_.size() > kMostKept) kept_.pop_front();
  return kept_.back().second;
}

// A stack of maps has one for each page, and a hyperstack for each channel too. A single map serves all.
io::Image TaskReader::read_heuristic_map(const Task& task, const io::ImageFile& images) {
  if (io::is_matlab_file(task.heuristic_map)) return io::read_map(task.heuristic_map, settings_.max_pixels);
  const OpenFile maps = open(task.heuristic_map, task.shares_input);
  const auto has_channels_on_pages = [&](const io::ImageFile& file) {
    return settings_.channel > 0 && file.readable_pages(1) < file.readable_pages();
  };
  const int channel = has_channels_on_pages(*maps) ? settings_.channel : 0;
  const int count = maps->page_count(channel), pages = images.readable_pages(settings_.channel);
  if (count > 1 && count != pages && has_channels_on_pages(images)) {
    throw io::FileError(task.heuristic_map, "has " + std::to_string(count) + " maps, but that channel has " +
                                                std::to_string(pages) + " pages");
  }
  return maps
      ->read({.max_pixels = settings_.max_pixels,
              .page = count > 1 ? task.page : 1,
              .channel = channel,
              .blanks_no_data = false})
      .image;
}

}  // namespace aco_edges::cli
