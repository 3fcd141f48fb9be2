aco_edges_test(detector
  SOURCES advice_test.cpp detector_test.cpp device_choice_test.cpp stream_test.cpp
  LIBRARIES aco_edges_test_scenes)

if(ACO_EDGES_HAS_CUDA)
  add_library(old_driver MODULE old_driver.cpp)
  set_target_properties(old_driver PROPERTIES
    PREFIX "" OUTPUT_NAME libcuda SUFFIX .so.1 LIBRARY_OUTPUT_DIRECTORY old_driver)
  add_test(NAME detector.old_driver
    COMMAND detector_tests --gtest_also_run_disabled_tests --gtest_filter=*OldDriver*)
  set_tests_properties(detector.old_driver PROPERTIES LABELS detector
    ENVIRONMENT_MODIFICATION LD_LIBRARY_PATH=path_list_prepend:$<TARGET_FILE_DIR:old_driver>)
endif()
