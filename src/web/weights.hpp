// The page does not hold the networks. Its worker fetches one when a request turns out to need it.
#pragma once

#include <string>

namespace aco_edges::web {

// Thrown where the library asks for built-in weights that have not been supplied.
struct MissingWeights {
  std::string name;
};

void supply_weights(const std::string& name, std::string bytes);

}  // namespace aco_edges::web
