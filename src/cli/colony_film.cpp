#include "cli/colony_film.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace aco_edges::cli {
namespace {

constexpr int kHeats = 6;
constexpr int kWayMark = kHeats + 1;
constexpr int kAntMark = kHeats + 2;

// The cells of a side of `from` that cell `index` of a side of `to` covers: at least one.
std::pair<int, int> covered(int index, int to, int from) {
  const auto first = static_cast<int>(std::int64_t{index} * from / to);
  return {first, std::max(first + 1, static_cast<int>((std::int64_t{index} + 1) * from / to))};
}

int pixels_between(Snapshot::Position from, Snapshot::Position to) {
  return std::max(std::abs(to.x - from.x), std::abs(to.y - from.y));
}

float quantile(std::vector<float> values, double share) {
  const auto at =
      values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, at);
  return *at;
}

// Where the brightest colour begins: one level for all frames, so that the trails are seen to grow.
float hottest_level(const std::vector<Snapshot>& frames) {
  float hottest = 0;
  for (const Snapshot& frame : frames) {
    std::vector<float> trails = frame.pheromone;
    std::erase(trails, 0.0F);
    if (!trails.empty()) hottest = std::max(hottest, quantile(std::move(trails), 0.97));
  }
  return hottest;
}

ColonyFilm::Frame trails_of(const Snapshot& moment, float hottest) {
  ColonyFilm::Frame frame{std::vector<std::uint8_t>(moment.pheromone.size()), moment.steps_done,
                          moment.steps};
  for (std::size_t i = 0; i < frame.marks.size() && hottest > 0; ++i)
    frame.marks[i] =
        static_cast<std::uint8_t>(std::sqrt(std::min(moment.pheromone[i] / hottest, 1.0F)) * kHeats);
  return frame;
}

}  // namespace

void ColonyFilm::add(const Snapshot& snapshot) {
  Snapshot& frame = moments_.emplace_back(
      Snapshot{snapshot.width, snapshot.height, snapshot.steps_done, snapshot.steps, {}, {}});
  // What lies everywhere, as the starting level does, is no trail.
  const float ground = std::ranges::min(snapshot.pheromone);
  for (int y = 0; y < height_; ++y) {
    const auto [top, bottom] = covered(y, height_, snapshot.height);
    for (int x = 0; x < width_; ++x) {
      const auto [left, right] = covered(x, width_, snapshot.width);
      float most = ground;  // A mean would wipe out thin trails.
      for (std::ptrdiff_t row = top; row < bottom; ++row) {
        const auto start = snapshot.pheromone.begin() + row * snapshot.width;
        most = std::max(most, *std::max_element(start + left, start + right));
      }
      frame.pheromone.push_back(most - ground);
    }
  }
  // More ants than this would hide their trails.
  const std::size_t stride = snapshot.ants.size() / (frame.pheromone.size() / 640 + 32) + 1;
  for (std::size_t ant = 0; ant < snapshot.ants.size(); ant += stride)
    frame.ants.push_back(snapshot.ants[ant]);
}

void ColonyFilm::draw_ants(std::size_t moment, Frame& frame) const {
  constexpr std::size_t kWayFrames = 3;
  constexpr int kLongestWay = 10;  // Between two frames. An ant that is farther away has started anew.
  const Snapshot& now = moments_[moment];
  for (std::size_t ant = 0; ant < now.ants.size(); ++ant) {
    // Where some ants rest, the others' numbers change, and no way is known.
    const auto way_to = [&](std::size_t end) {
      if (end == 0 || end >= moments_.size() || moments_[end].ants.size() != now.ants.size() ||
          moments_[end - 1].ants.size() != now.ants.size())
        return kLongestWay + 1;
      return pixels_between(moments_[end - 1].ants[ant], moments_[end].ants[ant]);
    };
    const auto place_at = [&](std::size_t when) {
      const auto [x, y] = moments_[when].ants[ant];
      return Snapshot::Position{covered(x, now.width, width_).first, covered(y, now.height, height_).first};
    };
    // One that stands on flat ground, with no ridge to follow, would only be clutter.
    if (way_to(moment) == 0 || (way_to(moment) > kLongestWay && way_to(moment + 1) == 0)) continue;
    for (std::size_t end = moment; end + kWayFrames > moment && way_to(end) <= kLongestWay; --end) {
      const Snapshot::Position from = place_at(end), to = place_at(end - 1);
      for (int step = 1, length = pixels_between(from, to); step <= length; ++step)
        frame.marks[(from.y + (to.y - from.y) * step / length) * width_ + from.x +
                    (to.x - from.x) * step / length] = kWayMark;
    }
    const auto [x, y] = place_at(moment);
    for (int row = std::max(y - 1, 0); row < std::min(y + 2, height_); ++row) {
      for (int column = std::max(x - 1, 0); column < std::min(x + 2, width_); ++column)
        frame.marks[row * width_ + column] = row == y || column == x ? kAntMark : kWayMark;
    }
  }
}

std::vector<ColonyFilm::Frame> ColonyFilm::frames() const {
  const float hottest = hottest_level(moments_);
  std::vector<Frame> all;
  for (std::size_t moment = 0; moment < moments_.size(); ++moment)
    draw_ants(moment, all.emplace_back(trails_of(moments_[moment], hottest)));
  if (!moments_.empty()) all.push_back(trails_of(moments_.back(), hottest));
  return all;
}

}  // namespace aco_edges::cli
