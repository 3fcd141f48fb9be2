set(library $<IF:$<BOOL:${ACO_EDGES_INSTALL}>,aco_edges_shared,aco_edges>)

add_executable(compatibility_program program.cpp)
target_link_libraries(compatibility_program PRIVATE ${library} aco_edges_opencv)
add_test(NAME compatibility.program COMMAND compatibility_program)

add_executable(second_program second_program.cpp)
target_link_libraries(second_program PRIVATE ${library})
add_test(NAME compatibility.second_program
  COMMAND second_program ${CMAKE_CURRENT_SOURCE_DIR}/files/second/small.weights)
