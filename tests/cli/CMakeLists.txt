find_package(nlohmann_json REQUIRED)

aco_edges_test(cli
  SOURCES batch_test.cpp config_test.cpp contours_test.cpp detect_test.cpp guard_test.cpp
    large_inputs_test.cpp pages_test.cpp regions_test.cpp workers_test.cpp
  LIBRARIES aco_edges_cli aco_edges_test_support nlohmann_json::nlohmann_json)
target_compile_definitions(cli_tests PRIVATE ACO_EDGES_PROGRAM="$<TARGET_FILE:aco-edges>")
add_dependencies(cli_tests aco-edges)

add_subdirectory(eval)
