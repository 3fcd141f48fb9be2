#include "cpu/backend.hpp"

#include "cpu/workspace.hpp"
#include "method/method.hpp"

// Compiled in files of their own, side by side with this one.
extern template void aco_edges::objects::run_method(cpu::CpuExecutor&, const Request&, const RunSettings&,
                                                    const Recipe&, const Sampler&);
extern template void aco_edges::published::run_method(cpu::CpuExecutor&, const Request&, const RunSettings&,
                                                      const Recipe&, const Sampler&);

namespace aco_edges::cpu {
namespace {

class CpuBackend final : public Backend {
 public:
  CpuBackend(ThreadPool& pool, Simd simd) : pool_(pool), simd_(simd), workspaces_(pool.threads()) {}

  void run(std::span<const Batch> batches) override {
    for (const Batch& batch : batches) {
      // An image for each thread needs no barriers and no atomics, but memory for each.
      constexpr std::int64_t kLargeImage = 4'000'000;
      const ImageView& image = batch.jobs.front().image;
      if (2 * std::ssize(batch.jobs) > pool_.threads() + 1 &&
          std::int64_t{image.width} * image.height < kLargeImage) {
        pool_.run(static_cast<int>(batch.jobs.size()), [&](int index, int thread) {
          ThreadPool alone(1, [this] { pool_.pass_checkpoint(); });
          run_job(batch, batch.jobs[index], alone, workspaces_[thread]);
        });
      } else {
        for (Job& job : batch.jobs) run_job(batch, job, pool_, workspaces_.front());
      }
    }
  }

 private:
  void run_job(const Batch& batch, Job& job, ThreadPool& pool, Workspace& workspace) {
    Request request = request_for(batch, job);
    if (batch.settings.carry.is_on()) {
      carried_[batch.carried_frame].resize(CarriedFrame::bytes(batch.settings));
      request.carried_before = carried_[1 - batch.carried_frame].data();
      request.carried_after = carried_[batch.carried_frame].data();
    }
    workspace.run(pool, simd_, batch.observer,
                  [&](CpuExecutor& executor) { run_method(executor, request, batch.settings); });
  }

  ThreadPool& pool_;
  Simd simd_;
  std::vector<Workspace> workspaces_;
  std::vector<char> carried_[2];
};

}  // namespace

std::unique_ptr<Backend> make_backend(ThreadPool& pool, Simd simd) {
  return std::make_unique<CpuBackend>(pool, simd);
}

}  // namespace aco_edges::cpu
