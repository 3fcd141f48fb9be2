find_package(nlohmann_json REQUIRED)

aco_edges_test(cli_eval
  SOURCES compare_test.cpp eval_test.cpp reference_test.cpp regions_test.cpp sheet_test.cpp timelapse_test.cpp
    tune_test.cpp
  LIBRARIES aco_edges_cli aco_edges_test_support nlohmann_json::nlohmann_json ${MATIO_LIBRARY})
target_compile_definitions(cli_eval_tests PRIVATE ACO_EDGES_PROGRAM="$<TARGET_FILE:aco-edges>")
add_dependencies(cli_eval_tests aco-edges)
