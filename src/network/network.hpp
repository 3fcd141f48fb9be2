// A convolutional network with 8-bit weights. docs/weights.md says what it computes.
#pragma once

#include <cstdint>
#include <mutex>
#include <stdexcept>
#include <vector>

#include "network/layer.hpp"
#include "network/packing.hpp"

namespace aco_edges::network {

// Weights that break a rule of the format. what() is the cause.
class BadWeights : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// What the answers mean, and how the image is prepared.
enum class Purpose { contours, objects, contours_at_any_exposure };

class Network {
 public:
  // Throws BadWeights, so the code that runs a network can rely on the format's limits.
  explicit Network(std::vector<Layer> layers, Purpose purpose = Purpose::contours);

  [[nodiscard]] Purpose purpose() const { return purpose_; }

  // Layer i writes tensor i + 1, and the last is the head.
  [[nodiscard]] const std::vector<Layer>& layers() const { return layers_; }
  [[nodiscard]] int level_of(int tensor) const { return levels_[tensor]; }

  // How many pixels from an answer its farthest input lies.
  [[nodiscard]] int reach() const;

  // Each is made on first use.
  [[nodiscard]] const Packed& for_vectors() const;
  [[nodiscard]] const Packed& for_tensor_cores() const;

 private:
  struct LazyPacking {
    std::once_flag once;
    Packed packed;
  };

  Purpose purpose_;
  std::vector<Layer> layers_;
  std::vector<int> levels_;
  mutable LazyPacking vectors_;
  mutable LazyPacking tensor_cores_;
};

// Throws BadWeights unless `layer` can follow `earlier`, as far as its kernel, channels and tensors go.
void check_shape(const Layer& layer, const std::vector<Layer>& earlier);

}  // namespace aco_edges::network
