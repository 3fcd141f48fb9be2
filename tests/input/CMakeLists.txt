aco_edges_test(input SOURCES pixels_test.cpp LIBRARIES aco_edges_test_scenes)
