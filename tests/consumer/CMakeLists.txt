aco_edges_test(library SOURCES api_test.cpp opencv_test.cpp LIBRARIES aco_edges_shared aco_edges_opencv)

foreach(way IN ITEMS installed fetched)
  add_test(NAME consumer.${way}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/consumer_test.sh ${way} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}
      --no-warn-unused-cli -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} -DCMAKE_BUILD_TYPE=$<CONFIG>
      -DACO_EDGES_CUDA=${ACO_EDGES_CUDA} -DACO_EDGES_WERROR=${ACO_EDGES_WERROR}
      -DACO_EDGES_LINKS=${ACO_EDGES_LINKS})
  set_tests_properties(consumer.${way} PROPERTIES LABELS consumer)
endforeach()

if(ACO_EDGES_HAS_CUDA)
  add_test(NAME consumer.toolkit
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/toolkit_test.sh ${PROJECT_SOURCE_DIR} ${CUDAToolkit_NVCC_EXECUTABLE})
  set_tests_properties(consumer.toolkit PROPERTIES LABELS consumer)
endif()

add_test(NAME completion
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/completion_test.sh ${PROJECT_SOURCE_DIR}/scripts/completion.bash
    $<TARGET_FILE:aco-edges>)
