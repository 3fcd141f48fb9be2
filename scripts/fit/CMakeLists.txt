foreach(program sample_cues sample_tours)
  add_executable(${program} ${program}.cpp)
  target_link_libraries(${program} PRIVATE aco_edges aco_edges_vector_code)
endforeach()
