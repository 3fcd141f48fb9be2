# Keeps the dependencies between folders running one way. No include path holds src itself: each folder's
# headers are reached through a link of their own, which only the folders that use it are given.

# Builds of one checkout that name the same folder here have the same include paths, and so share ccache's work.
# Windows lets only some users make links. Without them every folder reaches all headers.
if(NOT CMAKE_HOST_WIN32)
  set(links ${PROJECT_BINARY_DIR}/reach)
endif()
set(ACO_EDGES_LINKS "${links}" CACHE PATH "Where the links to the headers go; empty for none")
mark_as_advanced(ACO_EDGES_LINKS)

# A link that is right is left alone, since another build may be reading through it.
function(aco_edges_link target link)
  if(IS_SYMLINK ${link})
    file(READ_SYMLINK ${link} present)
  endif()
  if(NOT "${present}" STREQUAL "${target}")
    file(CREATE_LINK ${target} ${link} SYMBOLIC)
  endif()
endfunction()

# aco_edges_show(NAME DIRECTORY [HEADER...]): sets NAME_HEADERS to a path that holds NAME/, with all of the
# directory's headers or with those named.
macro(aco_edges_show name directory)
  set(${name}_HEADERS ${ACO_EDGES_LINKS}/${name}/src)
  if(NOT ACO_EDGES_LINKS)
    get_filename_component(${name}_HEADERS ${directory} DIRECTORY)
  elseif("${ARGN}" STREQUAL "")
    file(MAKE_DIRECTORY ${${name}_HEADERS})
    aco_edges_link(${directory} ${${name}_HEADERS}/${name})
  else()
    set(${name}_HEADERS ${ACO_EDGES_LINKS}/${name}-shown/src)
    file(MAKE_DIRECTORY ${${name}_HEADERS}/${name})
    foreach(header IN ITEMS ${ARGN})
      aco_edges_link(${directory}/${header} ${${name}_HEADERS}/${name}/${header})
    endforeach()
  endif()
endmacro()

macro(aco_edges_reach name)
  cmake_parse_arguments(FOLDER "" "AT" "USES;SHOWS;SOURCES" ${ARGN})
  if(NOT FOLDER_AT)
    set(FOLDER_AT ${CMAKE_CURRENT_SOURCE_DIR}/${name})
  endif()
  aco_edges_show(${name} ${FOLDER_AT})
  foreach(used IN LISTS FOLDER_USES)
    list(APPEND ${name}_HEADERS ${${used}_HEADERS})
  endforeach()
  list(REMOVE_DUPLICATES ${name}_HEADERS)
endmacro()

# aco_edges_folder(NAME [AT DIRECTORY] USES ... [SHOWS HEADER...]): a folder with its own CMakeLists.txt. With
# SHOWS, its users reach only those headers and core's, and nothing else that it uses.
macro(aco_edges_folder name)
  aco_edges_reach(${name} ${ARGN})
  set_directory_properties(PROPERTIES INCLUDE_DIRECTORIES "${${name}_HEADERS}")
  add_subdirectory(${FOLDER_AT} ${CMAKE_CURRENT_BINARY_DIR}/${name})
  set_directory_properties(PROPERTIES INCLUDE_DIRECTORIES "")
  if(FOLDER_SHOWS)
    aco_edges_show(${name} ${FOLDER_AT} ${FOLDER_SHOWS})
    list(APPEND ${name}_HEADERS ${core_HEADERS})
  endif()
endmacro()

# aco_edges_stage(NAME USES ... [SOURCES ...]): a folder of templates, which the back ends instantiate. Its
# target compiles the headers alone, where an include from outside its reach fails.
macro(aco_edges_stage name)
  aco_edges_reach(${name} ${ARGN})
  file(GLOB includes CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${FOLDER_AT}/*.hpp)
  list(TRANSFORM includes REPLACE "(.+)" "#include \"\\1\"\n")
  list(JOIN includes "" includes)
  file(GENERATE OUTPUT ${name}_headers.cpp CONTENT "${includes}")
  list(TRANSFORM FOLDER_SOURCES PREPEND ${FOLDER_AT}/)
  add_library(aco_edges_${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}_headers.cpp ${FOLDER_SOURCES})
  target_include_directories(aco_edges_${name} PRIVATE ${${name}_HEADERS})
  target_link_libraries(aco_edges_${name} PRIVATE aco_edges_vector_code)
  set_property(GLOBAL APPEND PROPERTY ACO_EDGES_STAGE_OBJECTS $<TARGET_OBJECTS:aco_edges_${name}>)
endmacro()
