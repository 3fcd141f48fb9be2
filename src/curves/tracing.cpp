#include "curves/tracing.hpp"

#include <utility>

namespace aco_edges {
namespace {

using Point = Contour::Point;

bool is_junction(const Vertex& vertex) { return vertex.links[2] != Vertex::kNone; }
bool is_passage(const Vertex& vertex) { return vertex.links[1] != Vertex::kNone && !is_junction(vertex); }
Point point_of(const Vertex& vertex) { return {vertex.x, vertex.y, vertex.strength, vertex.width}; }

class Tracer {
 public:
  explicit Tracer(std::span<const Vertex> vertices) : vertices_(vertices), marks_(vertices.size(), kUnseen) {}

  std::vector<Contour> run() && {
    const auto count = static_cast<int>(vertices_.size());
    for (int vertex = 0; vertex < count; ++vertex) {
      if (is_passage(vertices_[vertex])) continue;
      for (const int next : vertices_[vertex].links) {
        if (next != Vertex::kNone && is_new_way(vertex, next)) follow(vertex, next);
      }
    }
    // What is left are rings without a junction.
    for (int vertex = 0; vertex < count; ++vertex) {
      if (marks_[vertex] == kUnseen && is_passage(vertices_[vertex]))
        follow(vertex, vertices_[vertex].links[0]);
    }
    return std::move(contours_);
  }

 private:
  // A junction's mark is its place in nodes_.
  static constexpr int kUnseen = -1;
  static constexpr int kPassed = -2;

  [[nodiscard]] bool is_new_way(int from, int to) const {
    if (is_passage(vertices_[to])) return marks_[to] == kUnseen;
    return from < to && !(is_junction(vertices_[from]) && is_junction(vertices_[to]));
  }

  // A crossing takes several pixels. Those that touch are one junction, at their mean.
  int junction_of(int vertex) {
    if (marks_[vertex] != kUnseen) return marks_[vertex];
    const auto junction = static_cast<int>(nodes_.size());
    marks_[vertex] = junction;
    members_.assign(1, vertex);
    double sums[4] = {};
    for (std::size_t member = 0; member < members_.size(); ++member) {
      const Vertex& here = vertices_[members_[member]];
      int index = 0;
      for (const float value : {here.x, here.y, here.strength, here.width}) sums[index++] += value;
      for (const int next : here.links) {
        if (next == Vertex::kNone || marks_[next] != kUnseen || !is_junction(vertices_[next])) continue;
        marks_[next] = junction;
        members_.push_back(next);
      }
    }
    const auto mean = [&](int index) {
      return static_cast<float>(sums[index] / static_cast<double>(members_.size()));
    };
    nodes_.push_back({mean(0), mean(1), mean(2), mean(3)});
    return junction;
  }

  // Any other vertex is asked for only once.
  int node_of(int vertex) {
    if (is_junction(vertices_[vertex])) return junction_of(vertex);
    nodes_.push_back(point_of(vertices_[vertex]));
    return static_cast<int>(nodes_.size()) - 1;
  }

  void follow(int start, int next) {
    const int from = node_of(start);
    points_.assign(1, nodes_[from]);
    int previous = start;
    while (next != start && is_passage(vertices_[next])) {
      const Vertex& here = vertices_[next];
      marks_[next] = kPassed;
      points_.push_back(point_of(here));
      // Of the two links, the one that is not the way back.
      previous = std::exchange(next, here.links[0] + here.links[1] - previous);
    }
    const int to = next == start ? from : node_of(next);
    const bool closed = to == from;
    if (!closed) points_.push_back(nodes_[to]);
    // A loop this small lies within its junction.
    if (closed && points_.size() < 3) return;
    contours_.push_back({.points = points_, .closed = closed, .from = from, .to = to});
  }

  std::span<const Vertex> vertices_;
  std::vector<int> marks_;
  std::vector<Point> nodes_;
  std::vector<int> members_;
  std::vector<Point> points_;
  std::vector<Contour> contours_;
};

}  // namespace

std::vector<Contour> trace(std::span<const Vertex> vertices) { return Tracer(vertices).run(); }

}  // namespace aco_edges
