// Hands items from one thread to another, and holds only a few.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>

namespace aco_edges::cli {

template <class Item>
class Channel {
 public:
  // Waits for room. False once it is closed.
  bool send(Item item) {
    constexpr std::size_t kMostItems = 2;
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return is_closed_ || items_.size() < kMostItems; });
    if (is_closed_) return false;
    items_.push_back(std::move(item));
    changed_.notify_all();
    return true;
  }

  // Nothing once it is closed and empty.
  std::optional<Item> receive() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return is_closed_ || !items_.empty(); });
    if (items_.empty()) return std::nullopt;
    std::optional<Item> item(std::move(items_.front()));
    items_.pop_front();
    changed_.notify_all();
    return item;
  }

  void close() {
    const std::lock_guard lock(mutex_);
    is_closed_ = true;
    changed_.notify_all();
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Item> items_;
  bool is_closed_ = false;
};

}  // namespace aco_edges::cli
