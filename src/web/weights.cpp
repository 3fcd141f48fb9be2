#include "web/weights.hpp"

#include <map>

#include "network/weights_file.hpp"

namespace aco_edges {
namespace {

std::map<std::string, std::string, std::less<>> supplied_weights;

}  // namespace

void web::supply_weights(const std::string& name, std::string bytes) {
  supplied_weights[name] = std::move(bytes);
}

// The linker finds this definition before the library's, and so leaves that one out.
std::string_view network::built_in_weights(std::string_view name) {
  const auto found = supplied_weights.find(name);
  if (found == supplied_weights.end()) throw web::MissingWeights{std::string(name)};
  return found->second;
}

}  // namespace aco_edges
