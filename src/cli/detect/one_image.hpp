// `detect` on a single image, and the options that only make sense then.
#pragma once

#include <filesystem>
#include <vector>

#include "cli/detect/image_sweep.hpp"
#include "cli/detect/plan.hpp"
#include "cli/detect/settings.hpp"
#include "cli/scorer.hpp"

namespace aco_edges::cli {

class OneImage {
 public:
  void add_to(CLI::App& app);

  // The flags' parameters, or under --sweep its first combination.
  Parameters parameters(const DetectorFlags& flags, const MapStyle& style) {
    return sweep_.plan(flags, style);
  }

  // For a batch: throws UsageError if one of those options was given.
  void refuse_options();

  // Empty if not given.
  [[nodiscard]] const std::filesystem::path& reference() const { return scorer_.reference_path(); }

  [[nodiscard]] bool writes_branches() const { return !branches_.empty(); }

  // Returns the exit status.
  int run(const Plan& plan, const DetectSettings& settings, const DeviceOptions& device);

 private:
  void prepare(const Plan& plan, const DetectSettings& settings);
  void process(const Task& task, const DetectSettings& settings, const DeviceOptions& device,
               Detector& detector);

  std::filesystem::path timelapse_;
  std::filesystem::path branches_;
  Scorer scorer_;
  ImageSweep sweep_;
};

}  // namespace aco_edges::cli
