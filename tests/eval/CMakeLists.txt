aco_edges_test(eval SOURCES curve_test.cpp pairing_test.cpp region_scores_test.cpp scores_test.cpp
                            suppression_test.cpp thinning_test.cpp truth_test.cpp
                    LIBRARIES aco_edges_eval)
