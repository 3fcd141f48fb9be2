#include "io/mapped_file.hpp"

#include <sys/mman.h>
#include <sys/stat.h>

#include <cerrno>
#include <mutex>
#include <set>
#include <system_error>

namespace aco_edges::io {
namespace {

// The handler may lock this: the signal comes from reading a mapping, which no holder of the lock does.
std::mutex mappings_mutex;
std::set<MappedFile*> mappings;
struct sigaction previous_bus_action;

}  // namespace

MappedFile::MappedFile(Descriptor file, std::size_t size)
    : file_(std::move(file)),
      size_(size),
      start_(static_cast<std::uint8_t*>(::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file_.number(), 0))) {
  if (start_ == MAP_FAILED) throw std::system_error(errno, std::generic_category());
  static std::once_flag once;
  std::call_once(once, [] {
    struct sigaction action {};
    action.sa_sigaction = on_bus_error;
    action.sa_flags = SA_SIGINFO;
    ::sigaction(SIGBUS, &action, &previous_bus_action);
  });
  const std::lock_guard lock(mappings_mutex);
  mappings.insert(this);
}

MappedFile::~MappedFile() {
  const std::lock_guard lock(mappings_mutex);
  mappings.erase(this);
  ::munmap(start_, size_);
}

void MappedFile::release_pages() const { ::madvise(start_, size_, MADV_DONTNEED); }

bool MappedFile::is_intact() const {
  // A cut within a page raises no signal.
  struct stat status {};
  return !lost_ && ::fstat(file_.number(), &status) == 0 && static_cast<std::size_t>(status.st_size) >= size_;
}

void MappedFile::on_bus_error(int signal, siginfo_t* fault, void* /*context*/) {
  if (fault->si_code == BUS_ADRERR) {
    const std::lock_guard lock(mappings_mutex);
    for (MappedFile* file : mappings) {
      const std::size_t offset =
          reinterpret_cast<std::uintptr_t>(fault->si_addr) - reinterpret_cast<std::uintptr_t>(file->start_);
      if (offset >= file->size_) continue;
      file->lost_ = true;
      const std::size_t page = offset - offset % static_cast<std::size_t>(::getpagesize());
      if (::mmap(file->start_ + page, file->size_ - page, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED,
                 -1, 0) != MAP_FAILED)
        return;
    }
  }
  ::sigaction(signal, &previous_bus_action, nullptr);
  std::raise(signal);
}

}  // namespace aco_edges::io
