// One way of timing for all benchmarks: the median over single calls, after a warm-up.
#pragma once

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "aco_edges/detector.hpp"

namespace aco_edges::benchmarks {

class Medians {
 public:
  void add(const std::string& name, double milliseconds) { samples_[name].push_back(milliseconds); }

  void report(benchmark::State& state) {
    for (auto& [name, samples] : samples_) {
      std::ranges::sort(samples);
      state.counters[name] = samples[samples.size() / 2];
    }
  }

 private:
  std::map<std::string, std::vector<double>> samples_;
};

class Stopwatch {
 public:
  // Milliseconds since the last lap.
  double lap() {
    const auto before = std::exchange(last_, std::chrono::steady_clock::now());
    return std::chrono::duration<double, std::milli>(last_ - before).count();
  }

 private:
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

// call(turn, medians) must finish its work before it returns, and may add times of its own.
template <class Call>
void time_calls(benchmark::State& state, const Call& call) {
  constexpr double kWarmUpMilliseconds = 30;
  constexpr double kTimedMilliseconds = 200;
  std::size_t turn = 0;
  const auto repeat = [&](Medians& medians, int least_calls, double milliseconds) {
    for (; least_calls > 0 || milliseconds > 0; --least_calls) {
      Stopwatch watch;
      call(turn++, medians);
      const double taken = watch.lap();
      medians.add("ms", taken);
      milliseconds -= taken;
    }
  };
  // The first call makes buffers and the second a graph; a batch has several of each.
  Medians warm_up;
  repeat(warm_up, 2, 0);
  repeat(warm_up, 0, kWarmUpMilliseconds);
  Medians medians;
  const std::size_t warm_calls = turn;
  Stopwatch watch;
  for ([[maybe_unused]] const auto only_iteration : state) repeat(medians, 3, kTimedMilliseconds);
  state.counters["mean_ms"] = watch.lap() / static_cast<double>(turn - warm_calls);
  medians.report(state);
}

template <class Function>
void add_benchmark(const std::string& name, const Function& function) {
  benchmark::RegisterBenchmark(name.c_str(), function)->Iterations(1)->Unit(benchmark::kMillisecond);
}

struct Size {
  int width;
  int height;

  [[nodiscard]] std::string name() const { return std::to_string(width) + "x" + std::to_string(height); }
};

inline constexpr Size kPhotoSize{481, 321};
inline constexpr Size kUltraHd{3840, 2160};

struct Case {
  std::string preset;
  Size size;
  bool full_size = false;

  [[nodiscard]] std::string name() const { return preset + "/" + size.name() + (full_size ? "/scale1" : ""); }
  [[nodiscard]] Parameters parameters() const {
    return full_size ? Parameters(preset).set("scale", 1) : Parameters(preset);
  }
};

// Those whose stages are timed beside `photo`'s.
inline std::vector<Case> other_presets() {
  return {{"fine", kPhotoSize}, {"lines", kPhotoSize}, {"deep", kPhotoSize}};
}

struct Place {
  std::string name;
  DeviceOptions device;
};

void add_map_benchmarks(const Place& place);
void add_contour_benchmarks(const Place& place);
void add_label_benchmarks(const Place& place);
void add_stage_benchmarks();
void add_stroke_benchmarks();
void add_opencv_benchmarks();
void add_gpu_benchmarks();

}  // namespace aco_edges::benchmarks
