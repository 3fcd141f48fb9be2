// A Detector that survives what Python programs do: calls from several threads, fork() and Ctrl-C.
#pragma once

#include <nanobind/nanobind.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <memory>
#include <mutex>
#include <thread>

#include "aco_edges/detector.hpp"

namespace aco_edges::python {

// Every member is called with the GIL held.
class SharedDetector {
 public:
  SharedDetector(Parameters parameters, const Carry& carry, DeviceOptions device);
  SharedDetector(const SharedDetector&) = delete;
  SharedDetector& operator=(const SharedDetector&) = delete;
  ~SharedDetector();

  // Calls work(detector) without the GIL, one thread at a time.
  template <class Work>
  auto use(const Work& work) {
    abandon_after_fork();
    if (!state_) state_ = make_state();
    State& state = *state_;
    if (state.caller == std::this_thread::get_id())
      throw std::logic_error("a signal handler cannot use the detector that it interrupted");
    const nanobind::gil_scoped_release unlocked;
    const Turn turn(state);
    return work(state.detector);
  }

  [[nodiscard]] const Parameters& parameters() const { return parameters_; }
  [[nodiscard]] const DeviceOptions& device() const { return device_; }

 private:
  struct State {
    State(const Parameters& parameters, const Carry& carry, DeviceOptions device);
    // Runs Python's signal handlers now and then. What they raise is thrown in all threads of the detection.
    void look_for_signals();

    Stream detector;
    std::mutex mutex;
    pid_t process = getpid();
    std::atomic<std::thread::id> caller;
    std::chrono::steady_clock::time_point next_look;
    std::exception_ptr raised;
    std::atomic<bool> has_raised = false;
  };

  class Turn {
   public:
    explicit Turn(State& state);
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn();

   private:
    State& state_;
    std::lock_guard<std::mutex> lock_;
  };

  [[nodiscard]] std::unique_ptr<State> make_state() const;
  void abandon_after_fork();

  Parameters parameters_;
  Carry carry_;
  DeviceOptions device_;
  std::unique_ptr<State> state_;
};

}  // namespace aco_edges::python
