#include "detector/devices.hpp"

#include <algorithm>

#include "aco_edges/errors.hpp"
#include "cpu/simd.hpp"
#include "cuda/backend.hpp"
#include "detector/device_choice.hpp"
#include "detector/resolve.hpp"
#include "detector/value_text.hpp"

namespace aco_edges {

DeviceRequest parse_device(const DeviceOptions& options) {
  constexpr int kMostThreads = 4096;
  if (options.threads < 0 || options.threads > kMostThreads) {
    throw ParameterError("threads", "must be from 0 to " + std::to_string(kMostThreads));
  }
  const int threads = options.threads > 0 ? options.threads : available_threads();
  const std::string_view name = options.device;
  if (name == "auto" || name == "cpu") return {name == "auto", std::nullopt, threads};
  if (name == "cuda") return {false, 0, threads};
  const auto index = name.starts_with("cuda:") ? parse_integer(name.substr(5)) : std::nullopt;
  if (!index || *index > 9999)
    throw ParameterError("device", "must be auto, cpu, cuda or cuda:N, not " + in_quotes(name));
  return {false, static_cast<int>(*index), threads};
}

std::string device_name(std::optional<int> gpu) { return gpu ? "cuda:" + std::to_string(*gpu) : "cpu"; }

double estimated_cpu_milliseconds(const Settings& settings, double pixels, int threads) {
  const double grid_pixels = static_cast<double>(settings.grid_width) * settings.grid_height;
  const double moves = settings.no_ants ? 0 : static_cast<double>(settings.ants) * settings.steps;
  double nanoseconds = 6 * pixels + 40 * grid_pixels + 10 * moves;
  if (settings.heuristic.network)
    nanoseconds +=
        250 * grid_pixels * squared((1 << (settings.heuristic.detail() - 1)) / settings.heuristic.fineness);
  if (settings.is_published) {
    nanoseconds = 40 * pixels + 75 * moves;
    // A step is too short to share among threads, unless there are thousands of ants.
    threads = std::clamp(settings.ants / 2048, 1, threads);
  }
  return nanoseconds / 1e6 / (1 + 0.6 * (threads - 1));
}

bool gpu_pays_off(double cpu_milliseconds) {
  constexpr double kStartUp = 300;
  constexpr double kWarmCall = 0.3;
  return cpu_milliseconds > (cuda::is_started() ? kWarmCall : kStartUp) && cuda::may_have_gpu();
}

std::string choose_device(const Parameters& parameters, const DeviceOptions& device, int width, int height) {
  const DeviceRequest request = parse_device(device);
  if (!request.automatic) return device_name(request.gpu);
  const double each = estimated_cpu_milliseconds(resolve(parameters, width, height),
                                                 static_cast<double>(width) * height, request.threads);
  return device_name(gpu_pays_off(each * static_cast<double>(device.expected_images)) ? std::optional(0)
                                                                                      : std::nullopt);
}

int common_gpu(std::optional<int> of_image, std::optional<int> of_heuristic_map,
               std::optional<int> of_detector) {
  if (!of_image) throw ImageError("the image is not in device memory");
  if (!of_heuristic_map) throw ImageError("the heuristic map is not in device memory");
  const auto require_beside_image = [&](const std::string& what, std::optional<int> gpu) {
    if (gpu.value_or(*of_image) == *of_image) return;
    throw ImageError("the image is on " + device_name(of_image) + " but the " + what + " is on " +
                     device_name(gpu));
  };
  require_beside_image("heuristic map", of_heuristic_map);
  require_beside_image("detector", of_detector);
  return *of_image;
}

std::shared_ptr<void> allocate_on_gpu(int gpu, std::size_t bytes) { return cuda::allocate(gpu, bytes); }

DeviceList list_devices() {
  DeviceList list;
  list.devices.push_back({"cpu", std::to_string(available_threads()) + " threads, " +
                                     cpu::simd_name(cpu::supported_simd().back())});
  try {
    int index = 0;
    for (const std::string& gpu : cuda::describe_gpus()) list.devices.push_back({device_name(index++), gpu});
  } catch (const DeviceError& error) {
    list.why_no_gpu = error.what();
  }
  return list;
}

}  // namespace aco_edges
