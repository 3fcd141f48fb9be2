aco_edges_show(aco_edges ${CMAKE_CURRENT_SOURCE_DIR}/aco_edges)

# The arrows of docs/architecture.md. A folder's code can include its own headers and those that it USES.
aco_edges_stage(core USES aco_edges SOURCES thread_pool.cpp)
aco_edges_stage(input USES core)
aco_edges_stage(network USES core
  SOURCES built_in.cpp cpu_pass.cpp network.cpp packing.cpp plan.cpp products.cpp weights_file.cpp)
file(GLOB weights CONFIGURE_DEPENDS network/*.weights)
add_custom_command(OUTPUT weights.cpp DEPENDS ${weights} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake VERBATIM
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/network -DOUTPUT=weights.cpp
    -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
target_sources(aco_edges_network PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/weights.cpp)
# Alone in its object file, so that the page can bring its own definition.
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/weights.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
aco_edges_stage(heuristic USES input network)
aco_edges_stage(colony USES heuristic)
aco_edges_stage(contours USES colony)
aco_edges_stage(curves USES contours
  SOURCES beziers.cpp contour_graph.cpp corners.cpp dots.cpp geometry.cpp junctions.cpp line_ends.cpp pen_order.cpp rays.cpp
    refining.cpp simplifying.cpp strokes.cpp tracing.cpp)
aco_edges_stage(regions USES curves
  SOURCES border_placement.cpp borders.cpp labelling.cpp means.cpp measures.cpp merging.cpp pixel_size.cpp
    shared_borders.cpp)
aco_edges_stage(objects USES regions SOURCES choice.cpp rims.cpp)
aco_edges_stage(tiles USES regions SOURCES contour_seams.cpp region_seams.cpp sample.cpp)
aco_edges_stage(published USES contours)
aco_edges_stage(method USES objects published)
aco_edges_folder(cpu USES method)
aco_edges_folder(cuda AT ${PROJECT_SOURCE_DIR}/cuda USES method)
aco_edges_folder(detector USES cpu cuda tiles SHOWS advice.hpp devices.hpp parameter_table.hpp parts.hpp)
aco_edges_folder(eval USES core)

get_property(stages GLOBAL PROPERTY ACO_EDGES_STAGE_OBJECTS)
add_library(aco_edges STATIC
  ${stages}
  $<TARGET_OBJECTS:aco_edges_cpu>
  $<TARGET_OBJECTS:aco_edges_cuda>
  $<TARGET_OBJECTS:aco_edges_detector>
  $<TARGET_OBJECTS:aco_edges_eval>)
add_library(aco_edges::aco_edges ALIAS aco_edges)
set_target_properties(aco_edges PROPERTIES LINKER_LANGUAGE CXX)
target_compile_features(aco_edges PUBLIC cxx_std_20)
target_link_libraries(aco_edges PRIVATE Threads::Threads $<$<BOOL:${ACO_EDGES_HAS_CUDA}>:CUDA::cudart_static>)
target_include_directories(aco_edges INTERFACE ${aco_edges_HEADERS})

if(ACO_EDGES_PYTHON)
  aco_edges_folder(python USES detector eval tiles)
endif()
if(ACO_EDGES_CLI)
  aco_edges_folder(io USES core)
  aco_edges_folder(cli USES detector eval io)
endif()
