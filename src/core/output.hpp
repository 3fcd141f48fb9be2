// The counts and the lists that go back to the caller.
#pragma once

#include "core/measures.hpp"
#include "core/views.hpp"

namespace aco_edges {

struct Tally {
  u32 edge_pixels;
  u32 any_finite;  // Set only for floating-point samples.
  u32 vertices;
  Measures measures;  // If the settings ask for them.
};

// A point of a contour, and the places in the list of those that it is joined to.
struct alignas(16) Vertex {
  static constexpr int kMostLinks = 4;
  static constexpr int kNone = -1;
  float x;
  float y;
  float strength;
  float width;            // As in Place.
  int links[kMostLinks];  // Those in use come first.
};

}  // namespace aco_edges
