#include <gtest/gtest.h>

#include <random>
#include <set>

#include "aco_edges/errors.hpp"
#include "figures.hpp"

namespace aco_edges::testing {
namespace {

std::vector<Vector> flattened(const Curve& curve) {
  std::vector<Vector> line{curve.front()[0]};
  for (const Bezier& piece : curve) {
    const int steps = 8 + static_cast<int>(2 * (norm(piece[1] - piece[0]) + norm(piece[2] - piece[1]) +
                                                norm(piece[3] - piece[2])));
    for (int step = 1; step <= steps; ++step) line.push_back(place_on(piece, 1.0 * step / steps));
  }
  return line;
}

std::vector<Vector> polygon_of(const Contour& contour) {
  std::vector<Vector> line;
  for (const Contour::Point& point : contour.points) line.push_back(position(point));
  if (contour.closed) line.push_back(line.front());
  return line;
}

double farthest(const std::vector<Vector>& points, const std::vector<Vector>& line) {
  double most = 0;
  for (const Vector& point : points) {
    double least = 1e18;
    for (std::size_t index = 1; index < line.size(); ++index)
      least = std::min(least, distance_squared(point, line[index - 1], line[index]));
    most = std::max(most, least);
  }
  return std::sqrt(most);
}

bool crosses_itself(const std::vector<Vector>& line) {
  for (std::size_t one = 1; one < line.size(); ++one) {
    for (std::size_t other = one + 2; other < line.size(); ++other) {
      const Vector &a = line[one - 1], &b = line[one], &c = line[other - 1], &d = line[other];
      if (turn(a, b, c) * turn(a, b, d) < -1e-18 && turn(c, d, a) * turn(c, d, b) < -1e-18) return true;
    }
  }
  return false;
}

bool is_line(const Bezier& piece) { return norm(piece[1] - piece[0]) == 0; }

TEST(Beziers, ADiscIsSmoothAndASquareFourLines) {
  const Curve round = fit_curves(contours_of("fine", disc(128, 63.3, 64.1, 100, 1).view()), 0.2).at(0);
  EXPECT_LE(round.size(), 4U);
  for (std::size_t index = 0; index < round.size(); ++index) {
    const Bezier &piece = round[index], &next = round[(index + 1) % round.size()];
    EXPECT_EQ(norm(piece[3] - next[0]), 0);
    EXPECT_GT(dot(unit(piece[3] - piece[2]), unit(next[1] - next[0])), 1 - 1e-9);
  }
  const Curve square =
      fit_curves(contours_of("fine", inked(90, 90, {{{45, 45}, 20, 50, 50}}).view()), 0.2).at(0);
  EXPECT_EQ(square.size(), 4U);
  EXPECT_TRUE(std::ranges::all_of(square, is_line));
}

// Rings with narrow, deep bays, whose sides a loose fit would push through each other.
TEST(Beziers, StayNearAndNeverCrossThemselves) {
  std::mt19937 random(3);
  const auto between = [&](double low, double high) {
    return low + (high - low) * static_cast<double>(random() % 1000) / 1000;
  };
  for (int trial = 0; trial < 24; ++trial) {
    const double lobes = std::floor(between(2, 14)), twist = between(0, 0.25), noise = between(0, 0.1);
    Contour ring{.points = {}, .closed = trial % 3 != 0};
    for (int index = 0; index < 260; ++index) {
      const double angle = 2 * std::numbers::pi * index / 260;
      const double radius = 12 + 9 * std::sin(lobes * angle) + between(-noise, noise);
      ring.points.push_back(moved_to(
          {}, radius * Vector{std::cos(angle + twist * radius / 4), std::sin(angle + twist * radius / 4)}));
    }
    const double tolerance = std::array{0.0, 0.2, 1.0, 30.0}[trial % 4];
    const std::vector<Vector> polygon = polygon_of(ring),
                              curve = flattened(fit_curves({&ring, 1}, tolerance).at(0));
    EXPECT_LE(std::max(farthest(polygon, curve), farthest(curve, polygon)), 1.05 * tolerance + 0.01) << trial;
    EXPECT_LE(crosses_itself(curve), crosses_itself(polygon)) << trial;
  }
}

TEST(Beziers, TakeDegenerateContoursAndRefuseANegativeDistance) {
  const std::vector<Contour> odd{
      {}, {.points = {{1, 1}, {1, 1}}}, {.points = {{0, 0}, {5, 0}, {5, 0}, {0, 0}}}};
  const std::vector<Curve> curves = fit_curves(odd, 0.5);
  EXPECT_TRUE(curves.at(0).empty());
  EXPECT_EQ(curves.at(1).size(), 1U);
  EXPECT_LE(farthest({{5, 0}}, flattened(curves.at(2))), 0.5);
  EXPECT_THROW((void)fit_curves(odd, -1), ParameterError);
}

TEST(Beziers, OfRegionsAreSharedPieceForPiece) {
  const std::vector<Region> regions =
      Detector(Parameters("fine"), {"cpu"}).regions(busy_scene(90, 70).view());
  std::set<std::vector<double>> unmatched;
  for (const std::vector<Curve>& rings : fit_curves(regions, 1)) {
    for (const Curve& ring : rings) {
      EXPECT_EQ(norm(ring.back()[3] - ring.front()[0]), 0);
      EXPECT_FALSE(crosses_itself(flattened(ring)));
      for (const Bezier& piece : ring) {
        std::vector<double> own, theirs;
        for (int index = 0; index < 4; ++index) {
          own.insert(own.end(), {piece[index].x, piece[index].y});
          theirs.insert(theirs.end(), {piece[3 - index].x, piece[3 - index].y});
        }
        if (unmatched.erase(theirs) == 0) unmatched.insert(own);
      }
    }
  }
  ASSERT_GT(regions.size(), 3U);
  for (const std::vector<double>& piece : unmatched)
    EXPECT_TRUE(std::abs(piece[2] - 44.5) == 45 || std::abs(piece[3] - 34.5) == 35)
        << "not on the image's border";
}

}  // namespace
}  // namespace aco_edges::testing
