#include "regions/labelling.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "regions/cell.hpp"
#include "regions/merging.hpp"

namespace aco_edges {
namespace {

// Pixels of one basin in a row.
struct Run {
  int end;
  u32 basin;
  int piece;  // First a link to an earlier run of its piece, then the piece's number.
};

// Each band of rows is a task for a thread. The result does not depend on where they are cut.
class Runs {
 public:
  Runs(const Plane<u32>& cells, ThreadPool& pool)
      : cells_(cells),
        pool_(pool),
        bands_(static_cast<int>(std::clamp<i64>(i64{cells.width} * cells.height / kPixelsForThread, 1,
                                                std::min(pool.threads(), cells.height)))),
        starts_(cells.height + 1) {
    for_each_row([&](int y) {
      const u32* row = &cells_(0, y);
      int count = 1;
      for (int x = 1; x < cells_.width; ++x) count += static_cast<int>(cell::basin(row[x] ^ row[x - 1]) != 0);
      starts_[y + 1] = count;
    });
    for (int y = 0; y < cells.height; ++y) starts_[y + 1] += starts_[y];
    runs_.resize(starts_.back());
    for_each_row([&](int y) { find_runs(y); });
  }

  // A basin may fall into several pieces. Returns their areas; piece 0 is all of the ground.
  std::vector<int> number_pieces() {
    for (int y = 1; y < cells_.height; ++y) {
      for_each_contact(y, [&](const Run& upper, const Run& lower, int /*begin*/, int /*end*/) {
        if (upper.basin != lower.basin) return;
        const int first = earliest(upper.piece);
        const int second = earliest(lower.piece);
        runs_[std::max(first, second)].piece = std::min(first, second);
      });
    }
    std::vector<int> areas(1);
    for (int y = 0; y < cells_.height; ++y) {
      int begin = 0;
      for (Run& run : row(y)) {
        if (run.basin == 0) {
          run.piece = 0;
        } else if (&runs_[run.piece] != &run) {
          run.piece = runs_[run.piece].piece;
        } else {
          run.piece = static_cast<int>(areas.size());
          areas.push_back(0);
        }
        areas[run.piece] += run.end - std::exchange(begin, run.end);
      }
    }
    return areas;
  }

  void add_borders(BasinGraph& graph) {
    const auto between = [](u32 a, u32 b) { return (cell::weight(a) + cell::weight(b)) / 2; };
    const auto parts = [](const Run& a, const Run& b) {
      return a.piece != b.piece && a.piece != 0 && b.piece != 0;
    };
    for (int y = 0; y < cells_.height; ++y) {
      const u32* cells = &cells_(0, y);
      const std::span runs = row(y);
      for (std::size_t next = 1; next < runs.size(); ++next) {
        const Run& run = runs[next - 1];
        if (parts(run, runs[next]))
          graph.add_border(run.piece, runs[next].piece, between(cells[run.end - 1], cells[run.end]), 1);
      }
      if (y == 0) continue;
      for_each_contact(y, [&](const Run& upper, const Run& lower, int begin, int end) {
        if (!parts(upper, lower)) return;
        u64 weight = 0;
        for (int x = begin; x < end; ++x) weight += between(cells_(x, y - 1), cells[x]);
        graph.add_border(upper.piece, lower.piece, weight, end - begin);
      });
    }
  }

  // visit(piece, its pixels in one row)
  template <class Visit>
  void for_each_run(int y, const Visit& visit) {
    int begin = 0;
    for (const Run& run : row(y)) {
      visit(run.piece, std::span(&cells_(begin, y), run.end - begin));
      begin = run.end;
    }
  }

  template <class Visit>
  void for_each_row(const Visit& visit) {
    pool_.run(bands_, [&](int band, int /*thread*/) {
      const auto first_row = [&](i64 index) { return static_cast<int>(index * cells_.height / bands_); };
      for (int y = first_row(band); y < first_row(band + 1); ++y) visit(y);
    });
  }

 private:
  static constexpr i64 kPixelsForThread = 20'000;

  std::span<Run> row(int y) {
    return {&runs_[starts_[y]], static_cast<std::size_t>(starts_[y + 1] - starts_[y])};
  }

  void find_runs(int y) {
    const u32* cells = &cells_(0, y);
    int run = starts_[y];
    // Each pixel overwrites the end of its run, which needs no branch.
    for (int x = 1; x < cells_.width; ++x) {
      runs_[run].end = x;
      run += static_cast<int>(cell::basin(cells[x] ^ cells[x - 1]) != 0);
    }
    runs_[run].end = cells_.width;
    for (run = starts_[y]; run < starts_[y + 1]; ++run)
      runs_[run] = {runs_[run].end, cell::basin(cells[runs_[run].end - 1]), run};
  }

  // visit(upper, lower, begin, end) for the runs of rows y - 1 and y that share the columns from begin to
  // end.
  template <class Visit>
  void for_each_contact(int y, const Visit& visit) {
    const Run* upper = &runs_[starts_[y - 1]];
    const Run* lower = &runs_[starts_[y]];
    for (int begin = 0; begin < cells_.width;) {
      const int end = std::min(upper->end, lower->end);
      visit(*upper, *lower, begin, end);
      upper += static_cast<int>(upper->end == end);
      lower += static_cast<int>(lower->end == end);
      begin = end;
    }
  }

  int earliest(int run) {
    while (runs_[run].piece != run) run = runs_[run].piece = runs_[runs_[run].piece].piece;
    return run;
  }

  Plane<u32> cells_;
  ThreadPool& pool_;
  int bands_;
  std::vector<int> starts_;
  std::vector<Run> runs_;
};

}  // namespace

std::vector<float> label_regions(const Plane<u32>& cells, const RegionSettings& settings, ThreadPool& pool) {
  Runs runs(cells, pool);
  const std::vector<int> areas = runs.number_pieces();
  const auto pieces = static_cast<int>(areas.size());
  BasinGraph graph(areas, settings.half_area);
  if (settings.merges) {
    runs.add_borders(graph);
    graph.absorb_small(settings.min_area);
    graph.merge_below(static_cast<u32>(std::lround(settings.threshold * cell::kFullWeight)));
  }

  std::vector<float> confidences(pieces);
  for (int y = 0; y < cells.height && settings.are_objects; ++y) {
    runs.for_each_run(y, [&](int piece, std::span<u32> run) {
      if (piece == 0) return;
      // The basin's bits are equal.
      const float confidence =
          1 - static_cast<float>(cell::weight(std::ranges::min(run))) / cell::kFullWeight;
      float& highest = confidences[graph.root(piece)];
      highest = std::max(highest, confidence);
    });
  }

  std::vector<u32> labels(pieces);
  std::vector<float> kept;
  for (int piece = 1; piece < pieces; ++piece) {
    const int root = graph.root(piece);
    const bool is_ground = settings.are_objects && (graph.area(root) < settings.min_area ||
                                                    confidences[root] < settings.least_confidence);
    if (labels[root] == 0 && !is_ground) {
      kept.push_back(confidences[root]);
      labels[root] = static_cast<u32>(kept.size());
    }
    labels[piece] = labels[root];
  }
  runs.for_each_row([&](int y) {
    runs.for_each_run(y, [&](int piece, std::span<u32> run) { std::ranges::fill(run, labels[piece]); });
  });
  return kept;
}

}  // namespace aco_edges
