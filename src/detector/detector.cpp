#include "aco_edges/detector.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstring>
#include <numeric>

#include "aco_edges/errors.hpp"
#include "core/sample_types.hpp"
#include "cpu/backend.hpp"
#include "cuda/backend.hpp"
#include "curves/paths.hpp"
#include "detector/device_choice.hpp"
#include "detector/finishing.hpp"
#include "detector/jobs.hpp"
#include "detector/parameter_table.hpp"
#include "detector/resolve.hpp"

namespace aco_edges {

namespace {

struct Wishes {
  bool wants_vertices = false;
  Memory map_memory = Memory::host;
};

double milliseconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

void require_host_memory(const ImageView& image) {
  if (image.memory != Memory::host) throw ImageError("an image in device memory needs detect_into()");
}

void check_outputs(const Outputs& outputs, const Parameters& parameters) {
  check_tolerance("simplify", outputs.simplify);
  if (find_preset(parameters.preset()).method != Method::published) return;
  if (outputs.labels || outputs.regions)
    throw ParameterError("preset", parameters.preset() + " grades no contours, and so has no regions");
  if ((outputs.contours || outputs.strokes) && parameters.get("thin") != "true") {
    throw ParameterError(
        "thin", "preset " + parameters.preset() + " marks thick edges, and has contours only with --thin");
  }
}

}  // namespace

class Detector::Impl {
 public:
  Impl(Parameters parameters, const DeviceOptions& options)
      : parameters_(std::move(parameters)),
        request_(parse_device(options)),
        expected_images_(options.expected_images),
        pool_(request_.threads, options.checkpoint),
        cpu_(cpu::make_backend(pool_)) {
    parameters_.validate();
    network_ = network_for(parameters_);
    ends_on_host_ = finds_objects(parameters_);
    if (request_.gpu) use_gpu(*request_.gpu);
  }

  [[nodiscard]] const Parameters& parameters() const { return parameters_; }

  // Whatever the map.
  [[nodiscard]] bool ends_on_host() const { return ends_on_host_; }

  std::vector<Detection> detect_all(const std::vector<Job>& jobs, const Outputs& outputs,
                                    const DetectOptions& options) {
    check_outputs(outputs, parameters_);
    std::vector<std::size_t> order(jobs.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t index) { return layout_of(jobs[index]); });
    const Outputs needed = from_back_end(outputs, settings_for(jobs[order.front()]));
    std::vector<Detection> detections(jobs.size());
    std::vector<Job> sorted;
    sorted.reserve(jobs.size());
    for (const std::size_t index : order)
      reserve_maps(sorted.emplace_back(jobs[index]), detections[index], needed);

    const std::vector<Summary> summaries = run(sorted, options, {.wants_vertices = needed.contours});
    for (std::size_t place = 0; place < order.size(); ++place)
      static_cast<Summary&>(detections[order[place]]) = summaries[place];
    if (!needed.contours && !needed.labels) return detections;

    std::vector<Settings> settings(sorted.size());
    std::ranges::transform(sorted, settings.begin(), [&](const Job& job) { return settings_for(job); });
    const auto finish_job = [&](int place, ThreadPool& pool) {
      const auto start = std::chrono::steady_clock::now();
      Detection& detection = detections[order[place]];
      finish(detection, sorted[place], outputs, settings[place], pool);
      detection.milliseconds += milliseconds_since(start);
    };
    if (sorted.size() == 1) {
      finish_job(0, pool_);
    } else {
      pool_.run(static_cast<int>(sorted.size()), [&](int place, int /*thread*/) {
        ThreadPool alone(1);
        finish_job(place, alone);
      });
    }
    return detections;
  }

  // Jobs of one layout must be adjacent. Returns a summary for each.
  std::vector<Summary> run(std::span<Job> jobs, const DetectOptions& options, const Wishes& wishes = {}) {
    const auto start = std::chrono::steady_clock::now();
    const std::vector<Batch> batches = split(jobs, options, wishes);
    Summary summary = dispatch(batches, jobs.size());
    summary.milliseconds = milliseconds_since(start) / static_cast<double>(jobs.size());

    std::vector<Summary> summaries;
    for (const Batch& batch : batches) {
      for (Job& job : batch.jobs) {
        if (batch.settings.is_transposed) {
          for (Vertex& vertex : job.vertices) std::swap(vertex.x, vertex.y);
        }
        if (is_floating(job.heuristic_map.value_or(job.image).type) && job.tally.any_finite == 0) {
          throw ImageError(job.heuristic_map ? "the heuristic map has no finite pixel"
                                             : "no pixel has a finite value");
        }
        summary.width = job.image.width;
        summary.height = job.image.height;
        summary.ants = batch.settings.ants;
        summary.steps = batch.settings.steps;
        summary.scale = batch.settings.scale;
        summary.edge_pixels = job.tally.edge_pixels;
        summaries.push_back(summary);
      }
    }
    return summaries;
  }

 private:
  // Resolving reads text, which takes as long as a tenth of a detection on a GPU.
  const Settings& settings_for(const Job& job) {
    const std::tuple key{job.image.width, job.image.height, job.heuristic_map.has_value()};
    if (key != settings_key_) {
      settings_ =
          resolve(parameters_, job.image.width, job.image.height, job.heuristic_map.has_value(), network_);
      settings_key_ = key;
    }
    return settings_;
  }

  [[nodiscard]] std::vector<Batch> split(std::span<Job> jobs, const DetectOptions& options,
                                         const Wishes& wishes) {
    std::vector<Batch> batches;
    while (!jobs.empty()) {
      const Job& first = jobs.front();
      const auto end =
          std::ranges::find_if(jobs, [&](const Job& job) { return layout_of(job) != layout_of(first); });
      batches.push_back({{jobs.begin(), end},
                         settings_for(first),
                         wishes.wants_vertices,
                         wishes.map_memory,
                         options.stream,
                         options.observer ? &options.observer : nullptr});
      jobs = {end, jobs.end()};
    }
    return batches;
  }

  void use_gpu(int index) {
    if (gpu_ && index == gpu_index_) return;
    gpu_ = cuda::make_backend(index, pool_);
    gpu_index_ = index;
  }

  // Counts the CPU time already spent, so that a long run of small calls also moves to the GPU.
  bool should_start_gpu(std::span<const Batch> batches, std::size_t images) {
    if (!request_.automatic || gpu_failed_) return false;
    double estimate = 0;
    for (const Batch& batch : batches) {
      const ImageView& image = batch.jobs.front().image;
      estimate += static_cast<double>(batch.jobs.size()) *
                  estimated_cpu_milliseconds(batch.settings, static_cast<double>(image.width) * image.height,
                                             pool_.threads());
    }
    cpu_milliseconds_ += estimate;
    return gpu_pays_off(std::max(
        cpu_milliseconds_, estimate * static_cast<double>(expected_images_) / static_cast<double>(images)));
  }

  void run_in_device_memory(std::span<const Batch> batches) {
    if (batches.front().observer != nullptr || (!request_.automatic && !request_.gpu)) {
      throw ImageError("the CPU cannot read an image in device memory");
    }
    const Job& job = batches.front().jobs.front();
    use_gpu(common_gpu(cuda::gpu_holding(job.image.data),
                       cuda::gpu_holding(job.heuristic_map.value_or(job.image).data), request_.gpu));
    gpu_->run(batches);
  }

  // Returns where the work was done, and why if that was not the first choice.
  Summary dispatch(std::span<const Batch> batches, std::size_t images) {
    Summary place;
    if (batches.front().jobs.front().image.memory == Memory::device) {
      run_in_device_memory(batches);
      place.device = device_name(gpu_index_);
      return place;
    }
    if (batches.front().observer == nullptr && (gpu_ || should_start_gpu(batches, images))) {
      try {
        use_gpu(gpu_index_);
        gpu_->run(batches);
        place.device = device_name(gpu_index_);
        return place;
      } catch (const DeviceError& error) {
        if (!request_.automatic) throw;
        place.notice = std::string(error.what()) + "; using the CPU";
        gpu_failed_ = true;
        gpu_.reset();
      }
    }
    cpu_->run(batches);
    place.device = device_name(std::nullopt);
    return place;
  }

  Parameters parameters_;
  std::shared_ptr<const network::Network> network_;
  bool ends_on_host_ = false;
  std::tuple<int, int, bool> settings_key_;
  Settings settings_;
  DeviceRequest request_;
  std::size_t expected_images_;
  ThreadPool pool_;
  std::unique_ptr<Backend> cpu_;
  std::unique_ptr<Backend> gpu_;
  int gpu_index_ = 0;
  bool gpu_failed_ = false;
  double cpu_milliseconds_ = 0;
};

Detector::Detector(const Parameters& parameters, const DeviceOptions& device)
    : impl_(std::make_unique<Impl>(parameters, device)) {}
Detector::Detector(Detector&&) noexcept = default;
Detector& Detector::operator=(Detector&&) noexcept = default;
Detector::~Detector() = default;

const Parameters& Detector::parameters() const { return impl_->parameters(); }

Summary Detector::detect_into(const ImageView& image, void* map, const DetectOptions& options) {
  Job job = make_job(image, options.heuristic_map);
  if (map == nullptr) throw ImageError("the map's address is null");
  if (options.map != MapKind::regions && !impl_->ends_on_host()) {
    job.maps = only(options.map, map);
    return impl_->run({&job, 1}, options, {.map_memory = image.memory}).front();
  }
  const Detection detection = detect_all(image, only(options.map), options);
  with_map(options.map, [&](const auto& kind) {
    const std::span bytes = std::as_bytes(std::span(detection.*kind.in_detection));
    if (image.memory == Memory::device) return cuda::copy_to_device(map, bytes.data(), bytes.size());
    std::memcpy(map, bytes.data(), bytes.size());
  });
  return static_cast<const Summary&>(detection);
}

Detection Detector::detect_all(const ImageView& image, const Outputs& outputs, const DetectOptions& options) {
  return std::move(impl_->detect_all({make_job(image, options.heuristic_map)}, outputs, options).front());
}

std::vector<Contour> Detector::contours(const ImageView& image, double simplify,
                                        const DetectOptions& options) {
  return detect_all(image, {.contours = true, .simplify = simplify}, options).contours;
}

std::vector<Region> Detector::regions(const ImageView& image, double simplify, const DetectOptions& options) {
  return detect_all(image, {.simplify = simplify, .regions = true}, options).regions;
}

std::vector<Detection> Detector::detect_all(std::span<const ImageView> images, const Outputs& outputs,
                                            std::span<const ImageView> heuristic_maps) {
  if (!heuristic_maps.empty() && heuristic_maps.size() != images.size())
    throw ImageError("a batch needs a heuristic map for each image, or none");
  if (images.empty()) return {};
  std::vector<Job> jobs;
  for (std::size_t index = 0; index < images.size(); ++index) {
    require_host_memory(images[index]);
    jobs.push_back(make_job(images[index],
                            heuristic_maps.empty() ? std::nullopt : std::optional(heuristic_maps[index])));
  }
  return impl_->detect_all(jobs, outputs, {});
}

Result Detector::detect(const ImageView& image, const DetectOptions& options) {
  require_host_memory(image);
  return as_result(detect_all(image, only(options.map), options));
}

std::vector<Result> Detector::detect_batch(std::span<const ImageView> images, MapKind map) {
  std::vector<Result> results;
  results.reserve(images.size());
  for (Detection& detection : detect_all(images, only(map)))
    results.push_back(as_result(std::move(detection)));
  return results;
}

std::string version() { return ACO_EDGES_VERSION; }

}  // namespace aco_edges
