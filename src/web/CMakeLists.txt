# The page: static files in site/ of the build folder.
# Only their headers are used, and their CMake packages would refuse a 32-bit target.
find_path(FMT_HEADERS fmt/format.h REQUIRED)
find_path(JSON_HEADERS nlohmann/json.hpp REQUIRED)
find_path(TOML_HEADERS toml.hpp REQUIRED)

# The command's own pictures and files. The linker drops their functions that need a disk or OpenCV.
add_library(aco_edges_web_shared OBJECT
  ../cli/colony_film.cpp
  ../cli/detect/map_picture.cpp
  ../cli/detect/region_pictures.cpp
  ../cli/diff_picture.cpp
  ../cli/parameter_file.cpp
  ../cli/reference.cpp
  ../cli/text.cpp
  ../io/display.cpp
  ../io/ink.cpp
  ../io/vector_text.cpp
  ../io/write_contours.cpp
  ../io/write_regions.cpp)
target_include_directories(aco_edges_web_shared SYSTEM PUBLIC ${FMT_HEADERS} ${JSON_HEADERS} ${TOML_HEADERS})
target_compile_definitions(aco_edges_web_shared PUBLIC FMT_HEADER_ONLY)
target_compile_options(aco_edges_web_shared PUBLIC -Os)

set(site ${PROJECT_BINARY_DIR}/site)
add_executable(core exports.cpp parameter_rows.cpp session.cpp weights.cpp)
target_link_libraries(core PRIVATE aco_edges_web_shared aco_edges)
target_link_options(core PRIVATE --no-entry -sMODULARIZE -sEXPORT_NAME=loadCore -sENVIRONMENT=worker -sFILESYSTEM=0
  -sEXPORTED_FUNCTIONS=_room_for_request,_answer_request -sEXPORTED_RUNTIME_METHODS=HEAPU8)
# The worker unpacks it, since a plain file server would send three times as much.
add_custom_command(TARGET core POST_BUILD VERBATIM
  COMMAND gzip --best --force --no-name --suffix .gzip ${site}/core.wasm)
set_target_properties(core PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${site})

file(GLOB files CONFIGURE_DEPENDS *.css *.html *.js *.svg ../network/*.weights)
file(GLOB samples ${PROJECT_SOURCE_DIR}/data/*)
file(COPY ${samples} DESTINATION ${site}/data)
add_custom_target(site ALL COMMAND ${CMAKE_COMMAND} -E copy_if_different ${files} ${site} VERBATIM)
