add_library(aco_edges_detector OBJECT
  advice.cpp
  detector.cpp
  devices.cpp
  engine.cpp
  finishing.cpp
  heuristics.cpp
  jobs.cpp
  parameter_table.cpp
  parameters.cpp
  parts.cpp
  presets.cpp
  resolve.cpp
  resolve_published.cpp
  softness.cpp
  structure.cpp
  tiled.cpp
  trial.cpp
  value_text.cpp)
target_compile_definitions(aco_edges_detector PRIVATE ACO_EDGES_VERSION="${PROJECT_VERSION}")
