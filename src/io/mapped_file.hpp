#pragma once

#include <atomic>
#include <csignal>
#include <cstddef>

#include "io/bytes.hpp"
#include "io/descriptor.hpp"

namespace aco_edges::io {

// A file in memory. If another program cuts it short, or its disk goes away, the lost part reads as zeros
// where it would have raised SIGBUS.
class MappedFile {
 public:
  // Throws std::system_error.
  MappedFile(Descriptor file, std::size_t size);
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile();

  [[nodiscard]] ByteSpan bytes() const { return {start_, size_}; }

  // What was read would count as this program's memory. It is fetched again if need be.
  void release_pages() const;

  // Whether all that was read so far was the file's.
  [[nodiscard]] bool is_intact() const;

 private:
  static void on_bus_error(int signal, siginfo_t* fault, void* context);

  Descriptor file_;
  std::size_t size_;
  std::uint8_t* start_;
  std::atomic<bool> lost_ = false;
};

}  // namespace aco_edges::io
