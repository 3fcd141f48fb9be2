// Parameter files, and the descriptions that serve as such.
#include <sys/mman.h>

#include "aco_edges/errors.hpp"
#include "cli/command.hpp"
#include "cli/parameter_file.hpp"
#include "io/bytes.hpp"
#include "io/descriptor.hpp"
#include "require.hpp"

namespace {

using namespace aco_edges;

Parameters parameters_in(std::string_view text) {
  const io::Descriptor file(::memfd_create("parameters", 0));
  test::require(io::write_all(file.number(), text));
  const cli::ParameterFile read = cli::read_parameter_file("/proc/self/fd/" + std::to_string(file.number()));
  Parameters parameters = read.preset.empty() ? Parameters() : Parameters(read.preset);
  for (const auto& [name, value] : read.values) parameters.set(name, value);
  return parameters;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::string written;
  try {
    written = cli::to_toml(parameters_in(io::as_text({data, size})));
  } catch (const cli::UsageError&) {
    return 0;  // A refusal is a right answer.
  } catch (const ParameterError&) {
    return 0;
  }
  test::require(cli::to_toml(parameters_in(written)) == written);
  return 0;
}
