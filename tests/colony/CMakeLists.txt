aco_edges_test(colony
  SOURCES ant_test.cpp naive_colony_test.cpp relay_test.cpp split_round_test.cpp
  LIBRARIES aco_edges_test_scenes)
