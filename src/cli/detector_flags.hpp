// The flags of every command that detects.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <string>

#include "aco_edges/detector.hpp"
#include "cli/command.hpp"

namespace aco_edges::cli {

// Parameters::set(), which also protects a file that the value names: the library reads those by itself.
void set_guarded(Parameters& parameters, const std::string& name, const std::string& value);

class DetectorFlags {
 public:
  // Adds --preset, --config, --device, --threads and a flag for each parameter.
  void add_to(CLI::App& app);

  // The preset, then the file of --config, then the flags; validated.
  [[nodiscard]] Parameters parameters() const;

  // The same, as if --preset had named this one.
  [[nodiscard]] Parameters parameters(const std::string& preset) const;

  // `threads` is at least 1.
  [[nodiscard]] DeviceOptions device_options(std::size_t expected_images = 1) const;

  // Whether --preset, --config or a parameter was given.
  [[nodiscard]] bool sets_parameters() const;

 private:
  std::string preset_;
  std::filesystem::path config_;
  std::map<std::string, std::string> values_;
  DeviceOptions device_;
};

}  // namespace aco_edges::cli
