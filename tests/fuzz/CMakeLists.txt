# libFuzzer targets for the parsers that are our own; docs/files.md tells how to run them.
option(ACO_EDGES_FUZZ "Link the fuzzers and instrument the file readers (needs Clang)" OFF)

if(ACO_EDGES_FUZZ)
  # The command's library inherits these.
  target_compile_options(aco_edges_io PUBLIC -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
  target_link_options(aco_edges_io INTERFACE -fsanitize=address,undefined)
endif()

foreach(name IN ITEMS
    description
    exif
    headers
    matlab
    parameters
    pixels
)
  if(ACO_EDGES_FUZZ)
    add_executable(${name}_fuzzer ${name}_fuzzer.cpp)
    target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
  else()
    # Still compiled and linted, so that they keep up with the code.
    add_library(${name}_fuzzer OBJECT ${name}_fuzzer.cpp)
  endif()
  target_link_libraries(${name}_fuzzer PRIVATE aco_edges_io)
endforeach()
target_link_libraries(parameters_fuzzer PRIVATE aco_edges_cli)

add_executable(write_seeds write_seeds.cpp)
target_link_libraries(write_seeds PRIVATE aco_edges_eval aco_edges_test_support ${MATIO_LIBRARY})
