aco_edges_test(method
  SOURCES detail_test.cpp known_answers_test.cpp lines_bits_test.cpp lines_test.cpp reach_test.cpp shapes_test.cpp
  LIBRARIES aco_edges_test_scenes)
