// The graph and the tours, on fields that are drawn and so owe nothing to the network.
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "cpu/workspace.hpp"
#include "objects/colony.hpp"

namespace aco_edges::objects {
namespace {

constexpr int kSide = 120;

// `depth` is the distance from an outline, above 0 inside. check(field, tours) sees what the ants found.
template <class Depth, class Check>
void with_tours(const Depth& depth, const Check& check) {
  RunSettings settings;
  settings.ants = 64;
  settings.steps = 512;
  const ColonySettings colony{{}, 1, 2.5F, 0, 1, 0, 256};
  ThreadPool pool(1);
  cpu::Workspace().run(pool, cpu::Simd::scalar, nullptr, [&](cpu::CpuExecutor& executor) {
    const Field field{executor.plane<u32>(kSide, kSide)};
    executor.for_each_item(kSide, kSide, [&](int x, int y) {
      const auto scaled = [](double share) { return static_cast<int>(std::lround(Clue::kOne * share)); };
      const double own = depth(x, y);
      const double band = std::exp(-squared(own - 1) / 3) / 2;
      field.clues(x, y) =
          Clue::of(scaled(band * (depth(x + 1, y) - depth(x - 1, y))),
                   scaled(band * (depth(x, y + 1) - depth(x, y - 1))),
                   scaled(std::clamp(own + 0.5, 0.0, 1.0)), scaled(std::clamp(own - 1.5, 0.0, 1.0)))
              .bits;
    });
    executor.extend(field.clues);
    const Tours tours = run_colony(executor, make_graph(executor, field), settings, colony);
    if (!executor.is_dry_run()) check(field, tours);
  });
}

Tour best_tour(const Tours& tours) {
  const u64 best = std::ranges::max(std::span(tours.trails.data(), tours.graph.size()));
  return best == 0 ? Tour{} : tours.list[Trail{best}.tour()];
}

TourSums sums_of(const Tours& tours, const Tour& tour) {
  TourSums sums;
  tours.follow(tour, [&](int /*node*/, const Link& link) { sums.add(link); });
  return sums;
}

// Sides near a diagonal once lost all their nodes.
TEST(Tours, CloseRoundASquareAtAnyAngleAfterOneTurn) {
  for (int degrees = 0; degrees < 90; degrees += 3) {
    const double cosine = std::cos(degrees * std::numbers::pi / 180);
    const double sine = std::sin(degrees * std::numbers::pi / 180);
    const auto depth = [&](double x, double y) {
      x -= 60 + degrees / 50.0;
      y -= 59.6;
      return 35 - std::max(std::abs(x * cosine + y * sine), std::abs(y * cosine - x * sine));
    };
    with_tours(depth, [&](const Field& /*field*/, const Tours& tours) {
      const TourSums sums = sums_of(tours, best_tour(tours));
      EXPECT_EQ(std::tuple(sums.x, sums.y, sums.turned), std::tuple(0, 0, kFullTurn)) << degrees;
      EXPECT_NEAR(sums.twice_area / 2.0, 68 * 68, 150) << degrees;
    });
  }
}

TEST(Tours, KnowTheirContentWithoutALookInside) {
  const auto depth = [](double x, double y) { return 30 - std::hypot(x - 50.3, y - 64.8); };
  with_tours(depth, [](const Field& field, const Tours& tours) {
    double core = 0;
    for (int pixel = 0; pixel < kSide * kSide; ++pixel) core += field(pixel % kSide, pixel / kSide).core();
    EXPECT_NEAR(sums_of(tours, best_tour(tours)).content.core, core, 0.005 * core);
  });
}

TEST(Tours, DoNotCloseRoundAHole) {
  const auto depth = [](double x, double y) { return std::hypot(x - 60, y - 60) - 20; };
  with_tours(depth, [](const Field& /*field*/, const Tours& tours) {
    EXPECT_GT(tours.graph.size(), 50);
    EXPECT_EQ(best_tour(tours).moves, 0);
  });
}

// Or the only tour round a clean object would never be judged, for one object in 65,536.
TEST(Trails, AnEmptyOneKnowsNoTour) {
  EXPECT_FALSE(objects::Trail{}.has_hash(0xABCD));
  EXPECT_TRUE(objects::Trail::of(0, 0xABCD, 0).has_hash(0xABCD));
}

}  // namespace
}  // namespace aco_edges::objects
