// A segmentation, as it is scored.
#pragma once

#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <vector>

namespace aco_edges::eval {

// Runs in reading order, so that a whole set's references fit in memory. Labels count from 1 in the order of
// their first pixels, and 0 is the ground.
class Labels {
 public:
  struct Run {
    std::uint32_t length;
    std::uint32_t label;
  };

  // Pixels with one value_at(x, y) share a label; the value 0 is the ground.
  template <class ValueAt>
  Labels(int width, int height, const ValueAt& value_at) : width_(width), height_(height) {
    using Value = decltype(value_at(0, 0));
    std::unordered_map<Value, std::uint32_t> labels{{Value{}, 0}};
    Value before{};
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        const Value value = value_at(x, y);
        if (x == 0 || value != before) {
          const auto next = static_cast<std::uint32_t>(labels.size());
          runs_.push_back({0, labels.try_emplace(value, next).first->second});
        }
        ++runs_.back().length;
        before = value;
      }
    }
    count_ = labels.size() - 1;
  }

  // Row by row.
  template <class Value>
  Labels(int width, int height, const std::vector<Value>& values)
      : Labels(width, height, [&](int x, int y) { return values[static_cast<std::size_t>(y) * width + x]; }) {
  }

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] std::size_t count() const { return count_; }  // Without the ground.
  [[nodiscard]] const std::vector<Run>& runs() const { return runs_; }

 private:
  int width_;
  int height_;
  std::size_t count_;
  std::vector<Run> runs_;
};

}  // namespace aco_edges::eval
