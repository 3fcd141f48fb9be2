#include "cli/detector_flags.hpp"

#include <algorithm>

#include "aco_edges/errors.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"
#include "cli/parameter_file.hpp"
#include "cli/text.hpp"
#include "detector/devices.hpp"
#include "detector/parameter_table.hpp"
#include "io/file_guard.hpp"

namespace aco_edges::cli {
namespace {

constexpr int kMostThreads = 1024;

bool uses(const Parameters& parameters, std::string_view name) {
  return std::ranges::count(parameters.names(), name) > 0;
}

Parameters with_values(Parameters parameters, const std::map<std::string, std::string>& values) {
  for (const auto& [name, value] : values) set_guarded(parameters, name, value);
  return parameters;
}

std::string value_name(ValueKind kind) {
  if (kind == ValueKind::integer) return "N";
  if (kind == ValueKind::real) return "X";
  if (kind == ValueKind::path) return "FILE";
  return kind == ValueKind::word ? "NAME" : "LOW:HIGH";
}

std::string help_for(const ParameterInfo& parameter) {
  std::vector<std::string> facts;
  if (parameter.kind != ValueKind::flag) facts.push_back(describe_range(parameter));
  for (const std::string& preset : preset_names()) {
    const Parameters defaults(preset);
    if (!uses(defaults, parameter.name)) continue;
    const std::string value = defaults.get(parameter.name);
    if (parameter.kind == ValueKind::flag && value == "false") break;
    facts.push_back("default " + value + (preset == Parameters().preset() ? "" : " in " + preset));
    if (parameter.kind == ValueKind::flag)
      facts.push_back("--" + std::string(parameter.name) + "=false turns it off");
    break;
  }
  return std::string(parameter.help) + (facts.empty() ? "" : " (" + join(facts, "; ") + ")");
}

}  // namespace

void set_guarded(Parameters& parameters, const std::string& name, const std::string& value) {
  if (find_parameter(name).kind == ValueKind::path) io::protect_input(value);
  parameters.set(name, value);
}

void DetectorFlags::add_to(CLI::App& app) {
  app.add_option("--device", device_.device, "auto, cpu, cuda or cuda:N (default auto)")
      ->type_name("D")
      ->group("Device");
  add_number(app, "--threads", device_.threads, 1, kMostThreads,
             "CPU threads in all, file work included; by default one for each core")
      ->group("Device");

  CLI::Option* preset =
      add_choice(app, "--preset", "NAME", preset_, preset_names(), "The method and its defaults");
  preset->description(preset->get_description() + " (default " + Parameters().preset() + ")")
      ->group("Method");
  app.add_option("--config", config_, "Parameters in TOML, as tune writes them; flags win")
      ->type_name("FILE")
      ->group("Method");
  for (const ParameterInfo& parameter : parameter_table()) {
    const std::string name(parameter.name);
    const auto store = [this, name](const std::string& value) { values_[name] = value; };
    const auto store_flag = [store](std::int64_t count) { store(count > 0 ? "true" : "false"); };
    CLI::Option* option =
        parameter.kind == ValueKind::flag
            ? app.add_flag_function("--" + name, store_flag)
            : app.add_option_function<std::string>("--" + name, store)->type_name(value_name(parameter.kind));
    option->description(help_for(parameter))->group("Method");
  }
}

Parameters DetectorFlags::parameters() const {
  ParameterFile file = config_.empty() ? ParameterFile{} : read_parameter_file(config_);
  if (!config_.empty() && file.preset.empty() && file.values.empty()) {
    print_message(config_.string() + ": sets no parameter");
  }
  const std::string& preset = preset_.empty() ? file.preset : preset_;
  const Parameters defaults = preset.empty() ? Parameters() : Parameters(preset);
  Parameters from_file = defaults;
  try {
    from_file = with_values(defaults, file.values);
  } catch (const ParameterError& error) {
    throw UsageError(config_.string() + ": " + error.what());
  }
  const Parameters from_both = with_values(from_file, values_);

  // A flag that swaps a part of the method out also wins over the file's values for that part.
  std::erase_if(file.values, [&](const auto& entry) {
    if (uses(from_both, entry.first)) return false;
    if (uses(from_file, entry.first)) return true;
    // Release 1.0 wrote the preset's `ink` beside any heuristic.
    if (uses(defaults, entry.first) && from_file.get(entry.first) == defaults.get(entry.first)) return true;
    throw UsageError(config_.string() + ": " + entry.first + ": not used by the preset " + defaults.preset());
  });
  Parameters parameters = with_values(with_values(defaults, file.values), values_);
  parameters.validate();
  return parameters;
}

Parameters DetectorFlags::parameters(const std::string& preset) const {
  DetectorFlags flags = *this;
  flags.preset_ = preset;
  return flags.parameters();
}

DeviceOptions DetectorFlags::device_options(std::size_t expected_images) const {
  return {device_.device, device_.threads > 0 ? device_.threads : available_threads(), expected_images};
}

bool DetectorFlags::sets_parameters() const {
  return !preset_.empty() || !config_.empty() || !values_.empty();
}

}  // namespace aco_edges::cli
