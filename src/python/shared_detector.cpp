#include "python/shared_detector.hpp"

#include <tuple>

namespace aco_edges::python {
namespace {

// Taking the GIL may cost 5 ms, if another thread is busy.
constexpr std::chrono::milliseconds kBetweenLooks(100);

DeviceOptions with_checkpoint(DeviceOptions device, std::function<void()> checkpoint) {
  device.checkpoint = std::move(checkpoint);
  return device;
}

}  // namespace

SharedDetector::State::State(const Parameters& parameters, const Carry& carry, DeviceOptions device)
    : detector(parameters, carry, with_checkpoint(std::move(device), [this] { look_for_signals(); })) {}

void SharedDetector::State::look_for_signals() {
  if (has_raised) std::rethrow_exception(raised);
  if (caller != std::this_thread::get_id() || std::chrono::steady_clock::now() < next_look) return;
  const nanobind::gil_scoped_acquire locked;
  next_look = std::chrono::steady_clock::now() + kBetweenLooks;
  if (PyErr_CheckSignals() == 0) return;
  raised = std::make_exception_ptr(nanobind::python_error());
  has_raised = true;
  std::rethrow_exception(raised);
}

SharedDetector::Turn::Turn(State& state) : state_(state), lock_(state.mutex) {
  state_.caller = std::this_thread::get_id();
  state_.next_look = std::chrono::steady_clock::now() + kBetweenLooks;
}

SharedDetector::Turn::~Turn() {
  state_.caller = std::thread::id();
  state_.has_raised = false;
  state_.raised = nullptr;
}

SharedDetector::SharedDetector(Parameters parameters, const Carry& carry, DeviceOptions device)
    : parameters_(std::move(parameters)), carry_(carry), device_(std::move(device)) {
  // Starting CUDA takes a while, and no other thread can see this object yet.
  const nanobind::gil_scoped_release unlocked;
  state_ = make_state();
}

SharedDetector::~SharedDetector() { abandon_after_fork(); }

std::unique_ptr<SharedDetector::State> SharedDetector::make_state() const {
  return std::make_unique<State>(parameters_, carry_, device_);
}

// A child has none of its parent's threads, so it can neither use that detector nor destroy it.
void SharedDetector::abandon_after_fork() {
  if (state_ && state_->process != getpid()) std::ignore = state_.release();
}

}  // namespace aco_edges::python
