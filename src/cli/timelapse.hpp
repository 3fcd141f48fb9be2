// The animation of `detect --timelapse`: the ants and their pheromone over a dimmed image.
#pragma once

#include "cli/colony_film.hpp"
#include "io/files.hpp"
#include "io/image.hpp"

namespace aco_edges::cli {

class Timelapse {
 public:
  explicit Timelapse(const io::Image& image);

  // Call this from DetectOptions::observer.
  void add(const Snapshot& snapshot) { film_.add(snapshot); }

  // A looping GIF: the bare image and the film's frames, each above a counter of the steps.
  [[nodiscard]] io::Bytes encode() const;

 private:
  io::Image backdrop_;  // Grey, at the film's size.
  ColonyFilm film_;
};

}  // namespace aco_edges::cli
