#include "cli/detect/task_reader.hpp"

#include "cli/same_size.hpp"
#include "io/bands.hpp"
#include "io/matlab_file.hpp"

namespace aco_edges::cli {

TaskInput TaskReader::read(const Task& task, const std::function<bool(const io::StoredSize&)>& accepts) {
  const OpenFile images = open(task.input, task.shares_input);
  const io::ReadOptions options{.max_pixels = settings_.max_pixels,
                                .page = task.page,
                                .channel = settings_.channel,
                                .accepts = accepts};
  const std::span bands(settings_.bands);
  TaskInput input{bands.size() == 3 ? io::read_bands(*images, options, bands.first<3>())
                                    : images->read(options)};
  if (!input.decoded.was_accepted()) return input;
  input.world = settings_.writer.world_of(input.decoded);
  if (const std::string loss = settings_.writer.loss_of(input.decoded.calibration); !loss.empty())
    input.decoded.notices.push_back(loss);
  if (task.heuristic_map.empty()) return input;
  require_same_size(task.heuristic_map, input.heuristic_map.emplace(read_heuristic_map(task, *images)),
                    "the image", input.decoded.image);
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
