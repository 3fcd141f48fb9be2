// The assembler copies the files in. As arrays in C++, they would take the compiler many seconds.
#include "network/weights_file.hpp"

// clang-format off
#define ACO_EMBED(name)                                                    \
  asm(".pushsection .rodata\n"                                             \
      ".globl aco_edges_" #name "_begin, aco_edges_" #name "_end\n"        \
      ".hidden aco_edges_" #name "_begin, aco_edges_" #name "_end\n"       \
      "aco_edges_" #name "_begin:\n"                                       \
      ".incbin \"" ACO_EDGES_WEIGHTS_FOLDER "/" #name ".weights\"\n"       \
      "aco_edges_" #name "_end:\n"                                         \
      ".popsection\n");                                                    \
  extern "C" [[gnu::visibility("hidden")]] const std::uint8_t aco_edges_##name##_begin[], aco_edges_##name##_end[]
// clang-format on

ACO_EMBED(deep);
ACO_EMBED(objects);

namespace aco_edges::network {

std::shared_ptr<const Network> built_in_network() {
  static const auto kNetwork = parse_weights({aco_edges_deep_begin, aco_edges_deep_end});
  return kNetwork;
}

std::shared_ptr<const Network> built_in_object_network() {
  static const auto kNetwork = parse_weights({aco_edges_objects_begin, aco_edges_objects_end});
  return kNetwork;
}

}  // namespace aco_edges::network
