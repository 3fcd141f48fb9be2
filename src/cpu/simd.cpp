#include "cpu/simd.hpp"

#include "core/cpu_features.hpp"

namespace aco_edges::cpu {

std::vector<Simd> supported_simd() {
  std::vector<Simd> supported{Simd::scalar, Simd::baseline};
  if (cpu_features().avx2) supported.push_back(Simd::avx2);
  if (cpu_features().avx512) supported.push_back(Simd::avx512);
  return supported;
}

bool has_fast_gathers() { return cpu_features().fast_gathers; }

std::string simd_name(Simd simd) {
  if (simd == Simd::scalar) return "scalar";
  if (simd == Simd::avx2) return "AVX2";
  if (simd == Simd::avx512) return "AVX-512";
#if defined(__x86_64__)
  return "SSE2";
#elif defined(__aarch64__)
  return cpu_features().dot_product ? "NEON with dot product" : "NEON";
#elif defined(__wasm_simd128__)
  return "WebAssembly SIMD";
#else
  return "generic";
#endif
}

}  // namespace aco_edges::cpu
