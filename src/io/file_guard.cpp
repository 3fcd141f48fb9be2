#include "io/file_guard.hpp"

#include <mutex>
#include <set>

#include "io/files.hpp"

namespace aco_edges::io {
namespace {

namespace fs = std::filesystem;

constexpr const char* kTwoOutputs = "is named for two outputs; give each a file of its own";

struct Ledger {
  std::set<FileIdentity> inputs;
  std::set<FileIdentity> results;
  std::set<fs::path> reserved;

  void check(const fs::path& output) const {
    const std::optional<FileIdentity> identity = is_stdio(output) ? std::nullopt : identify(output);
    if (identity && inputs.contains(*identity))
      throw FileError(output, "is an input, and will not be overwritten; choose another output");
    if (identity && results.contains(*identity)) throw FileError(output, kTwoOutputs);
  }
};

std::mutex ledger_mutex;
std::optional<Ledger> ledger;

}  // namespace

FileGuard::FileGuard() { ledger.emplace(); }

FileGuard::~FileGuard() { ledger.reset(); }

void protect_input(const fs::path& path) {
  if (path.empty()) return;
  if (const auto identity = identify(is_stdio(path) ? "/dev/stdin" : without_detours(path)))
    protect_input(*identity);
}

void protect_input(const FileIdentity& identity) {
  const std::lock_guard lock(ledger_mutex);
  if (ledger) ledger->inputs.insert(identity);
}

void check_replaceable(const fs::path& output) {
  const std::lock_guard lock(ledger_mutex);
  if (ledger) ledger->check(output);
}

void reserve_output(const fs::path& output, const fs::path& place) {
  const std::lock_guard lock(ledger_mutex);
  if (ledger && !ledger->reserved.insert(place).second) throw FileError(output, kTwoOutputs);
}

void replace_guarded(const fs::path& output, const std::optional<FileIdentity>& result,
                     const std::function<void()>& rename) {
  const std::lock_guard lock(ledger_mutex);
  if (ledger) ledger->check(output);
  rename();
  if (ledger && result) ledger->results.insert(*result);
}

}  // namespace aco_edges::io
