#include "on_cpu.hpp"

#include "cpu/workspace.hpp"
#include "network/plan.hpp"

namespace aco_edges::testing {

PlainTensor answers_on_cpu(const network::Network& network, const PlainTensor& image, const CpuRun& how) {
  const network::Plan plan =
      make_plan(network, image.width, image.height, cpu::CpuExecutor::kTensorChannels, how.strip_rows);
  PlainTensor found{image.width, image.height, network::Answers::kPlanes, {}};
  ThreadPool pool(how.threads);
  cpu::Workspace().run(pool, how.simd, nullptr, [&](cpu::CpuExecutor& executor) {
    const auto pixels = executor.plane<u32>(image.width, image.height);
    network::Answers answers;
    for (Plane<i16>& plane : answers.planes) plane = executor.plane_like<i16>(pixels);
    executor.for_each_item(image.width, image.height, [&](int x, int y) {
      pixels(x, y) = image.at(x, y, 0) | image.at(x, y, 1) << 8 | image.at(x, y, 2) << 16;
    });
    run(executor, network, plan, pixels, answers);
    for (int y = 0; y < image.height && !executor.is_dry_run(); ++y) {
      for (int x = 0; x < image.width; ++x) {
        for (const Plane<i16>& plane : answers.planes) found.values.push_back(plane(x, y));
      }
    }
  });
  return found;
}

}  // namespace aco_edges::testing
