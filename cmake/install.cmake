# The installed library is shared and holds the CUDA runtime, so that its users link nothing else.
get_target_property(objects aco_edges SOURCES)
get_target_property(libraries aco_edges LINK_LIBRARIES)
add_library(aco_edges_shared SHARED ${objects})
target_link_libraries(aco_edges_shared PRIVATE ${libraries})
target_compile_features(aco_edges_shared INTERFACE cxx_std_20)
target_link_options(aco_edges_shared PRIVATE LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map)
set_target_properties(aco_edges_shared PROPERTIES
  EXPORT_NAME aco_edges
  OUTPUT_NAME aco_edges
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}  # A minor release may add a field to a struct.
  LINKER_LANGUAGE CXX
  LINK_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/exports.map)

include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/aco_edges)
write_basic_package_version_file(aco_edgesConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(TARGETS aco_edges_shared EXPORT aco_edges INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT aco_edges NAMESPACE aco_edges:: FILE aco_edgesConfig.cmake DESTINATION ${package_dir})
install(FILES ${PROJECT_BINARY_DIR}/aco_edgesConfigVersion.cmake DESTINATION ${package_dir})
install(DIRECTORY src/aco_edges TYPE INCLUDE)

set(doc_dir ${CMAKE_INSTALL_DATAROOTDIR}/doc/aco-edges)
install(FILES LICENSE DESTINATION ${doc_dir} RENAME copyright)
install(DIRECTORY docs DESTINATION ${doc_dir} PATTERN __pycache__ EXCLUDE)
if(ACO_EDGES_CLI)
  install(FILES scripts/completion.bash
    DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/bash-completion/completions RENAME aco-edges)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME aco-edges)
set(CPACK_PACKAGE_CONTACT "The aco-edges project")
set(CPACK_PACKAGE_DESCRIPTION "The aco-edges command, and the C++ library with its headers and CMake package.
It uses an NVIDIA GPU where there is a driver, and the CPU otherwise, with the same result.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS bash-completion)
include(CPack)
