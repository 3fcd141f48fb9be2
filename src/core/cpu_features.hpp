// What this processor can do, for the loops that are compiled more than once.
#pragma once

#ifdef __x86_64__
#include <cpuid.h>
#elif defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>
#endif

namespace aco_edges {

struct CpuFeatures {
  bool avx2 = false;    // With BMI2.
  bool avx512 = false;  // Its BW, DQ and VL parts.
  bool vnni = false;    // For AVX-512.
  bool fast_gathers = false;
  bool dot_product = false;  // NEON's, of bytes.
};

inline const CpuFeatures& cpu_features() {
  static const CpuFeatures kFeatures = [] {
    CpuFeatures has;
#ifdef __x86_64__
    has.avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
    has.avx512 = has.avx2 && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
                 __builtin_cpu_supports("avx512vl");
    has.vnni = has.avx512 && __builtin_cpu_supports("avx512vnni");
    // Gathers are slow on AMD's processors, and on Intel's that have the microcode against Gather Data
    // Sampling. Intel's later ones, from Sapphire Rapids on, are those with AMX.
    constexpr unsigned kAmxTile = 1U << 24;
    unsigned unused = 0;
    unsigned leaf = 0;
    has.fast_gathers =
        __get_cpuid_count(7, 0, &unused, &unused, &unused, &leaf) != 0 && (leaf & kAmxTile) != 0;
#elif defined(__aarch64__) && defined(__linux__)
    has.dot_product = (getauxval(AT_HWCAP) & HWCAP_ASIMDDP) != 0;
#endif
    return has;
  }();
  return kFeatures;
}

}  // namespace aco_edges
