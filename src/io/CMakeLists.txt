find_package(EXPAT REQUIRED)
find_package(fmt REQUIRED)
find_package(GIF REQUIRED)
find_package(JPEG REQUIRED)
find_package(PNG REQUIRED)
find_package(TIFF REQUIRED)
find_package(ZLIB REQUIRED)
find_library(MATIO_LIBRARY matio REQUIRED)
find_library(WEBP_DEMUX_LIBRARY webpdemux REQUIRED)

# Debian ships OpenCV's CMake files only with all of its modules, and three are needed.
find_path(OPENCV_INCLUDE_DIR opencv2/imgcodecs.hpp PATH_SUFFIXES opencv4 REQUIRED)
foreach(module IN ITEMS imgcodecs imgproc core)
  find_library(OPENCV_${module}_LIBRARY opencv_${module} REQUIRED)
endforeach()
add_library(aco_edges_opencv INTERFACE)
target_include_directories(aco_edges_opencv SYSTEM INTERFACE ${OPENCV_INCLUDE_DIR})
target_link_libraries(aco_edges_opencv INTERFACE
  ${OPENCV_imgcodecs_LIBRARY} ${OPENCV_imgproc_LIBRARY} ${OPENCV_core_LIBRARY})

add_library(aco_edges_io STATIC
  bands.cpp
  display.cpp
  file_guard.cpp
  folder.cpp
  formats/animation.cpp
  formats/bmp.cpp
  formats/exif.cpp
  formats/gif.cpp
  formats/gif_writer.cpp
  formats/jpeg.cpp
  formats/ome.cpp
  formats/opencv_codecs.cpp
  formats/png.cpp
  formats/png_chunks.cpp
  formats/pnm.cpp
  formats/recognise.cpp
  formats/samples.cpp
  formats/sequence.cpp
  formats/tiff.cpp
  formats/tiff_description.cpp
  formats/tiff_file.cpp
  formats/tiff_page.cpp
  formats/tiff_samples.cpp
  formats/tiff_tags.cpp
  formats/tiff_writer.cpp
  formats/tiled_tiff_writer.cpp
  formats/webp.cpp
  ink.cpp
  mapped_file.cpp
  matlab_check.cpp
  matlab_file.cpp
  matlab_matrix.cpp
  piped_frames.cpp
  read_file.cpp
  read_image.cpp
  signals.cpp
  vector_text.cpp
  video/containers.cpp
  video/loading.cpp
  video/movie.cpp
  video/video_frames.cpp
  windows.cpp
  world.cpp
  write_contours.cpp
  write_file.cpp
  write_image.cpp
  write_regions.cpp
)
set_target_properties(aco_edges_io PROPERTIES UNITY_BUILD ${ACO_EDGES_UNITY} UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(aco_edges_io PRIVATE
  aco_edges_opencv EXPAT::EXPAT fmt::fmt GIF::GIF JPEG::JPEG PNG::PNG TIFF::TIFF ZLIB::ZLIB ${MATIO_LIBRARY}
  ${WEBP_DEMUX_LIBRARY} Threads::Threads ${CMAKE_DL_LIBS} aco_edges::aco_edges)
set(video_folder ${CMAKE_INSTALL_LIBDIR}/aco-edges)
file(RELATIVE_PATH from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/aco-edges)
target_compile_definitions(aco_edges_io PRIVATE
  ZLIB_CONST= ACO_EDGES_VIDEO_MODULE="aco-edges-video.so" ACO_EDGES_VIDEO_FOLDER="${from_program}")

find_library(OPENCV_videoio_LIBRARY opencv_videoio)
if(OPENCV_videoio_LIBRARY AND EXISTS ${OPENCV_INCLUDE_DIR}/opencv2/videoio.hpp)
  add_library(aco_edges_video MODULE video/module.cpp)
  target_link_libraries(aco_edges_video PRIVATE ${OPENCV_videoio_LIBRARY} aco_edges_opencv)
  set_target_properties(aco_edges_video PROPERTIES
    PREFIX "" OUTPUT_NAME aco-edges-video LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  install(TARGETS aco_edges_video DESTINATION ${video_folder})
else()
  message(STATUS "aco-edges: building without video files, which need OpenCV's videoio")
endif()
