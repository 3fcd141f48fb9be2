#include "io/signals.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace aco_edges::io {
namespace {

std::atomic<int> delays{0};
std::atomic<int> pending_signal{0};

std::atomic<const char*> doomed{nullptr};

void die_of(int signal) {
  if (const char* path = doomed) ::unlink(path);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void on_signal(int signal) {
  pending_signal = signal;
  if (delays == 0) die_of(signal);
}

void end_delay() {
  if (--delays == 0 && pending_signal != 0) die_of(pending_signal);
}

}  // namespace

void install_signal_handlers() {
  std::signal(SIGXFSZ, SIG_IGN);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    // nohup and background jobs ignore some on purpose.
    if (std::signal(signal, on_signal) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

void remove_on_signal(const char* path) { doomed = path; }

SignalDelay::SignalDelay() {
  ++delays;
  if (pending_signal == 0) return;
  // No new work starts: the last of the other delays ends the process.
  end_delay();
  while (true) ::pause();
}

SignalDelay::~SignalDelay() { end_delay(); }

}  // namespace aco_edges::io
