#include "reference.hpp"

#include <algorithm>
#include <cmath>

namespace aco_edges::testing {
namespace {

using network::Layer;

int nearest(const PlainTensor& tensor, int x, int y, int channel) {
  return tensor.at(std::clamp(x, 0, tensor.width - 1), std::clamp(y, 0, tensor.height - 1), channel);
}

int enlarged(const PlainTensor& coarse, int x, int y, int channel) {
  const int other_x = x / 2 + (x % 2 == 0 ? -1 : 1);
  const int other_y = y / 2 + (y % 2 == 0 ? -1 : 1);
  return 9 * nearest(coarse, x / 2, y / 2, channel) + 3 * nearest(coarse, other_x, y / 2, channel) +
         3 * nearest(coarse, x / 2, other_y, channel) + nearest(coarse, other_x, other_y, channel);
}

int convolved(const Layer& layer, const PlainTensor& input, int x, int y, int channel) {
  const int stride = layer.kernel % 2 == 0 ? 2 : 1;
  const int padding = layer.kernel >= 3 ? 1 : 0;
  int sum = 0;
  for (int ky = 0; ky < layer.kernel; ++ky) {
    for (int kx = 0; kx < layer.kernel; ++kx) {
      const int column = std::clamp(stride * x + kx - padding, 0, input.width - 1);
      const int row = std::clamp(stride * y + ky - padding, 0, input.height - 1);
      if (stride == 1 && (column != x + kx - padding || row != y + ky - padding)) continue;
      const int first = ((channel * layer.kernel + ky) * layer.kernel + kx) * input.channels;
      for (int k = 0; k < input.channels; ++k) sum += layer.weights[first + k] * input.at(column, row, k);
    }
  }
  return sum;
}

PlainTensor output_of(const Layer& layer, const std::vector<PlainTensor>& tensors, float low, float high) {
  const PlainTensor& input = tensors[layer.input];
  const bool halves = layer.kernel % 2 == 0;
  PlainTensor output{halves ? (input.width + 1) / 2 : input.width,
                     halves ? (input.height + 1) / 2 : input.height,
                     layer.channels,
                     {}};
  const auto& [scale, bias, residual_gain, coarse_gain] = layer.factors;
  for (int y = 0; y < output.height; ++y) {
    for (int x = 0; x < output.width; ++x) {
      for (int c = 0; c < output.channels; ++c) {
        float value = static_cast<float>(convolved(layer, input, x, y, c)) * scale[c] + bias[c];
        if (layer.residual != 0)
          value += static_cast<float>(tensors[layer.residual].at(x, y, c)) * residual_gain[c];
        if (layer.coarse != 0)
          value += static_cast<float>(enlarged(tensors[layer.coarse], x, y, c)) * coarse_gain[c];
        output.values.push_back(static_cast<int>(std::nearbyint(std::clamp(value, low, high))));
      }
    }
  }
  return output;
}

}  // namespace

PlainTensor reference_answers(const network::Network& network, const PlainTensor& image) {
  std::vector<PlainTensor> tensors{image};
  for (const Layer& layer : network.layers()) {
    const bool is_head = &layer == &network.layers().back();
    tensors.push_back(output_of(layer, tensors, is_head ? -32767 : 0, is_head ? 32767 : 127));
  }
  PlainTensor answers{image.width, image.height, 4, {}};
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      for (int q = 0; q < 4; ++q)
        answers.values.push_back(tensors.back().at(x / 2, y / 2, 4 * q + 2 * (y % 2) + x % 2));
    }
  }
  return answers;
}

}  // namespace aco_edges::testing
