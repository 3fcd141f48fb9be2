aco_edges_test(tiles SOURCES tiles_test.cpp LIBRARIES aco_edges_test_scenes)
