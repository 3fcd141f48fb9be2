if(ACO_EDGES_HAS_CUDA)
  add_library(aco_edges_cuda OBJECT
    backend.cu download.cu driver.cu launch.cu launcher.cu network.cu queue.cu upload.cu)
else()
  add_library(aco_edges_cuda OBJECT absent.cpp)
endif()
# Its files are slow to compile: apart, they run side by side, and ccache can serve another build with them.
set_target_properties(aco_edges_cuda PROPERTIES UNITY_BUILD OFF)
