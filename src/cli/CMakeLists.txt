find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(toml11 REQUIRED)

add_library(aco_edges_cli STATIC
  arguments.cpp
  colony_film.cpp
  compare.cpp
  console.cpp
  detect/batch.cpp
  detect/batch_work.cpp
  detect/command.cpp
  detect/frame_writer.cpp
  detect/heuristic_maps.cpp
  detect/image_sweep.cpp
  detect/long_run.cpp
  detect/map_file.cpp
  detect/map_picture.cpp
  detect/one_image.cpp
  detect/output_names.cpp
  detect/plan.cpp
  detect/region_pictures.cpp
  detect/sheet.cpp
  detect/stream.cpp
  detect/task_reader.cpp
  detect/task_report.cpp
  detect/tiled.cpp
  detect/unit_flags.cpp
  detect/workers.cpp
  detector_flags.cpp
  devices.cpp
  diff_picture.cpp
  eval/baselines.cpp
  eval/command.cpp
  eval/gradient_baselines.cpp
  eval/html.cpp
  eval/method.cpp
  eval/output.cpp
  eval/paired_files.cpp
  eval/report.cpp
  eval/report_images.cpp
  eval/report_plot.cpp
  eval/ridge_filter.cpp
  eval/run.cpp
  eval/score_files.cpp
  eval/set.cpp
  eval/watershed.cpp
  label_images.cpp
  lettering.cpp
  options.cpp
  parameter_file.cpp
  presets.cpp
  reference.cpp
  score_flags.cpp
  scorer.cpp
  sweep.cpp
  table.cpp
  text.cpp
  timelapse.cpp
  tune/command.cpp
  tune/search.cpp
  tune/sweep.cpp
)
set_target_properties(aco_edges_cli PROPERTIES UNITY_BUILD ${ACO_EDGES_UNITY} UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(aco_edges_cli
  PUBLIC aco_edges::aco_edges aco_edges_io nlohmann_json::nlohmann_json
  PRIVATE aco_edges_opencv CLI11::CLI11 fmt::fmt toml11::toml11 Threads::Threads)

add_executable(aco-edges main.cpp)
target_link_libraries(aco-edges PRIVATE aco_edges_cli)
set_target_properties(aco-edges PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(TARGET aco_edges_video)
  add_dependencies(aco-edges aco_edges_video)
endif()
install(TARGETS aco-edges)
