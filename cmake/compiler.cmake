# Language level, warnings, and the floating-point rules that keep every back end bit-identical.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()
# A project that embeds this one and names no build type still gets a fast detector.
add_compile_options("$<$<CONFIG:>:-O3;-DNDEBUG>")

# A fused multiply-add rounds once where a multiply and an add round twice.
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wshadow;-fno-fast-math;-ffp-contract=off>")
# GCC cannot align Windows's stack for the AVX registers that it spills there.
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  add_compile_options(-Wa,-muse-unaligned-vector-move)
endif()
if(EMSCRIPTEN)
  # Clang would warn of each loop that has no vector form here, and of each & that spares a rule a branch.
  add_compile_options(-msimd128 -fwasm-exceptions -Wno-pass-failed -Wno-bitwise-instead-of-logical)
  add_link_options(-fwasm-exceptions -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=1MB)
  # Above -O1 the link runs Binaryen, and conda-forge's is older than its Emscripten needs.
  add_link_options(-O1 LINKER:--compress-relocations,--strip-all)
endif()
if(ACO_EDGES_WERROR)
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Werror>)
endif()

# Whatever runs the rules on a CPU needs these flags to get vector code; none of them changes a result.
add_library(aco_edges_vector_code INTERFACE)
target_compile_options(aco_edges_vector_code INTERFACE
  "$<$<COMPILE_LANGUAGE:CXX>:-fno-math-errno;-fno-trapping-math;$<$<CONFIG:Release,RelWithDebInfo>:-O3>>")
