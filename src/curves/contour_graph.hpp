// Contours as a graph. An end is numbered 2 x its contour, plus 1 at the last point.
#pragma once

#include "curves/rays.hpp"

namespace aco_edges {

// A contour as seen from one of its nodes.
struct Arm {
  int end;
  double width;
  int skip;       // The points that the other arms pull at.
  Ray ray;        // Towards the node.
  bool is_clear;  // Otherwise it is too short for that, and the ray is its chord.
};

class ContourGraph {
 public:
  // It keeps a view of the contours. Closed ones have no ends in it.
  ContourGraph(std::span<const Contour> contours, double scale);

  [[nodiscard]] int nodes() const { return static_cast<int>(starts_.size()) - 1; }
  [[nodiscard]] int degree(int node) const { return starts_[node + 1] - starts_[node]; }
  [[nodiscard]] std::span<const int> ends(int node) const {
    return std::span(ends_).subspan(starts_[node], degree(node));
  }
  [[nodiscard]] int node_of(int end) const {
    return end % 2 == 0 ? contours_[end / 2].from : contours_[end / 2].to;
  }
  [[nodiscard]] Route route(int end) const;
  [[nodiscard]] Arm arm(int end) const;
  [[nodiscard]] std::vector<Arm> arms(int node) const;

 private:
  [[nodiscard]] int last_of(int end) const { return static_cast<int>(contours_[end / 2].points.size()) - 1; }
  [[nodiscard]] double width_at(int end) const;
  [[nodiscard]] int pulled_points(int end) const;

  std::span<const Contour> contours_;
  double scale_;
  std::vector<int> starts_;  // Of each node in ends_.
  std::vector<int> ends_;
  mutable std::vector<double> widths_;  // Of each end; 0 until it is asked for.
};

// How badly one arm goes on as the other: 0 for a straight line of one width, and over 1 if it plainly does
// not.
double misfit(const Arm& a, const Arm& b);

// Puts `points` in the place of that end's first `count`. They come in the order towards the end.
void replace_end(std::span<Contour> contours, int end, int count, std::span<const Contour::Point> points);

inline constexpr int kNoEnd = -1;

// Chains the contours at each end that has a partner. A chain that returns to its start is closed. A contour
// without points is dropped.
std::vector<Contour> joined(std::span<const Contour> contours, std::span<const int> partners);

void reverse(Contour& contour);

// A loop at a junction becomes an open contour with both its ends there.
void open_loops(std::span<Contour> contours);

// Closes each contour that ends where it began, and makes the closed ones run clockwise.
void close_loops(std::vector<Contour>& contours);

// From 0 without gaps, in the order of the contours.
void number_nodes(std::span<Contour> contours);

}  // namespace aco_edges
