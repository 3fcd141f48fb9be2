// Contours as vectors, and several results from one detection.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "aco_edges/errors.hpp"
#include "curves/tracing.hpp"
#include "support/drawings.hpp"

namespace aco_edges::testing {
namespace {

using Point = Contour::Point;

double distance_to(const Contour& contour, double x, double y) {
  double least = 1e9;
  for (std::size_t index = contour.closed ? 0 : 1; index < contour.points.size(); ++index) {
    const Point& from = contour.points[(index == 0 ? contour.points.size() : index) - 1];
    const double right = contour.points[index].x - from.x;
    const double down = contour.points[index].y - from.y;
    const double share = std::clamp(
        ((x - from.x) * right + (y - from.y) * down) / (right * right + down * down + 1e-12), 0.0, 1.0);
    least = std::min(least, std::hypot(x - from.x - share * right, y - from.y - share * down));
  }
  return least;
}

// Vertices at the given places, joined in pairs.
std::vector<Vertex> graph_of(const std::vector<std::pair<float, float>>& places,
                             const std::vector<std::pair<int, int>>& pairs) {
  std::vector<Vertex> vertices;
  vertices.reserve(places.size());
  for (const auto& [x, y] : places) vertices.push_back({x, y, 1, 0, {-1, -1, -1, -1}});
  for (const auto& [one, other] : pairs) {
    *std::ranges::find(vertices[one].links, Vertex::kNone) = other;
    *std::ranges::find(vertices[other].links, Vertex::kNone) = one;
  }
  return vertices;
}

TEST(Tracing, ALoopOnAStalkIsOneClosedAndOneOpenContour) {
  auto contours = trace(graph_of({{0, 0}, {3, 0}, {3, 4}, {0, 4}, {-1, 0}, {-2, 0}, {9, 9}},
                                 {{0, 1}, {1, 2}, {2, 3}, {3, 0}, {0, 4}, {4, 5}}));
  measure(contours);
  ASSERT_EQ(contours.size(), 2U);
  EXPECT_EQ((std::array{contours[0].from, contours[0].to, contours[1].from, contours[1].to}),
            (std::array{0, 0, 0, 1}));
  EXPECT_TRUE(contours[0].closed);
  EXPECT_EQ(contours[0].points.size(), 4U);
  EXPECT_EQ(contours[0].length, 14);
  EXPECT_EQ(contours[0].area, 12);
  EXPECT_FALSE(contours[1].closed);
  EXPECT_EQ(contours[1].length, 2);
  EXPECT_EQ(contours[1].area, 0);
}

TEST(Tracing, JunctionsThatTouchAreOne) {
  const auto contours = trace(graph_of({{0, 0}, {1, 0}, {-3, 1}, {-3, -1}, {4, 1}, {4, -1}},
                                       {{0, 1}, {0, 2}, {0, 3}, {1, 4}, {1, 5}}));
  ASSERT_EQ(contours.size(), 4U);
  for (const Contour& arm : contours) EXPECT_EQ(arm.points.front().x, 0.5F);
}

TEST(Contours, AreWhatTheMapShows) {
  const Picture<> scene = busy_scene(180, 140);
  for (const char* parameters : {"photo", "fine", "fine scale=2.6", "classic"}) {
    const Detection found = Detector(parameters_from(parameters), {"cpu"})
                                .detect_all(scene.view(), {.edges = true, .contours = true});
    ASSERT_GT(found.contours.size(), 3U) << parameters;
    const auto is_edge = [&](double x, double y) {
      return x >= 0 && y >= 0 && x < found.width && y < found.height &&
             found.edges[static_cast<int>(y) * found.width + static_cast<int>(x)] != 0;
    };
    int strays = 0;
    for (int y = 0; y < found.height; ++y) {
      for (int x = 0; x < found.width; ++x) {
        strays += is_edge(x, y) && std::ranges::none_of(found.contours, [&](const Contour& contour) {
                    return distance_to(contour, x, y) < 1.2;
                  });
      }
    }
    for (const Contour& contour : found.contours) {
      ASSERT_GE(contour.points.size(), 2U);
      for (const Point& point : contour.points) {
        bool near = false;
        for (const int dy : {-1, 0, 1}) {
          for (const int dx : {-1, 0, 1}) near |= is_edge(point.x + 0.5 + dx, point.y + 0.5 + dy);
        }
        strays += near ? 0 : 1;
      }
    }
    // A published method also marks lone pixels, which make no curve. Our corners and smoothed stretches
    // leave the map by pixels of the grid, which shows where those are large.
    EXPECT_LE(strays, found.edge_pixels / (parameters[0] == 'c' ? 20 : (found.scale > 1 ? 60 : 200)))
        << parameters;
  }
}

TEST(Contours, MoveNoMoreThanTheyAreSimplifiedBy) {
  const Picture<> scene = busy_scene(180, 140);
  const std::vector<Contour> full = contours_of("fine", scene.view());
  for (const double tolerance : {0.3, 2.0, 500.0}) {
    const std::vector<Contour> simple = contours_of("fine", scene.view(), tolerance);
    ASSERT_EQ(simple.size(), full.size());
    std::size_t all = 0;
    std::size_t kept = 0;
    for (std::size_t index = 0; index < full.size(); ++index) {
      for (const Point& point : full[index].points)
        ASSERT_LE(distance_to(simple[index], point.x, point.y), tolerance + 1e-6);
      EXPECT_EQ(simple[index].closed, full[index].closed);
      EXPECT_GE(simple[index].points.size(), full[index].closed ? 3U : 2U);
      all += full[index].points.size();
      kept += simple[index].points.size();
    }
    EXPECT_LT(2 * kept, all);
  }
  EXPECT_THROW(contours_of("fine", scene.view(), -1), ParameterError);
}

TEST(Contours, NeedThinEdges) {
  const Picture<> scene = busy_scene(60, 50);
  EXPECT_THROW(contours_of("tian", scene.view()), ParameterError);
  EXPECT_FALSE(contours_of("tian thin=true", scene.view()).empty());
}

TEST(Outputs, AllAtOnceAreWhatEachIsAlone) {
  const Picture<> scene = busy_scene(90, 70);
  for (const char* parameters : {"photo", "fine scale=1.5", "photo no-ants=true", "classic steps=40"}) {
    const Detection all =
        Detector(parameters_from(parameters), {"cpu", 3}).detect_all(scene.view(), kAllOutputs);
    EXPECT_EQ(all.edges, detect(parameters, scene.view()).edges);
    EXPECT_EQ(all.strength, detect(parameters, scene.view(), MapKind::strength).values);
    EXPECT_EQ(all.pheromone, detect(parameters, scene.view(), MapKind::pheromone).values);
    EXPECT_EQ(all.heuristic, detect(parameters, scene.view(), MapKind::heuristic).values);
    EXPECT_EQ(fingerprint(all.contours), fingerprint(contours_of(parameters, scene.view())));
  }
}

TEST(Outputs, OfATallNarrowImageAreThoseOfItLyingDown) {
  const Picture<> lying = busy_scene(4100, 31);
  const ImageView standing{lying.samples.data(), 31, 4100, 3, PixelType::uint8, 3, 3 * 4100, 1};
  Snapshot last;
  Detector detector(Parameters("fine").set("steps", 64), {"cpu"});
  const Detection wide = detector.detect_all(lying.view(), kAllOutputs);
  Detection tall =
      detector.detect_all(standing, kAllOutputs, {.observer = [&](const Snapshot& now) { last = now; }});
  ASSERT_GT(wide.edge_pixels, 100);
  for (int x = 0; x < 31; ++x) {
    for (int y = 0; y < 4100; ++y) {
      const auto all = [](const Detection& found, int at) {
        return std::tuple{found.edges[at], found.strength[at], found.pheromone[at], found.heuristic[at]};
      };
      ASSERT_EQ(all(tall, y * 31 + x), all(wide, x * 4100 + y));
    }
  }
  // Closed ones run clockwise in both, so only the open ones have their points in the same order.
  ASSERT_EQ(tall.contours.size(), wide.contours.size());
  for (std::size_t index = 0; index < wide.contours.size(); ++index) {
    std::vector<Point>& points = tall.contours[index].points;
    if (wide.contours[index].closed) std::reverse(points.begin() + 1, points.end());
    for (Point& point : points) std::swap(point.x, point.y);
  }
  EXPECT_EQ(fingerprint(tall.contours), fingerprint(wide.contours));
  EXPECT_EQ(last.pheromone, tall.pheromone);
  EXPECT_TRUE(std::ranges::all_of(last.ants, [](const Snapshot::Position& ant) { return ant.x < 31; }));
}

TEST(Outputs, ABatchTakesAHeuristicMapForEachImage) {
  const std::vector<Picture<>> maps{busy_scene(90, 70, 1, 1), busy_scene(60, 70, 3, 2),
                                    busy_scene(90, 70, 3, 3)};
  const std::vector<ImageView> views{maps[0].view(), maps[1].view(), maps[2].view()};
  Detector detector({}, {"cpu", 2});
  const std::vector<Detection> found = detector.detect_all(views, {.contours = true}, views);
  for (std::size_t index = 0; index < views.size(); ++index) {
    EXPECT_TRUE(found[index].edges.empty());
    EXPECT_EQ(fingerprint(found[index].contours),
              fingerprint(detector.contours(views[index], 0, {.heuristic_map = views[index]})));
  }
  EXPECT_THROW((void)detector.detect_all(views, {}, std::span(views).first(2)), ImageError);
}

}  // namespace
}  // namespace aco_edges::testing
