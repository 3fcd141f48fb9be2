// What a point cannot know alone: corners, junctions, ends and the course through a faint stretch. This runs
// on the host, so both devices give the same contours. The constants were chosen on the drawings of
// scripts/curves_quality.py, with other seeds than it reports.
#pragma once

#include "core/thread_pool.hpp"
#include "curves/rays.hpp"
#include "curves/scene.hpp"

namespace aco_edges {

// All of the steps below, in their order. Afterwards closed contours run clockwise.
void refine(std::vector<Contour>& contours, const Scene& scene, ThreadPool& pool);

// Makes one junction of each crossing of lines, and puts it where their courses meet. No contour at a
// junction is closed.
void mend_junctions(std::vector<Contour>& contours, const Scene& scene);

// The greys of a line and of the ground beside it.
struct Shade {
  double ink = 0;
  double ground = 0;

  Shade(const Ray& ray, double width, const Scene& scene);
  // Positive if that grey is nearer to the ink.
  [[nodiscard]] double inkiness(double grey) const { return (grey - (ink + ground) / 2) * (ink - ground); }
};

// Of an open line: straightens its first point's end, and puts that point where the ink stops.
void place_line_end(std::vector<Contour::Point>& points, const Scene& scene);

// The points at which the contour turns by more than the angle of that cosine, and more than nearby.
std::vector<int> sharpest_turns(const Contour& contour, double most_cosine);

// The doubt of a step's placed corner. It outweighs that of its neighbours, so nothing smooths it away.
inline constexpr float kCertain = -9;

// Where two sides meet and the image has a tip, the corner is put where they cross. A ring then starts at a
// corner.
void place_corners(Contour& contour, const Scene& scene);

// Spots of ink that lie on no line, each as a stroke of two points. Their nodes are not numbered.
std::vector<Contour> find_dots(std::span<const Contour> lines, const Scene& scene);

}  // namespace aco_edges
