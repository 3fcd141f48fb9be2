aco_edges_test(curves SOURCES beziers_test.cpp refining_test.cpp strokes_test.cpp LIBRARIES aco_edges_test_scenes)
