#include "network/weights_file.hpp"

#include <gtest/gtest.h>
#include <sys/stat.h>

#include <cmath>
#include <fstream>
#include <functional>

#include "samples.hpp"
#include "support/scratch.hpp"

namespace aco_edges::testing {
namespace {

using Layers = std::vector<network::Layer>;

// Layers: 1 the first, 2 down, 3 a block, 4 the coarse tensor, 5 its sum with 1, 6 a block, 7 the head.
Layers tiny_layers() { return random_layers({16, 32}, {0, 1}, 1); }

template <class Read, class Source>
std::string refusal_by(const Read& read, const Source& source) {
  try {
    read(source);
  } catch (const network::BadWeights& error) {
    return error.what();
  }
  return "accepted";
}

std::string refusal_of(std::span<const u8> bytes) { return refusal_by(network::parse_weights, bytes); }

TEST(WeightsFile, KeepsEveryLayer) {
  const std::vector<u8> file = file_of(small_layers());
  EXPECT_EQ(file_of(network::parse_weights(file)->layers()), file);
}

TEST(WeightsFile, TheChecksumIsZlibs) {
  EXPECT_EQ(network::adler32(std::vector<u8>{'a', 'b', 'c'}), 0x024D0127U);
  EXPECT_EQ(network::adler32(std::vector<u8>(3'000'000, 255)), 0xC231A556U);
}

TEST(WeightsFile, RefusesEveryCutAndEveryChangedByte) {
  std::vector<u8> file = file_of(tiny_layers());
  for (std::size_t place = 0; place < file.size(); place += place < 64 ? 1 : 61) {
    EXPECT_EQ(refusal_of(std::span(file).first(place)),
              place < 8 ? "not a weights file of aco-edges" : "the file is cut short");
    file[place] ^= 0x10;
    EXPECT_NE(refusal_of(file), "accepted") << place;
    file[place] ^= 0x10;
  }
}

TEST(WeightsFile, NamesWhatIsWrongWithTheFrame) {
  const auto changed = [](std::size_t place, u8 byte) {
    std::vector<u8> file = file_of(tiny_layers());
    file.resize(std::max(file.size(), place + 1));
    file[place] = byte;
    return refusal_of(file);
  };
  EXPECT_EQ(changed(8, 3), "the file has version 3 of the format, and this release reads versions 1 and 2");
  EXPECT_EQ(changed(15, 255), "the file claims more than 128 layers");
  EXPECT_EQ(changed(500, 128), "the file is damaged: its checksum is wrong");
  EXPECT_EQ(changed(100'000, 0), "the file goes on after its end");
  EXPECT_EQ(refusal_of(file_of({})), "a network has 1 to 128 layers");
}

TEST(WeightsFile, NamesTheLayerThatBreaksALimit) {
  const std::pair<std::function<void(Layers&)>, std::string> cases[] = {
      {[](Layers& layers) { layers[2].kernel = 5; }, "layer 3 has a kernel other"},
      {[](Layers& layers) { layers[2].channels = 24; }, "layer 3 has channels"},
      {[](Layers& layers) { layers[2].channels = -16; }, "layer 3 has channels"},
      {[](Layers& layers) { layers[2].channels = 1 << 30; }, "layer 3 has channels"},
      {[](Layers& layers) { layers[2].input = 3; }, "layer 3 reads a tensor"},
      {[](Layers& layers) { layers[2].coarse = -1; }, "layer 3 reads a tensor"},
      {[](Layers& layers) { layers[2].input = 0; }, "layer 3 breaks the rule"},
      {[](Layers& layers) { layers[0].kernel = 3; }, "layer 1 breaks the rule"},
      {[](Layers& layers) { layers[0].weights[5] = 65; }, "layer 1 has a weight beyond 64"},
      {[](Layers& layers) { layers[2].weights[5] = -128; }, "layer 3 has a weight beyond 127"},
      {[](Layers& layers) { layers[2].factors[0][1] = NAN; }, "layer 3 has a scale"},
      {[](Layers& layers) { layers[2].factors[1][1] = -1e7F; }, "layer 3 has a scale"},
      {[](Layers& layers) { layers[2].factors[2][1] = 1e-30F; }, "layer 3 has a scale"},
      {[](Layers& layers) { layers[5].residual = 4; }, "layer 6 has a residual"},
      {[](Layers& layers) { layers[4].coarse = 3; }, "layer 5 has a coarse tensor"},
      {[](Layers& layers) { layers[4].coarse = 0; }, "layer 4 writes a tensor that nothing reads"},
      {[](Layers& layers) { layers.resize(3); }, "layer 3 is the last, but no head"},
      {[](Layers& layers) { layers = random_layers(std::vector(7, 16), std::vector(7, 0), 1); },
       "layer 7 lies below level 6"},
  };
  for (const auto& [change, start] : cases) {
    Layers layers = tiny_layers();
    change(layers);
    EXPECT_EQ(refusal_of(file_of(layers)).substr(0, start.size()), start);
  }
}

using WeightsOnDisk = test::InScratchFolder;

TEST_F(WeightsOnDisk, RefusesWhatIsNoSmallRegularFile) {
  const auto refusal = [](const std::filesystem::path& path) {
    return refusal_by(network::read_weights, path);
  };
  EXPECT_EQ(refusal("missing"), "No such file or directory");
  EXPECT_EQ(refusal("."), "Is a directory");
  ASSERT_EQ(mkfifo("pipe", 0600), 0);
  EXPECT_EQ(refusal("pipe"), "not a regular file");
  std::ofstream("file").flush();
  EXPECT_EQ(refusal("file"), "not a weights file of aco-edges");
  std::filesystem::resize_file("file", 32'000'001);
  EXPECT_EQ(refusal("file"), "larger than the 32 MB that a weights file may have");
}

}  // namespace
}  // namespace aco_edges::testing
