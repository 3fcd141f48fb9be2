# cmake -DFOLDER=DIR -DOUTPUT=FILE -P embed.cmake: defines built_in_weights() of network/weights_file.hpp from
# DIR/*.weights. A compiler reads a string much faster than a list of numbers.
file(WRITE ${OUTPUT} "#include <string_view>\n
namespace aco_edges::network {
std::string_view built_in_weights(std::string_view name) {
  using namespace std::string_view_literals;\n")
file(GLOB files ${FOLDER}/*.weights)
foreach(file IN LISTS files)
  cmake_path(GET file STEM name)
  file(READ ${file} digits HEX)
  string(REGEX REPLACE ".." "\\\\x\\0" bytes "${digits}")
  file(APPEND ${OUTPUT} "  if (name == \"${name}\") return \"${bytes}\"sv;\n")
endforeach()
file(APPEND ${OUTPUT} "  return {};\n}\n}\n")
