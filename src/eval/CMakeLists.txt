add_library(aco_edges_eval OBJECT
  benchmark.cpp
  comparison.cpp
  curve.cpp
  distances.cpp
  edge_map.cpp
  found_pixels.cpp
  most_pairs.cpp
  nearest_pairs.cpp
  pixel_grid.cpp
  region_counts.cpp
  scores.cpp
  suppression.cpp
  thinning.cpp
  truth.cpp)
