aco_edges_test(io
  SOURCES bad_files_test.cpp calibration_test.cpp files_test.cpp formats_test.cpp ome_test.cpp opencv_test.cpp pages_test.cpp tiff_test.cpp windows_test.cpp world_test.cpp bands_test.cpp
  LIBRARIES aco_edges aco_edges_io aco_edges_opencv aco_edges_test_support)
