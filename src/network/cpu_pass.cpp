#include "network/cpu_pass.hpp"

#include <algorithm>
#include <cstring>

#include "core/cpu_features.hpp"
#include "network/products.hpp"

namespace aco_edges::network {
namespace {

// Few enough pixels that their inputs and sums stay in the first cache.
constexpr int kRunPixels = 32;

// Takes a row through the layer in runs of pixels.
class RowConvolver {
 public:
  RowConvolver(const Network& network, const Pass& pass, Instructions instructions)
      : pass_(pass),
        layer_(network.layers()[pass.layer]),
        instructions_(instructions),
        weights_(network.for_vectors().weights->data() + network.for_vectors().starts[pass.layer].weights),
        factors_(network.for_vectors().factors->data() + network.for_vectors().starts[pass.layer].factors),
        window_row_bytes_(columns_under(kRunPixels) * pass.input.channels),
        window_(pass.kernel * window_row_bytes_),
        widened_(instructions == Instructions::portable ? (kRunPixels + kPixelMultiple) * layer_.depth() : 0),
        sums_(kRunPixels * layer_.channels),
        values_(sums_.size()),
        enlarged_(sums_.size()),
        blended_(sums_.size()) {}

  [[gnu::always_inline]] void convolve(int y) {
    for (int left = 0; left < pass_.output.width; left += kRunPixels) {
      const int pixels = std::min(kRunPixels, pass_.output.width - left);
      fill_window(left, y, pixels);
      multiply(pixels);
      scale(left, y, pixels);
      if (pass_.output.exists()) {
        store_activations(left, y, pixels);
      } else {
        store_answers(left, y, pixels);
      }
    }
  }

 private:
  [[nodiscard]] int columns_under(int pixels) const {
    return (pixels - 1) * stride_of(pass_.kernel) + pass_.kernel;
  }

  // Copies the input under a run, with what stands for the pixels outside.
  void fill_window(int left, int y, int pixels) {
    const Tensor& input = pass_.input;
    const std::ptrdiff_t channels = input.channels;
    const int stride = stride_of(pass_.kernel);
    const int first = left * stride - lead_of(pass_.kernel);
    const int end = first + columns_under(pixels);
    const int first_inside = std::max(first, 0);
    const int end_inside = std::min(end, input.width);
    for (int ky = 0; ky < pass_.kernel; ++ky) {
      u8* const out = &window_[ky * window_row_bytes_];
      const int row = y * stride - lead_of(pass_.kernel) + ky;
      const int nearest_row = clamped(row, 0, input.height - 1);
      if (stride == 1 && row != nearest_row) {
        std::memset(out, 0, window_row_bytes_);
        continue;
      }
      const u8* const source = input.row(nearest_row);
      std::memcpy(out + (first_inside - first) * channels, source + first_inside * channels,
                  (end_inside - first_inside) * channels);
      const auto fill_outside = [&](int column, int nearest) {
        u8* const pixel = out + (column - first) * channels;
        stride == 1 ? std::memset(pixel, 0, channels)
                    : std::memcpy(pixel, source + nearest * channels, channels);
      };
      if (first < 0) fill_outside(first, 0);
      for (int column = end_inside; column < end; ++column) fill_outside(column, input.width - 1);
    }
  }

  void multiply(int pixels) {
    const Products job{window_.data(),
                       window_row_bytes_,
                       stride_of(pass_.kernel) * pass_.input.channels,
                       pass_.kernel,
                       pass_.kernel * pass_.input.channels,
                       divide_up(pixels, kPixelMultiple) * kPixelMultiple,
                       layer_.channels,
                       sums_.data()};
#ifdef __x86_64__
    if (instructions_ == Instructions::vnni) return multiply_with_vnni(job, weights_);
    if (instructions_ == Instructions::avx2) return multiply_with_avx2(job, weights_);
#elif defined(__aarch64__)
    if (instructions_ == Instructions::neon_dot) return multiply_with_neon_dot(job, weights_);
#endif
    multiply_portably(job, layer_.weights.data(), widened_.data());
  }

  // step(index, factor) for each of a run's values, where factor(which) belongs to the value's channel.
  template <class Step>
  [[gnu::always_inline]] void for_values(int pixels, const Step& step) const {
    const std::ptrdiff_t period = kFactorPixels * layer_.channels;
    const std::ptrdiff_t count = pixels * layer_.channels;
    const float* const factors = factors_;
    for (std::ptrdiff_t first = 0; first < count; first += period) {
      const std::ptrdiff_t length = std::min(period, count - first);
      ACO_INDEPENDENT
      for (std::ptrdiff_t offset = 0; offset < length; ++offset)
        step(first + offset, [=](Factor which) { return factors[which * period + offset]; });
    }
  }

  template <class T>
  [[gnu::always_inline]] void add(const T* terms, Factor gain, int pixels) {
    for_values(pixels, [terms, gain, values = values_.data()](std::ptrdiff_t index, auto factor) {
      values[index] += static_cast<float>(terms[index]) * factor(gain);
    });
  }

  [[gnu::always_inline]] void scale(int left, int y, int pixels) {
    for_values(pixels, [sums = sums_.data(), values = values_.data()](std::ptrdiff_t index, auto factor) {
      values[index] = static_cast<float>(sums[index]) * factor(kScale) + factor(kBias);
    });
    if (pass_.residual.exists())
      add(pass_.residual.row(y) + i64{left} * layer_.channels, kResidualGain, pixels);
    if (!pass_.coarse.exists()) return;
    enlarge(left, y, pixels);
    add(enlarged_.data(), kCoarseGain, pixels);
  }

  // Between two rows first, and then between two columns.
  [[gnu::always_inline]] void enlarge(int left, int y, int pixels) {
    const Tensor& coarse = pass_.coarse;
    const std::ptrdiff_t channels = layer_.channels;
    const int first = farther_of(left, coarse.width);
    const int end = std::min((left + pixels) / 2 + 1, coarse.width);
    blend(coarse.row(y / 2) + first * channels, coarse.row(farther_of(y, coarse.height)) + first * channels,
          (end - first) * channels, blended_.data());
    for (int x = left; x < left + pixels; ++x) {
      const i16* nearer = &blended_[(x / 2 - first) * channels];
      const i16* farther = &blended_[(farther_of(x, coarse.width) - first) * channels];
      i16* out = &enlarged_[(x - left) * channels];
      for (int channel = 0; channel < channels; channel += kChannelMultiple)
        blend(nearer + channel, farther + channel, kChannelMultiple, out + channel);
    }
  }

  template <class T>
  [[gnu::always_inline]] static void blend(const T* __restrict nearer, const T* __restrict farther,
                                           std::ptrdiff_t count, i16* __restrict out) {
    for (std::ptrdiff_t index = 0; index < count; ++index)
      out[index] = static_cast<i16>(3 * nearer[index] + farther[index]);
  }

  [[gnu::always_inline]] void store_activations(int left, int y, int pixels) {
    const float* values = values_.data();
    u8* out = pass_.output.row(y) + i64{left} * layer_.channels;
    const int count = pixels * layer_.channels;
    ACO_INDEPENDENT
    for (int index = 0; index < count; ++index) out[index] = static_cast<u8>(activation_bits(values[index]));
  }

  // A last odd column's neighbour falls into the planes' padding.
  [[gnu::always_inline]] void store_answers(int left, int y, int pixels) {
    i16* const answers = enlarged_.data();
    std::transform(values_.data(), values_.data() + pixels * kHeadChannels, answers,
                   [](float value) { return static_cast<i16>(answer_bits(value)); });
    for (int pair = 0; pair < 2 * Answers::kPlanes; ++pair) {
      const Plane<i16> plane = pass_.answers.planes[pair / 2];
      if (2 * y + pair % 2 >= plane.height) continue;
      i16* out = &plane(2 * left, 2 * y + pair % 2);
      for (int x = 0; x < pixels; ++x)
        std::memcpy(out + 2 * x, answers + x * kHeadChannels + 2 * pair, 2 * sizeof(i16));
    }
  }

  const Pass& pass_;
  const Layer& layer_;
  [[maybe_unused]] Instructions instructions_;
  const std::int8_t* weights_;
  const float* factors_;
  std::ptrdiff_t window_row_bytes_;
  std::vector<u8> window_;
  std::vector<i16> widened_;
  std::vector<int> sums_;
  std::vector<float> values_;
  std::vector<i16> enlarged_;
  std::vector<i16> blended_;
};

// The loops round the products are compiled once for each instruction set too.
[[gnu::flatten]] void convolve_portably(RowConvolver& convolver, int y) { convolver.convolve(y); }

#ifdef __x86_64__
[[gnu::flatten, gnu::target("avx2")]] void convolve_with_avx2(RowConvolver& convolver, int y) {
  convolver.convolve(y);
}

[[gnu::flatten, gnu::target("avx512f,avx512bw,avx512dq,avx512vl")]] void convolve_with_vnni(
    RowConvolver& convolver, int y) {
  convolver.convolve(y);
}
#endif

Instructions best_up_to(Instructions allowed) {
  using enum Instructions;
  if (allowed >= vnni && cpu_features().vnni) return vnni;
  if (allowed >= avx2 && cpu_features().avx2) return avx2;
  return allowed >= neon_dot && cpu_features().dot_product ? neon_dot : portable;
}

}  // namespace

void convolve_on_cpu(const Network& network, const Pass& pass, Instructions allowed) {
  const Instructions instructions = best_up_to(allowed);
  auto* convolve = convolve_portably;
#ifdef __x86_64__
  if (instructions == Instructions::avx2) convolve = convolve_with_avx2;
  if (instructions == Instructions::vnni) convolve = convolve_with_vnni;
#endif
  RowConvolver convolver(network, pass, instructions);
  for (int y = pass.first_row; y < pass.end_row; ++y) convolve(convolver, y);
}

}  // namespace aco_edges::network
