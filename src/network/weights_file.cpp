#include "network/weights_file.hpp"

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <string_view>

namespace aco_edges::network {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view kSignature = "ACOEDGEW";
constexpr std::size_t kMostBytes = 32'000'000;

class Reader {
 public:
  explicit Reader(std::span<const u8> bytes) : rest_(bytes) {}

  template <class T>
  std::vector<T> values(std::size_t count) {
    if (count > rest_.size() / sizeof(T)) throw BadWeights("the file is cut short");
    std::vector<T> result(count);
    std::memcpy(result.data(), rest_.data(), count * sizeof(T));
    rest_ = rest_.subspan(count * sizeof(T));
    return result;
  }

  template <class T>
  T value() {
    return values<T>(1).front();
  }

  [[nodiscard]] bool is_at_end() const { return rest_.empty(); }

 private:
  std::span<const u8> rest_;
};

Layer read_layer(Reader& reader, const std::vector<Layer>& earlier) {
  Layer layer;
  for (int* field : {&layer.kernel, &layer.channels, &layer.input, &layer.residual, &layer.coarse})
    *field = reader.value<std::int32_t>();
  check_shape(layer, earlier);
  for (std::vector<float>& factors : layer.factors) factors = reader.values<float>(layer.channels);
  layer.weights =
      reader.values<std::int8_t>(layer.channels * squared(layer.kernel) * channels_of(layer.input, earlier));
  return layer;
}

}  // namespace

u32 adler32(std::span<const u8> bytes) {
  constexpr u64 kModulus = 65521;
  constexpr std::size_t kRun = 1 << 20;  // Too short to overflow 64 bits.
  u64 sum = 1;
  u64 sum_of_sums = 0;
  for (std::size_t first = 0; first < bytes.size(); first += kRun) {
    for (const u8 byte : bytes.subspan(first, std::min(kRun, bytes.size() - first)))
      sum_of_sums += sum += byte;
    sum %= kModulus;
    sum_of_sums %= kModulus;
  }
  return static_cast<u32>(sum_of_sums << 16 | sum);
}

std::shared_ptr<const Network> parse_weights(std::span<const u8> bytes) {
  if (!std::ranges::equal(bytes.first(std::min(bytes.size(), kSignature.size())), kSignature))
    throw BadWeights("not a weights file of aco-edges");
  Reader reader(bytes.subspan(kSignature.size()));
  const auto version = reader.value<u32>();
  if (version != 1 && version != 2) {
    throw BadWeights("the file has version " + std::to_string(version) +
                     " of the format, and this release reads versions 1 and 2");
  }
  const u32 purpose = version == 1 ? 0 : reader.value<u32>();
  if (purpose > static_cast<u32>(Purpose::contours_at_any_exposure))
    throw BadWeights("the file holds a network for a purpose that this release does not know");
  const auto count = reader.value<u32>();
  if (count > kMostLayers) throw BadWeights("the file claims more than 128 layers");
  std::vector<Layer> layers;
  while (layers.size() < count) layers.push_back(read_layer(reader, layers));
  const auto checksum = reader.value<u32>();
  if (!reader.is_at_end()) throw BadWeights("the file goes on after its end");
  if (checksum != adler32(bytes.first(bytes.size() - sizeof checksum)))
    throw BadWeights("the file is damaged: its checksum is wrong");
  return std::make_shared<const Network>(std::move(layers), static_cast<Purpose>(purpose));
}

std::shared_ptr<const Network> read_weights(const std::filesystem::path& path) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  // Opening a pipe could wait for ever.
  if (error) throw BadWeights(error == std::errc::not_supported ? "not a regular file" : error.message());
  if (size > kMostBytes) throw BadWeights("larger than the 32 MB that a weights file may have");
  std::vector<u8> bytes(size);
  std::ifstream file(path, std::ios::binary);
  if (!file) throw BadWeights(std::generic_category().message(errno));
  file.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
  bytes.resize(file.gcount());
  return parse_weights(bytes);
}

}  // namespace aco_edges::network
