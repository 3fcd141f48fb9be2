#include "cli/detect/workers.hpp"

#include <algorithm>
#include <condition_variable>
#include <deque>

#include "core/thread_pool.hpp"

namespace aco_edges::cli {
namespace {

class GroupQueue {
 public:
  GroupQueue(const Round& round, BatchWork& work, Detector& detector)
      : round_(round), work_(work), detector_(detector) {}

  // Writing goes first and reading last, which bounds what is held.
  void serve() {
    std::unique_lock lock(mutex_);
    while (true) {
      const bool more_to_read = next_ < round_.tasks.size() && !work_.gpu_gave_up();
      const bool all_read = !more_to_read && readers_ == 0;
      if (!detected_.empty()) {
        write_one(lock);
      } else if (!detecting_ && (holds_groups(1) || (all_read && !read_.empty()))) {
        detect_group(lock);
      } else if (more_to_read && !holds_groups(2)) {
        read_one(lock);
      } else if (all_read && !detecting_) {
        return;
      } else {
        changed_.wait(lock);
      }
    }
  }

  [[nodiscard]] std::vector<std::size_t> unread() const {
    return {round_.tasks.begin() + static_cast<std::ptrdiff_t>(next_), round_.tasks.end()};
  }

 private:
  using Lock = std::unique_lock<std::mutex>;
  static constexpr std::size_t kGroupImages = 32;
  static constexpr std::size_t kGroupBytes = 64 << 20;

  // What was read, and a map of floats.
  static std::size_t bytes_of(const Item& item) {
    const io::Image& image = item.input.decoded.image;
    const std::optional<io::Image>& map = item.input.heuristic_map;
    return image.size_in_bytes() + sizeof(float) * image.pixel_count() + (map ? map->size_in_bytes() : 0);
  }

  [[nodiscard]] bool holds_groups(std::size_t count) const {
    return read_.size() >= count * kGroupImages || read_bytes_ >= count * kGroupBytes;
  }

  void read_one(Lock& lock) {
    const std::size_t index = round_.tasks[next_++];
    ++readers_;
    lock.unlock();
    std::optional<Item> item = work_.read(index, round_.bytes_per_worker);
    lock.lock();
    if (item) {
      read_bytes_ += bytes_of(*item);
      read_.push_back(std::move(*item));
    }
    if (--readers_ == 0) changed_.notify_all();
  }

  void detect_group(Lock& lock) {
    std::vector<Item> group;
    std::size_t bytes = 0;
    for (; !read_.empty() && group.size() < kGroupImages && bytes < kGroupBytes; read_.pop_front()) {
      bytes += bytes_of(read_.front());
      group.push_back(std::move(read_.front()));
    }
    read_bytes_ -= bytes;
    detecting_ = true;
    changed_.notify_all();
    lock.unlock();
    work_.detect(detector_, group);
    lock.lock();
    detecting_ = false;
    std::ranges::move(group, std::back_inserter(detected_));
    changed_.notify_all();
  }

  void write_one(Lock& lock) {
    {
      Item item = std::move(detected_.front());
      detected_.pop_front();
      lock.unlock();
      work_.write(item);
    }
    lock.lock();
  }

  const Round& round_;
  BatchWork& work_;
  Detector& detector_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::size_t next_ = 0;
  std::size_t readers_ = 0;
  bool detecting_ = false;
  std::deque<Item> read_;
  std::size_t read_bytes_ = 0;
  std::deque<Item> detected_;
};

}  // namespace

void run_side_by_side(const Round& round, BatchWork& work, const Parameters& parameters, int threads) {
  const auto workers = static_cast<int>(round.workers);
  std::vector<std::optional<Detector>> detectors(round.workers);
  ThreadPool(workers).run(static_cast<int>(round.tasks.size()), [&](int i, int worker) {
    std::optional<Detector>& detector = detectors[worker];
    // The shares add up to `threads`.
    if (!detector) detector.emplace(parameters, DeviceOptions{"cpu", (threads + worker) / workers});
    if (std::optional<Item> item = work.read(round.tasks[i], round.bytes_per_worker)) {
      work.detect(*detector, *item);
      work.write(*item);
    }
  });
}

std::vector<std::size_t> run_in_groups(const Round& round, BatchWork& work, Detector& detector) {
  GroupQueue queue(round, work, detector);
  const auto workers = static_cast<int>(round.workers);
  ThreadPool(workers).run(workers, [&](int, int) { queue.serve(); });
  return queue.unread();
}

}  // namespace aco_edges::cli
