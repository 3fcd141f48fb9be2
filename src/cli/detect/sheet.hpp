// Pictures of one size side by side, each under its caption.
#pragma once

#include <string>
#include <vector>

#include "io/image.hpp"

namespace aco_edges::cli {

class Sheet {
 public:
  // For `count` pictures of that size, which come in groups of `group`: a row for each, unless there is just
  // one.
  Sheet(std::string title, int width, int height, int count, int group);

  // The whole factor by which the sheet makes its pictures smaller.
  [[nodiscard]] int reduction() const { return reduction_; }

  // `picture` is grey or RGB, in bytes.
  void add(const io::Image& picture, std::string caption, std::string remark);

  [[nodiscard]] io::Image draw() const;

 private:
  struct Panel {
    io::Image picture;
    std::string caption;
    std::string remark;
  };

  std::string title_;
  int columns_;
  int reduction_;
  std::vector<Panel> panels_;
};

}  // namespace aco_edges::cli
