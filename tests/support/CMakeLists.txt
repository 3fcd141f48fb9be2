add_library(aco_edges_test_scenes STATIC drawings.cpp gpu_forms.cpp same_bits.cpp scenes.cpp strokes.cpp)
target_include_directories(aco_edges_test_scenes PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(aco_edges_test_scenes PUBLIC aco_edges GTest::gtest)
set_source_files_properties(gpu_forms.cpp PROPERTIES COMPILE_OPTIONS -O0)  # All stages, once more.

if(NOT ACO_EDGES_CLI)
  return()
endif()

find_package(GIF REQUIRED)
find_package(JPEG REQUIRED)
find_package(TIFF REQUIRED)
find_package(ZLIB REQUIRED)
find_library(WEBP_LIBRARY webp REQUIRED)

add_library(aco_edges_test_support STATIC animation_encoders.cpp encoders.cpp pictures.cpp tiff_encoder.cpp)
target_include_directories(aco_edges_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(aco_edges_test_support PUBLIC GIF::GIF JPEG::JPEG TIFF::TIFF ZLIB::ZLIB ${WEBP_LIBRARY})
