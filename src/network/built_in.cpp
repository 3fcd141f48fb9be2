#include "network/weights_file.hpp"

namespace aco_edges::network {
namespace {

std::shared_ptr<const Network> parse_built_in(std::string_view name) {
  const std::string_view bytes = built_in_weights(name);
  return parse_weights({reinterpret_cast<const u8*>(bytes.data()), bytes.size()});
}

}  // namespace

std::shared_ptr<const Network> built_in_network() {
  static const auto kNetwork = parse_built_in("deep");
  return kNetwork;
}

std::shared_ptr<const Network> built_in_object_network() {
  static const auto kNetwork = parse_built_in("objects");
  return kNetwork;
}

}  // namespace aco_edges::network
