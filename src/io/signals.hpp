#pragma once

namespace aco_edges::io {

// Makes Ctrl-C and other polite signals wait for every living SignalDelay, so that they leave no
// temporary file behind, and turns the signal of a file size limit into a write error.
void install_signal_handlers();

// For one file whose writing is too long to wait for. The name must last until this is called with null.
void remove_on_signal(const char* path);

class SignalDelay {
 public:
  SignalDelay();
  SignalDelay(const SignalDelay&) = delete;
  SignalDelay& operator=(const SignalDelay&) = delete;
  ~SignalDelay();
};

}  // namespace aco_edges::io
