#include "network/network.hpp"

#include <algorithm>
#include <cmath>
#include <string>

namespace aco_edges::network {
namespace {

constexpr int kMostChannels = 512;
constexpr int kMostLevels = 6;

void require(bool holds, std::size_t layer_index, const char* cause) {
  if (!holds) throw BadWeights("layer " + std::to_string(layer_index + 1) + " " + cause);
}

bool is_tame(float factor) {
  const float size = std::abs(factor);
  return size == 0 || (size >= 0x1p-60F && size <= 0x1p20F);
}

void check_numbers(const Layer& layer, std::size_t index, int input_channels) {
  require(std::ssize(layer.weights) == layer.channels * layer.kernel * layer.kernel * input_channels, index,
          "has the wrong number of weights");
  const auto [low, high] = std::ranges::minmax(layer.weights);
  if (index == 0) require(low >= -64 && high <= 64, index, "has a weight beyond 64");
  require(low >= -127, index, "has a weight beyond 127");
  for (const std::vector<float>& factors : layer.factors) {
    require(std::ssize(factors) == layer.channels, index, "has the wrong number of factors");
    require(std::ranges::all_of(factors, is_tame), index,
            "has a scale, bias or gain that is not finite, or too large or too small");
  }
}

}  // namespace

void check_shape(const Layer& layer, const std::vector<Layer>& earlier) {
  const std::size_t index = earlier.size();
  require(layer.kernel >= 1 && layer.kernel <= 4, index, "has a kernel other than 1, 2, 3 or 4");
  require(layer.channels > 0 && layer.channels <= kMostChannels && layer.channels % kChannelMultiple == 0,
          index, "has channels that are no multiple of 16 up to 512");
  for (const int tensor : {layer.input, layer.residual, layer.coarse})
    require(tensor >= 0 && tensor <= std::ssize(earlier), index,
            "reads a tensor that does not come before it");
  require((layer.kernel == 4) == (index == 0) && (layer.input == 0) == (index == 0), index,
          "breaks the rule that the first layer alone reads the image, with kernel 4");
}

Network::Network(std::vector<Layer> layers, Purpose purpose) : purpose_(purpose), levels_{0} {
  if (layers.empty() || layers.size() > kMostLayers) throw BadWeights("a network has 1 to 128 layers");
  std::vector<bool> is_read(layers.size());
  for (Layer& layer : layers) {
    const std::size_t index = layers_.size();
    check_shape(layer, layers_);
    check_numbers(layer, index, channels_of(layer.input, layers_));
    const int level = levels_[layer.input] + stride_of(layer.kernel) - 1;
    require(level <= kMostLevels, index, "lies below level 6");
    const auto fits = [&](int tensor, int wanted_level) {
      return tensor == 0 ||
             (levels_[tensor] == wanted_level && channels_of(tensor, layers_) == layer.channels);
    };
    require(fits(layer.residual, level), index, "has a residual of another level or other channels");
    require(fits(layer.coarse, level + 1), index, "has a coarse tensor of the wrong level or other channels");
    for (const int tensor : {layer.input, layer.residual, layer.coarse}) is_read[tensor] = true;
    levels_.push_back(level);
    layers_.push_back(std::move(layer));
  }
  const Layer& head = layers_.back();
  require(head.kernel == 3 && head.channels == kHeadChannels && levels_.back() == 1 && head.residual == 0 &&
              head.coarse == 0,
          layers_.size() - 1, "is the last, but no head: kernel 3, level 1, 16 channels and nothing added");
  for (std::size_t tensor = 1; tensor < layers_.size(); ++tensor)
    require(is_read[tensor], tensor - 1, "writes a tensor that nothing reads");
}

int Network::reach() const {
  // For each tensor, in the image's pixels beyond those that one of its own stands for.
  std::vector<int> beyond{0};
  const auto with_neighbours = [&](int tensor) { return beyond[tensor] + (1 << level_of(tensor)); };
  for (const Layer& layer : layers_) {
    beyond.push_back(
        std::max({lead_of(layer.kernel) > 0 ? with_neighbours(layer.input) : beyond[layer.input],
                  beyond[layer.residual], layer.coarse != 0 ? with_neighbours(layer.coarse) : 0}));
  }
  return beyond.back() + 1;  // The head has half the image's size.
}

const Packed& Network::for_vectors() const {
  std::call_once(vectors_.once, [this] { vectors_.packed = pack_for_vectors(layers_); });
  return vectors_.packed;
}

const Packed& Network::for_tensor_cores() const {
  std::call_once(tensor_cores_.once, [this] { tensor_cores_.packed = pack_for_tensor_cores(layers_); });
  return tensor_cores_.packed;
}

}  // namespace aco_edges::network
