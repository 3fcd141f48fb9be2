#include "cli/reference.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "aco_edges/errors.hpp"
#include "cli/eval/matlab_files.hpp"
#include "eval/maps.hpp"
#include "io/matlab_file.hpp"
#include "support/contains.hpp"
#include "support/encoders.hpp"
#include "support/scratch.hpp"

namespace aco_edges::test {
namespace {

using eval::EdgeMap;
using io::Polarity;
using Pixel = std::vector<double>;

EdgeMap cross() {
  return EdgeMap::where(21, 13, [](int x, int y) { return x == 5 || y == 9; });
}

Picture painted(const Pixel& ink, const Pixel& background) {
  const EdgeMap map = cross();
  return draw(map.width(), map.height(), static_cast<int>(ink.size()),
              [&](int x, int y, int channel) { return (map.at(x, y) ? ink : background)[channel]; });
}

class References : public InScratchFolder {
 protected:
  static cli::Reference read(const std::string& file, Polarity polarity = Polarity::automatic) {
    return cli::read_reference(file, {polarity}, 1000);
  }
  static void expect_cross(const std::string& content, Polarity expected) {
    put("file", content);
    const cli::Reference reference = read("file");
    EXPECT_TRUE(reference.annotators == std::vector{cross()});
    EXPECT_EQ(reference.polarity, expected);
  }
  static std::string refusal(const std::string& file) {
    try {
      read(file);
    } catch (const io::FileError& error) {
      return error.what();
    }
    return "accepted";
  }
};

TEST_F(References, AnyInkOnAnyBackground) {
  const std::vector<std::tuple<Pixel, Pixel, Polarity>> forms{
      {{255}, {0}, Polarity::bright},
      {{0}, {255}, Polarity::dark},
      {{1}, {0}, Polarity::bright},
      {{0}, {1}, Polarity::dark},
      {{140}, {200}, Polarity::dark},
      {{0, 0, 255}, {0, 0, 0}, Polarity::bright},
      {{255, 255, 0}, {255, 255, 255}, Polarity::dark},
      {{255, 255}, {0, 255}, Polarity::bright},
      {{0, 255}, {0, 0}, Polarity::alpha},
      {{9, 200, 9, 128}, {255, 255, 255, 0}, Polarity::alpha},
  };
  for (const auto& [ink, background, polarity] : forms) {
    SCOPED_TRACE(testing::PrintToString(ink));
    expect_cross(png_file(painted(ink, background)), polarity);
    expect_cross(png_file(painted(ink, background), {.bits = 16}), polarity);
  }
}

TEST_F(References, RingingHalosAndNanAreNoEdges) {
  expect_cross(jpeg_file(painted({255}, {0})), Polarity::bright);
  expect_cross(jpeg_file(painted({0}, {255})), Polarity::dark);
  Picture soft = painted({0.8}, {0});
  soft.samples[4] = soft.samples[6] = 0.3;
  soft.samples[0] = NAN;
  expect_cross(tiff_file({{.picture = soft, .bits = 32, .sample_format = 3}}), Polarity::bright);
  EXPECT_EQ(read("file").doubt, "");
  EXPECT_TRUE(cli::to_binary_edges(io::read_map("file", 1000), Polarity::automatic).had_shades);
}

TEST_F(References, ABlankOneHasNoEdges) {
  for (const double level : {0, 128, 255}) {
    put("blank.png", png_file(painted({level}, {level})));
    EXPECT_TRUE(read("blank.png").annotators[0].points().empty()) << level;
  }
}

TEST_F(References, ThePolarityCanBeOverridden) {
  put("cross.png", png_file(painted({255}, {0})));
  write_matlab("cross.mat", matlab_matrix(cross(), "Boundaries"));
  for (const char* file : {"cross.png", "cross.mat"}) {
    EXPECT_EQ(read(file, Polarity::dark).annotators[0].points().size(), 21 * 13 - cross().points().size());
    EXPECT_THROW(read(file, Polarity::alpha), io::FileError);
  }
}

TEST_F(References, MatFilesOfEachVersionAndType) {
  const EdgeMap second = EdgeMap::where(21, 13, [](int x, int y) { return x == 2 * y; });
  for (const mat_ft version : {MAT_FT_MAT5, MAT_FT_MAT73}) {
    for (const matio_compression compression : {MAT_COMPRESSION_NONE, MAT_COMPRESSION_ZLIB}) {
      write_matlab("truth.mat",
                   matlab_ground_truth({matlab_matrix(cross()),
                                        matlab_matrix<double>(second, nullptr, MAT_C_DOUBLE, MAT_T_DOUBLE)}),
                   compression, version);
      EXPECT_TRUE(read("truth.mat").annotators == (std::vector{cross(), second}));
      write_matlab("bare.mat", matlab_matrix<std::int32_t>(cross(), "Boundaries", MAT_C_INT32, MAT_T_INT32),
                   compression, version);
      expect_cross(text_of("bare.mat"), Polarity::bright);
    }
  }
}

TEST_F(References, ASparseMatrix) {
  std::array<mat_uint32_t, 2> rows{1, 0};
  std::array<mat_uint32_t, 4> column_starts{0, 1, 1, 2};
  std::array<double, 2> values{1, 1};
  mat_sparse_t sparse{2, rows.data(), 2, column_starts.data(), 4, 2, values.data()};
  std::array<std::size_t, 2> size{2, 3};
  write_matlab("sparse.mat",
               Mat_VarCreate("Boundaries", MAT_C_SPARSE, MAT_T_DOUBLE, 2, size.data(), &sparse, 0));
  EXPECT_TRUE(read("sparse.mat").annotators[0] == eval::drawn({"..#", "#.."}));
}

TEST_F(References, TheClassesOfSbdAreOneAnnotator) {
  const auto column = [](int at) { return EdgeMap::where(21, 13, [=](int x, int) { return x == at; }); };
  for (const char* name : {"GTcls", "GTinst"}) {
    std::array<std::size_t, 2> single{1, 1};
    const char* field = "Boundaries";
    matvar_t* classes = Mat_VarCreateStruct(name, 2, single.data(), &field, 1);
    Mat_VarSetStructFieldByName(
        classes, field, 0,
        matlab_cells(nullptr, {matlab_matrix(column(3)), matlab_matrix(EdgeMap(21, 13)),
                               matlab_matrix(column(9)), matlab_matrix(column(10))}));
    write_matlab("sbd.mat", classes);
    const cli::Reference reference = read("sbd.mat");
    ASSERT_EQ(reference.annotators.size(), 1);
    // The two sides of one border count once.
    EXPECT_NEAR(static_cast<double>(reference.annotators[0].count()), 2 * 13, 1);
  }
}

TEST_F(References, AMapIsAnyLoneMatrix) {
  std::array<float, 6> by_column{0, 0.25F, 0.5F, 0, 0, 1};
  std::array<std::size_t, 4> size{1, 1, 2, 3};
  write_matlab("map.mat",
               Mat_VarCreate("fused", MAT_C_SINGLE, MAT_T_SINGLE, 4, size.data(), by_column.data(), 0));
  EXPECT_TRUE(to_picture(io::read_map("map.mat", 1000)).samples ==
              (std::vector<double>{0, 0.5, 0, 0.25, 0, 1}));

  write_matlab("ucm.mat", matlab_matrix(eval::drawn({"#####", "##.##", "#.#..", "#####", "##.##"}), "ucm2"));
  EXPECT_TRUE(to_picture(io::read_map("ucm.mat", 1000)).samples == (std::vector<double>{1, 0, 0, 1}));

  write_matlab("other.mat", matlab_matrix(cross(), "O"));
  put("two.mat", text_of("map.mat") + text_of("other.mat").substr(128));
  EXPECT_CONTAINS(refusal("two.mat"), "several matrices, such as fused and O");
}

TEST_F(References, OutlinesAreBetweenLabelsOfAnyForm) {
  const EdgeMap borders = EdgeMap::where(21, 13, [](int x, int) { return x == 6 || x == 13; });
  const auto outlined = [](const char* file) {
    return cli::read_reference(file, {.kind = eval::TruthAs::outlines}, 1000);
  };
  const std::vector<std::vector<Pixel>> palettes{{{0}, {1}, {2}},
                                                 {{255}, {0}, {255}},
                                                 {{200, 0, 0}, {0, 200, 0}, {0, 200, 1}},
                                                 {{9, 0}, {9, 255}, {7, 0}}};
  for (const std::vector<Pixel>& colours : palettes) {
    put("labels.png", png_file(draw(21, 13, static_cast<int>(colours[0].size()),
                                    [&](int x, int, int channel) { return colours[x / 7][channel]; })));
    EXPECT_TRUE(outlined("labels.png").annotators[0] == borders) << testing::PrintToString(colours);
  }

  const auto is_inside = [](int x, int) { return x / 7 == 1; };
  put("mask.jpg", jpeg_file(draw(21, 13, 1, [&](int x, int y, int) { return is_inside(x, y) ? 200 : 30; })));
  put("soft.png", png_file(draw(21, 13, 1, [&](int x, int y, int) {
        return is_inside(x, y) ? 255 : (x == 6 ? 90 : 0);
      })));
  write_matlab("regions.mat",
               matlab_ground_truth({matlab_matrix(EdgeMap::where(21, 13, is_inside))}, "Segmentation"));
  for (const char* file : {"mask.jpg", "soft.png", "regions.mat"}) {
    EXPECT_TRUE(outlined(file).annotators[0] == borders) << file;
    EXPECT_EQ(outlined(file).doubt, "") << file;
  }
  put("blended.png", png_file(draw(21, 13, 1, [](int x, int, int) {
        return x < 7 ? 0 : (x == 7 ? 45 : (x < 14 ? 90 : 255));
      })));
  EXPECT_CONTAINS(outlined("blended.png").doubt, "not exact labels");
}

TEST_F(References, OddMatFilesAreRefusedWithTheCause) {
  write_matlab("other.mat", matlab_matrix(EdgeMap(3, 1), "x"));
  EXPECT_CONTAINS(refusal("other.mat"), "other.mat: the MAT-file has no variable groundTruth");
  write_matlab("field.mat", matlab_ground_truth({matlab_matrix(cross())}, "Segmentation"));
  EXPECT_CONTAINS(refusal("field.mat"), "no field Boundaries");
  write_matlab("sizes.mat", matlab_ground_truth({matlab_matrix(cross()), matlab_matrix(EdgeMap(3, 3))}));
  EXPECT_CONTAINS(refusal("sizes.mat"), "differ in size");
  write_matlab("large.mat", matlab_ground_truth({matlab_matrix(EdgeMap(40, 40))}));
  EXPECT_CONTAINS(refusal("large.mat"), "--max-pixels");
  put("text.mat", "1 0 1");
  EXPECT_CONTAINS(refusal("text.mat"), "is not a MAT-file");
}

TEST_F(References, AMatFileCutAnywhereIsRefused) {
  for (const auto& [version, compression, stride] : {std::tuple{MAT_FT_MAT5, MAT_COMPRESSION_NONE, 3},
                                                     {MAT_FT_MAT5, MAT_COMPRESSION_ZLIB, 1},
                                                     {MAT_FT_MAT73, MAT_COMPRESSION_NONE, 401}}) {
    write_matlab("whole.mat", matlab_ground_truth({matlab_matrix(cross()), matlab_matrix(cross())}),
                 compression, version);
    const std::string whole = text_of("whole.mat");
    for (auto length = std::ssize(whole) - 1; length >= 0; length -= stride) {
      put("cut.mat", whole.substr(0, length));
      EXPECT_CONTAINS(refusal("cut.mat"), "cut.mat: ") << length;
    }
  }
}

TEST_F(References, DimensionsThatPromiseMoreThanTheDataAreRefused) {
  write_matlab("whole.mat", matlab_ground_truth({matlab_matrix(cross())}), MAT_COMPRESSION_NONE);
  std::string bytes = text_of("whole.mat");
  const std::size_t size_at = bytes.find(std::string{13, 0, 0, 0, 21, 0, 0, 0});
  ASSERT_NE(size_at, std::string::npos);
  bytes[size_at] = 14;
  put("taller.mat", bytes);
  EXPECT_CONTAINS(refusal("taller.mat"), "damaged");
}

TEST_F(References, ACompressedMatFileWithAFlippedBitIsNeverMisread) {
  write_matlab("whole.mat", matlab_ground_truth({matlab_matrix(cross())}));
  const std::string whole = text_of("whole.mat");
  std::mt19937 random(6);
  int refused = 0;
  for (int trial = 0; trial < 400; ++trial) {
    std::string bytes = whole;
    char& byte = bytes[124 + random() % (bytes.size() - 124)];
    byte = static_cast<char>(byte ^ 1 << random() % 8);
    put("flipped.mat", bytes);
    if (refusal("flipped.mat") != "accepted") {
      ++refused;
    } else {
      expect_cross(bytes, Polarity::bright);  // Padding bits mean nothing.
    }
  }
  EXPECT_GT(refused, 360);
}

template <class Sample>
std::vector<std::uint16_t> strengths(PixelType type, const std::vector<Sample>& samples) {
  io::Image image(static_cast<int>(samples.size()), 1, 1, type);
  std::ranges::copy(samples, image.row<Sample>(0));
  return cli::to_graded_edges(image, Polarity::automatic).map.values;
}

TEST(GradedMaps, KeepTheirScaleInEveryType) {
  using Values = std::vector<std::uint16_t>;
  EXPECT_EQ(strengths<std::uint8_t>(PixelType::uint8, {0, 0, 51, 102}), (Values{0, 0, 13107, 26214}));
  EXPECT_EQ(strengths<std::uint8_t>(PixelType::uint8, {255, 255, 255, 255, 153}),
            (Values{0, 0, 0, 0, 26214}));
  EXPECT_EQ(strengths<std::uint8_t>(PixelType::uint8, {0, 1, 1}), (Values{0, 65535, 65535}));
  EXPECT_EQ(strengths<std::uint16_t>(PixelType::uint16, {0, 7, 40000}), (Values{0, 7, 40000}));
  EXPECT_EQ(strengths<float>(PixelType::float32, {0, NAN, 0.2F}), (Values{0, 0, 13107}));
  EXPECT_THROW(strengths<float>(PixelType::float32, {0, 0, 3}), ImageError);
}

}  // namespace
}  // namespace aco_edges::test
