// What lets one rule compile for the host and for the device.
#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>

#ifdef __CUDACC__
#define ACO_RULE __host__ __device__ __forceinline__
#define ACO_OUT_OF_LINE __host__ __device__ __noinline__
#define ACO_INLINE
#else
// Inlining is what lets a back end compile a rule again for each vector instruction set.
#define ACO_RULE inline __attribute__((always_inline))
#define ACO_OUT_OF_LINE __attribute__((noinline))
#define ACO_INLINE __attribute__((always_inline))  // The same for a lambda inside a rule.
#endif

// ACO_UNROLL: a short loop inside a rule. ACO_INDEPENDENT: a loop that may become vector code.
#if defined(__CUDA_ARCH__)
#define ACO_UNROLL _Pragma("unroll")
#define ACO_INDEPENDENT
#elif defined(__CUDACC__)
#define ACO_UNROLL
#define ACO_INDEPENDENT
#elif defined(__clang__)
#define ACO_UNROLL _Pragma("unroll")
#define ACO_INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#else
#define ACO_UNROLL _Pragma("GCC unroll 32")
#define ACO_INDEPENDENT _Pragma("GCC ivdep")
#endif

// A loop in which a GPU thread should use one pass's wait for memory to finish the pass before.
#ifdef __CUDA_ARCH__
#define ACO_OVERLAP _Pragma("unroll 4")
#else
#define ACO_OVERLAP
#endif

// Before a template that host code may hand a host function.
#ifdef __CUDACC__
#define ACO_EITHER_SIDE _Pragma("nv_exec_check_disable")
#else
#define ACO_EITHER_SIDE
#endif

namespace aco_edges {

using u8 = std::uint8_t;
using i16 = std::int16_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using i64 = std::int64_t;
using u64 = unsigned long long;  // The type that CUDA's 64-bit atomics take.

template <class To, class From>
ACO_RULE To bit_cast(From value) {
  static_assert(sizeof(To) == sizeof(From));
  To result;
  memcpy(&result, &value, sizeof result);
  return result;
}

// The place of the lowest set bit; `bits` is not 0.
ACO_RULE int lowest_bit(u64 bits) {
#ifdef __CUDA_ARCH__
  return __ffsll(static_cast<long long>(bits)) - 1;
#else
  return __builtin_ctzll(bits);
#endif
}

ACO_RULE int count_bits(u32 bits) {
#ifdef __CUDA_ARCH__
  return __popc(bits);
#else
  // Without the instruction, which the baseline lacks, the built-in function is a call.
  bits -= bits >> 1 & 0x55555555U;
  bits = (bits & 0x33333333U) + (bits >> 2 & 0x33333333U);
  return static_cast<int>(((bits + (bits >> 4)) & 0x0F0F0F0FU) * 0x01010101U >> 24);
#endif
}

// Integer sums and maxima do not depend on the order of their terms. Returns the sum before.
template <class Integer>
ACO_RULE Integer atomic_add(Integer& target, Integer amount) {
#ifdef __CUDA_ARCH__
  return atomicAdd(&target, amount);
#else
  return __atomic_fetch_add(&target, amount, __ATOMIC_RELAXED);
#endif
}

template <class Integer>
ACO_RULE Integer atomic_read(const Integer& source) {
#ifdef __CUDA_ARCH__
  return *static_cast<const volatile Integer*>(&source);
#else
  return __atomic_load_n(&source, __ATOMIC_RELAXED);
#endif
}

template <class Integer>
ACO_RULE void atomic_write(Integer& target, Integer value) {
#ifdef __CUDA_ARCH__
  *static_cast<volatile Integer*>(&target) = value;
#else
  __atomic_store_n(&target, value, __ATOMIC_RELAXED);
#endif
}

// Returns the value that was there before.
template <class Integer>
ACO_RULE Integer atomic_max(Integer& target, Integer value) {
#ifdef __CUDA_ARCH__
  return atomicMax(&target, value);
#else
  Integer seen = atomic_read(target);
  while (seen < value &&
         !__atomic_compare_exchange_n(&target, &seen, value, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
  }
  return seen;
#endif
}

ACO_RULE void atomic_or(u32& target, u32 bits) {
#ifdef __CUDA_ARCH__
  atomicOr(&target, bits);
#else
  __atomic_fetch_or(&target, bits, __ATOMIC_RELAXED);
#endif
}

ACO_RULE void atomic_and(u32& target, u32 bits) {
#ifdef __CUDA_ARCH__
  atomicAnd(&target, bits);
#else
  __atomic_fetch_and(&target, bits, __ATOMIC_RELAXED);
#endif
}

// Writes `value` only if the target still holds `expected`.
ACO_RULE bool atomic_replace(int& target, int expected, int value) {
#ifdef __CUDA_ARCH__
  return atomicCAS(&target, expected, value) == expected;
#else
  return __atomic_compare_exchange_n(&target, &expected, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
#endif
}

// A locked add is several times slower than a plain one, so a lone CPU thread does without.
template <class Integer>
ACO_RULE Integer add_deposit(Integer& target, Integer amount, bool single_threaded) {
#ifndef __CUDA_ARCH__
  if (single_threaded) return (target += amount) - amount;
#endif
  return atomic_add(target, amount);
}

// Likewise for a maximum, and without a branch.
template <class Integer>
ACO_RULE void raise_to(Integer& target, std::type_identity_t<Integer> value,
                       [[maybe_unused]] bool single_threaded) {
#ifndef __CUDA_ARCH__
  if (single_threaded) {
    target = value > target ? value : target;
    return;
  }
#endif
  atomic_max(target, value);
}

}  // namespace aco_edges
