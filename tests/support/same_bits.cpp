#include "support/same_bits.hpp"

#include <algorithm>

#include "cpu/backend.hpp"
#include "detector/finishing.hpp"
#include "detector/jobs.hpp"
#include "detector/resolve.hpp"
#include "support/gpu_forms.hpp"
#include "support/known_answers.hpp"

namespace aco_edges::testing {
namespace {

std::uint64_t run_with(Backend& backend, const std::string& parameters, const Picture<>& scene,
                       MapKind kind) {
  const Settings settings = resolve(parameters_from(parameters), scene.width, scene.height);
  return fingerprint(as_result(run_on(backend, settings, scene.view(), only(kind))));
}

std::uint64_t run_with(cpu::Simd simd, const std::string& parameters, const Picture<>& scene, MapKind kind) {
  ThreadPool pool(1);
  return run_with(*cpu::make_backend(pool, simd), parameters, scene, kind);
}

bool has_regions(const std::string& parameters) {
  return !resolve(parameters_from(parameters), 1, 1).is_published;
}

std::vector<MapKind> maps_of(const std::string& parameters) {
  std::vector kinds{MapKind::edges, MapKind::strength, MapKind::pheromone, MapKind::heuristic};
  if (has_regions(parameters)) kinds.push_back(MapKind::regions);
  return kinds;
}

}  // namespace

Outcome run_on(Backend& backend, const Settings& settings, const ImageView& image, const Outputs& outputs,
               const std::optional<ImageView>& heuristic_map) {
  Outcome outcome{};
  Job job = make_job(image, heuristic_map);
  const Outputs needed = from_back_end(outputs, settings);
  reserve_maps(job, outcome, needed);
  const Batch batch{{&job, 1}, settings, needed.contours};
  backend.run({&batch, 1});
  outcome.edge_pixels = job.tally.edge_pixels;
  outcome.measures = job.tally.measures;
  ThreadPool pool(1);
  finish(outcome, job, outputs, settings, pool);
  return outcome;
}

Outcome run_on_cpu(const Settings& settings, const ImageView& image, const Outputs& outputs,
                   const std::optional<ImageView>& heuristic_map) {
  ThreadPool pool(1);
  return run_on(*cpu::make_backend(pool), settings, image, outputs, heuristic_map);
}

void expect_known_answer(const std::string& device, const KnownAnswer& answer) {
  const Picture<> scene = busy_scene(answer.width, answer.height, answer.channels);
  const std::uint64_t found = fingerprint(detect_on(device, answer.parameters, scene.view(), answer.map));
  EXPECT_EQ(found, answer.fingerprint)
      << answer.parameters << " gave 0x" << std::hex << std::uppercase << found;
  if (device != "cpu") return;
  EXPECT_EQ(run_with(*make_gpu_forms_backend(), answer.parameters, scene, answer.map), answer.fingerprint)
      << answer.parameters << ", in the forms for a GPU";
}

void expect_scalar_bits(const std::string& parameters, const Picture<>& scene) {
  for (const MapKind kind : maps_of(parameters)) {
    const std::uint64_t expected = run_with(cpu::Simd::scalar, parameters, scene, kind);
    for (const cpu::Simd simd : cpu::supported_simd()) {
      EXPECT_EQ(run_with(simd, parameters, scene, kind), expected)
          << parameters << ", " << simd_name(simd) << ", " << scene.width << "x" << scene.height;
    }
  }
}

void expect_own_bits(const std::string& parameters, const DeviceOptions& device,
                     std::span<const Picture<>> scenes, std::initializer_list<MapKind> kinds) {
  std::vector<ImageView> views(scenes.size());
  std::ranges::transform(scenes, views.begin(), &Picture<>::view);
  Detector detector(parameters_from(parameters), device);
  for (const MapKind kind : kinds) {
    const std::vector<Result> results = detector.detect_batch(views, kind);
    ASSERT_EQ(results.size(), views.size());
    for (std::size_t index = 0; index < views.size(); ++index) {
      EXPECT_EQ(results[index].width, views[index].width);
      ASSERT_EQ(fingerprint(results[index]), fingerprint(detect(parameters, views[index], kind)))
          << parameters << ", image " << index;
    }
  }
}

void Gpu::expect_cpu_bits(const std::string& parameters, const ImageView& image, DetectOptions options) {
  Detector cpu(parameters_from(parameters), {"cpu"});
  Detector gpu(parameters_from(parameters), {"cuda"});
  for (const MapKind kind : maps_of(parameters)) {
    options.map = kind;
    const std::uint64_t expected = fingerprint(cpu.detect(image, options));
    for (int run = 0; run < 3; ++run) {
      const Result found = gpu.detect(image, options);
      ASSERT_EQ(found.device, "cuda:0");
      ASSERT_EQ(fingerprint(found), expected) << parameters << ", " << image.width << "x" << image.height
                                              << ", map " << static_cast<int>(kind) << ", run " << run;
    }
  }
  const std::vector<std::string> names = cpu.parameters().names();
  if (std::ranges::count(names, "thin") > 0 && cpu.parameters().get("thin") == "false") return;
  Outputs outputs = kAllOutputs;
  outputs.regions = has_regions(parameters);
  const Detection expected = cpu.detect_all(image, outputs, options);
  for (int run = 0; run < 2; ++run) {
    const Detection found = gpu.detect_all(image, outputs, options);
    ASSERT_EQ(fingerprint(found.regions), fingerprint(expected.regions)) << parameters;
    ASSERT_EQ(fingerprint(found.contours), fingerprint(expected.contours))
        << parameters << ", " << image.width << "x" << image.height;
    ASSERT_TRUE(std::tie(found.edges, found.strength, found.pheromone, found.heuristic) ==
                std::tie(expected.edges, expected.strength, expected.pheromone, expected.heuristic))
        << parameters;
  }
}

}  // namespace aco_edges::testing
