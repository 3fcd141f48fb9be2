aco_edges_test(core SOURCES rules_test.cpp LIBRARIES aco_edges)
