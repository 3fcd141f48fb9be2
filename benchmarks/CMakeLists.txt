find_package(benchmark REQUIRED)

add_executable(aco_edges_benchmark
  contour_benchmarks.cpp label_benchmarks.cpp main.cpp map_benchmarks.cpp opencv_benchmarks.cpp photos.cpp
  stage_benchmarks.cpp stroke_benchmarks.cpp)
target_include_directories(aco_edges_benchmark PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(aco_edges_benchmark PRIVATE aco_edges aco_edges_opencv benchmark::benchmark)

if(ACO_EDGES_HAS_CUDA)
  target_sources(aco_edges_benchmark PRIVATE gpu_benchmarks.cu plain_colony.cu)
  target_compile_definitions(aco_edges_benchmark PRIVATE ACO_EDGES_HAS_CUDA)
  find_path(NPP_INCLUDE_DIR nppi_filtering_functions.h HINTS ${CUDAToolkit_INCLUDE_DIRS})
  find_library(NPP_FILTER_LIBRARY nppif HINTS ${CUDAToolkit_LIBRARY_DIR})
  if(NPP_INCLUDE_DIR AND NPP_FILTER_LIBRARY)
    target_compile_definitions(aco_edges_benchmark PRIVATE ACO_EDGES_HAS_NPP)
    target_include_directories(aco_edges_benchmark SYSTEM PRIVATE ${NPP_INCLUDE_DIR})
    target_link_libraries(aco_edges_benchmark PRIVATE ${NPP_FILTER_LIBRARY})
  endif()
endif()
