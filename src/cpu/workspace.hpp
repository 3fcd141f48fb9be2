// The memory and the seeded generators that the CPU keeps from image to image.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>

#include "cpu/executor.hpp"

namespace aco_edges::cpu {

class Workspace {
 public:
  // Calls stages(executor) twice: to measure its memory, then to do the work.
  template <class Stages>
  void run(ThreadPool& pool, Simd simd, const Observer* observer, const Stages& stages) {
    CpuExecutor dry_run(nullptr, pool, simd, seeded_, observer);
    stages(dry_run);
    CpuExecutor executor(reserve(dry_run.peak_bytes()), pool, simd, seeded_, observer);
    stages(executor);
  }

 private:
  static constexpr std::size_t kHugePage = std::size_t{2} << 20;

  struct Free {
    void operator()(void* memory) const { operator delete(memory, std::align_val_t(kHugePage)); }
  };

  void* reserve(std::uint64_t bytes);

  std::unique_ptr<void, Free> memory_;
  std::size_t capacity_ = 0;
  SeededGenerators seeded_;
};

}  // namespace aco_edges::cpu
