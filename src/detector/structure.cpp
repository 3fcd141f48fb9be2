#include "detector/structure.hpp"

#include <array>
#include <cmath>
#include <span>

#include "input/pixels.hpp"

namespace aco_edges {
namespace {

constexpr int kBlocksInCell = 8;

// One channel's means over a row of blocks; void where a pixel is clear or not finite.
void read_blocks(const ImageView& image, int channel, int block, int block_row, std::span<float> means) {
  const int alpha = image.channels % 2 == 0 ? image.channels - 1 : channel;
  const int top = block_row * block;
  const int rows = std::min(block, image.height - top);
  std::ranges::fill(means, 0.0F);
  with_sample_type(image.type, [&]<class T>(T /*sample*/) {
    const Source source = source_of(image);
    for (int place = 0; place < rows * block; ++place) {
      const int y = top + place / block;
      for (int column = 0; column < std::ssize(means); ++column) {
        const int x = std::min(column * block + place % block, image.width - 1);
        const bool is_clear = alpha != channel && !(source.sample<T>(x, y, alpha) > 0);
        means[column] += is_clear ? NAN : static_cast<float>(source.sample<T>(x, y, channel));
      }
    }
  });
  const float share = 1 / static_cast<float>(rows * block);
  for (float& mean : means) mean = std::abs(mean) < INFINITY ? mean * share : NAN;
}

// The two largest and the two smallest values. The order of the arguments makes it pass over a void.
struct Extremes {
  Extent first;
  Extent second;

  void add(float low, float high) {
    second.include({std::max(low, first.low), std::min(high, first.high)});
    first.include({low, high});
  }
};

// The deviation of normal noise with these absolute differences. A quantile below the median still sees
// the flat parts of a dense pattern.
float deviation_from(std::vector<float>& differences) {
  constexpr double kQuantile = 0.4;
  constexpr float kOfUnitNoise = 0.74F;
  std::erase_if(differences, [](float difference) { return std::isnan(difference); });
  if (differences.empty()) return 0;
  const auto place =
      differences.begin() + std::lround(kQuantile * static_cast<double>(differences.size() - 1));
  std::ranges::nth_element(differences, place);
  return *place / kOfUnitNoise;
}

struct ChannelSurvey {
  std::vector<Extent> cells;
  Extent whole;
  float peak = -INFINITY;
  float noise = 0;           // A smooth slope counts as noise.
  bool is_speckled = false;  // Many blocks are brighter than the four beside them.
};

// Cells overlap by one block, so that no step falls between two.
ChannelSurvey survey(const ImageView& image, int channel, int block) {
  const int width = divide_up(image.width, block);
  const int height = divide_up(image.height, block);
  // Odd, and with a start that moves from row to row, so that the samples do not follow a pattern's period.
  const int sample_spacing = 2 * static_cast<int>(std::int64_t{width} * height / 40'000) + 7;
  std::array<std::vector<float>, 3> recent;
  recent.fill(std::vector<float>(width, NAN));
  std::vector<Extremes> columns(width);
  std::vector<float> across;
  std::vector<float> down;
  std::size_t specks = 0;
  ChannelSurvey found;
  const auto end_cells = [&] {
    for (int left = 0; left < width; left += kBlocksInCell) {
      Extremes cell;
      for (int x = left; x <= std::min(left + kBlocksInCell, width - 1); ++x) {
        cell.add(columns[x].first.low, columns[x].first.high);
        cell.add(columns[x].second.low, columns[x].second.high);
      }
      found.cells.push_back(cell.second);
      found.whole.include(cell.second);
      found.peak = std::max(found.peak, cell.first.high);
    }
    std::ranges::fill(columns, Extremes{});
  };
  for (int y = 0; y < height; ++y) {
    std::vector<float>& row = recent[y % 3];
    read_blocks(image, channel, block, y, row);
    const auto add_row = [&] {
      for (int x = 0; x < width; ++x) columns[x].add(row[x], row[x]);
    };
    add_row();
    if (y > 0 && y % kBlocksInCell == 0) {
      end_cells();
      add_row();
    }
    for (int x = static_cast<int>(std::int64_t{y} * 37 % sample_spacing); x < width; x += sample_spacing) {
      const std::vector<float>& top = recent[(y + 1) % 3];
      const std::vector<float>& middle = recent[(y + 2) % 3];
      down.push_back(std::abs(row[x] - top[x]));
      if (x < 2) continue;
      across.push_back(std::abs(row[x] - row[x - 2]));
      if (middle[x - 1] > std::max({top[x - 1], middle[x - 2], middle[x], row[x - 1]})) ++specks;
    }
  }
  end_cells();
  found.is_speckled = 1000 * specks > across.size();
  found.noise = std::max(deviation_from(across), deviation_from(down));
  return found;
}

double type_white(const ImageView& image) {
  return with_sample_type(image.type, []<class T>(T /*sample*/) { return nominal_white<T>(); });
}

// The step between neighbouring values, to judge by the middle row: a byte's, also after widening.
float quantum_of(const ImageView& image) {
  const auto byte_step = static_cast<float>(type_white(image) / 255);
  std::vector<float> row(image.width);
  read_blocks(image, 0, 1, image.height / 2, row);
  const auto is_finer = [=](float value) {
    return std::abs(std::remainder(value / byte_step, 1.0F)) > 1e-3F;
  };
  const bool holds_bytes =
      std::ranges::none_of(row, is_finer) && std::ranges::any_of(row, [](float value) { return value > 0; });
  return std::max(holds_bytes ? byte_step : 0, is_floating(image.type) ? 0 : 1.0F);
}

// Banding and a JPEG's blocks make steps of a few quanta. In a dark image, such steps are the picture.
float least_contrast(const Extent& whole, float quantum) {
  const float above_banding = std::clamp(whole.size() / 4, 5 * quantum, 12 * quantum);
  return std::max(std::min(above_banding, std::abs(whole.high) / 4), whole.size() / 1000);
}

// A step lies within a cell, where a slope goes on through the cells round it.
bool holds_step(const ChannelSurvey& channel, int cell, int columns) {
  const int rows = static_cast<int>(channel.cells.size()) / columns;
  Extent round;
  for (int row = std::max(cell / columns - 1, 0); row <= std::min(cell / columns + 1, rows - 1); ++row) {
    for (int x = std::max(cell % columns - 1, 0); x <= std::min(cell % columns + 1, columns - 1); ++x)
      round.include(channel.cells[row * columns + x]);
  }
  const float of_noise = 4 * channel.noise;
  return channel.cells[cell].size() - of_noise > 0.6F * (round.size() - of_noise);
}

}  // namespace

Structure find_structure(const ImageView& image, int block) {
  Structure structure;
  structure.cell_side = block * kBlocksInCell;
  structure.columns = divide_up(image.width, structure.cell_side);
  structure.rows = divide_up(image.height, structure.cell_side);
  structure.marked.resize(static_cast<std::size_t>(structure.columns) * structure.rows);
  structure.varied.resize(structure.marked.size());
  structure.colours.resize(structure.marked.size());
  const float quantum = quantum_of(image);
  const auto mark = [&](const ChannelSurvey& channel, const Extent& whole) {
    const float least_step = quantum / static_cast<float>(block);
    // A black frame's noise is a sprinkle of counts, too sparse for a quantile.
    const float estimate = std::max(channel.noise, channel.is_speckled ? least_step / 4 : 0);
    // A cell of normal noise spans 4 deviations, give or take a half. Rounding may have halved the estimate.
    const float noise = estimate + std::min(estimate, least_step) / 2;
    const float threshold = std::max(7 * noise, least_contrast(whole, quantum));
    bool any = false;
    for (int cell = 0; cell < std::ssize(channel.cells); ++cell) {
      if (channel.cells[cell].size() > 7 * noise) structure.varied[cell] = 1;
      if (channel.cells[cell].size() <= threshold || !holds_step(channel, cell, structure.columns)) continue;
      structure.marked[cell] = 1;
      any = true;
    }
    return any;
  };

  std::vector<ChannelSurvey> colours(image.channels < 3 ? 1 : 3);
  Extent whole;
  for (int index = 0; index < std::ssize(colours); ++index) {
    colours[index] = survey(image, index, block);
    whole.include(colours[index].whole);
  }
  for (const ChannelSurvey& colour : colours) {
    mark(colour, whole);
    for (std::size_t cell = 0; cell < colour.cells.size(); ++cell)
      structure.colours[cell].include(colour.cells[cell]);
  }
  if (image.channels % 2 == 0) {
    const ChannelSurvey alpha = survey(image, image.channels - 1, block);
    structure.in_alpha = mark(alpha, alpha.whole);
    structure.most_opacity = std::max(0.0, alpha.peak / type_white(image));
  }
  return structure;
}

double share_of_stark_cells(const ImageView& image) {
  constexpr int kLattice = 17;
  ImageView cell = image;
  cell.width = std::min(kBlocksInCell + 1, image.width);
  cell.height = std::min(kBlocksInCell + 1, image.height);
  std::vector<float> row(cell.width);
  std::vector<float> contrasts(std::size_t{kLattice} * kLattice);
  Extent whole;
  for (int index = 0; index < std::ssize(contrasts); ++index) {
    // Each has a row and a column of its own, so that no pattern's period hides from all.
    const std::int64_t top = std::int64_t{image.height - cell.height} * index / std::ssize(contrasts);
    const std::int64_t left = std::int64_t{image.width - cell.width} *
                              (index % kLattice * kLattice + index / kLattice) / std::ssize(contrasts);
    cell.data = static_cast<const char*>(image.data) + top * image.row_stride + left * image.pixel_stride;
    for (int channel = 0; channel < (image.channels < 3 ? 1 : 3); ++channel) {
      Extremes seen;
      for (int y = 0; y < cell.height; ++y) {
        read_blocks(cell, channel, 1, y, row);
        for (const float value : row) seen.add(value, value);
      }
      contrasts[index] = std::max(contrasts[index], seen.second.size());
      whole.include(seen.second);
    }
  }
  const auto stark =
      std::ranges::count_if(contrasts, [&](float contrast) { return contrast > whole.size() / 2; });
  return static_cast<double>(stark) / static_cast<double>(contrasts.size());
}

}  // namespace aco_edges
