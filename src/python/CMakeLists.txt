find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

# The stable ABI only takes effect where the wheel asks for it, as scripts/wheel.sh does.
nanobind_add_module(_core STABLE_ABI NB_SUPPRESS_WARNINGS arrays.cpp device_map.cpp module.cpp scores.cpp shapes.cpp
  shared_detector.cpp tiles.cpp)
get_target_property(nanobind_library _core LINK_LIBRARIES)
list(FILTER nanobind_library INCLUDE REGEX ^nanobind)
target_compile_options(${nanobind_library} PRIVATE -w)
set_target_properties(${nanobind_library} PROPERTIES UNITY_BUILD OFF)
target_link_libraries(_core PRIVATE aco_edges)
# Another package may bring another CUDA runtime into the process.
target_link_options(_core PRIVATE LINKER:--exclude-libs,ALL)
install(TARGETS _core LIBRARY DESTINATION aco_edges COMPONENT python EXCLUDE_FROM_ALL)
