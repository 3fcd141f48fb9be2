#include "cpu/workspace.hpp"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace aco_edges::cpu {

void* Workspace::reserve(std::uint64_t bytes) {
  if (memory_ && bytes <= capacity_) return memory_.get();
  if (bytes > PTRDIFF_MAX - kHugePage) throw std::bad_alloc();
  capacity_ = (bytes / kHugePage + 1) * kHugePage;
  memory_.reset();
  memory_.reset(operator new(capacity_, std::align_val_t(kHugePage)));
#ifdef MADV_HUGEPAGE
  // Ants cross a small page with every row. This is only advice, so a refusal does not matter.
  madvise(memory_.get(), capacity_, MADV_HUGEPAGE);
#endif
  return memory_.get();
}

}  // namespace aco_edges::cpu
