aco_edges_test(contours SOURCES contours_test.cpp placement_test.cpp widths_test.cpp LIBRARIES aco_edges_test_scenes)
