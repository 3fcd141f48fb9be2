// A colony's snapshots as frames of ants and trails, for `--timelapse` and for the page.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "aco_edges/detector.hpp"

namespace aco_edges::cli {

class ColonyFilm {
 public:
  // Trails from faint to strong, an ant's latest way, and the ant.
  static constexpr std::array<std::array<std::uint8_t, 3>, 8> kColours{{{120, 40, 70},
                                                                        {175, 50, 65},
                                                                        {225, 85, 40},
                                                                        {250, 145, 20},
                                                                        {252, 205, 60},
                                                                        {255, 255, 200},
                                                                        {50, 135, 190},
                                                                        {150, 225, 255}}};

  struct Frame {
    std::vector<std::uint8_t> marks;  // For each pixel 0, or a place in kColours counted from 1.
    int steps_done = 0;
    int steps = 0;
  };

  ColonyFilm(int width, int height) : width_(width), height_(height) {}

  // Call this from DetectOptions::observer.
  void add(const Snapshot& snapshot);

  // One for each snapshot, and the last trails without the ants.
  [[nodiscard]] std::vector<Frame> frames() const;

 private:
  void draw_ants(std::size_t moment, Frame& frame) const;

  int width_;
  int height_;
  std::vector<Snapshot> moments_;  // Their pheromone has the film's size, and their ants stay on the grid.
};

}  // namespace aco_edges::cli
