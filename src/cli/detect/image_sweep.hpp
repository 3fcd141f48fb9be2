// `detect --sweep`: one image under every combination of named values, on one sheet.
#pragma once

#include "cli/detect/task_reader.hpp"
#include "cli/scorer.hpp"
#include "cli/sweep.hpp"

namespace aco_edges::cli {

class ImageSweep {
 public:
  void add_to(CLI::App& app);

  [[nodiscard]] bool is_wanted() const { return !sweep_.empty(); }

  // Returns the first combination, which without --sweep is the flags' own parameters.
  Parameters plan(const DetectorFlags& flags, const MapStyle& style);

  // Throws UsageError for a format that holds no picture.
  void set_format(const FileFormat& format);

  // Writes the sheet, and prints each combination's figures.
  void run(const Task& task, const TaskInput& input, DetectSettings settings, const DeviceOptions& device,
           Scorer& scorer) const;

 private:
  [[nodiscard]] std::string title() const;

  Sweep sweep_;
  std::vector<Parameters> combinations_;
  MapStyle style_;
  io::OutputFormat format_ = io::OutputFormat::png;
};

}  // namespace aco_edges::cli
