add_library(aco_edges_cpu OBJECT backend.cpp objects_method.cpp published_method.cpp simd.cpp workspace.cpp xorwow.cpp)
target_link_libraries(aco_edges_cpu PRIVATE aco_edges_vector_code)
# Its files are slow to compile: apart, they run side by side, and ccache can serve another build with them.
set_target_properties(aco_edges_cpu PROPERTIES UNITY_BUILD OFF)
