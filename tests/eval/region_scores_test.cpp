#include <gtest/gtest.h>

#include <cmath>
#include <numeric>
#include <random>

#include "aco_edges/errors.hpp"
#include "eval/region_counts.hpp"

namespace aco_edges::eval {
namespace {

using LabelRow = std::vector<std::int32_t>;

RegionScores score_rows(const LabelRow& found, const std::vector<LabelRow>& annotators) {
  const auto view = [](const LabelRow& row) {
    return ImageView{row.data(), static_cast<int>(row.size()), 1, 1, PixelType::int32};
  };
  std::vector<ImageView> views;
  views.reserve(annotators.size());
  for (const LabelRow& row : annotators) views.push_back(view(row));
  return compare_regions(view(found), views);
}

TEST(RegionScores, DoNotDependOnTheLabelsValues) {
  const RegionScores scores = score_rows({0, 7, 7, -3, 2'000'000'000}, {{0, 1, 1, 2, 3}});
  EXPECT_EQ(std::tie(scores.f1, scores.f1_70, scores.covering, scores.pri, scores.vi),
            std::tuple(1, 1, 1, 1, 0));
}

TEST(RegionScores, PairObjectsOverTheOverlapButNotTheGround) {
  // Overlaps of 3/4, 2/3 and exactly 1/2, and a false object.
  const RegionScores scores =
      score_rows({1, 1, 1, 0, 2, 2, 0, 3, 0, 0, 4}, {{1, 1, 1, 1, 2, 2, 2, 3, 3, 0, 0}});
  EXPECT_DOUBLE_EQ(scores.f1, 4 / 7.0);
  EXPECT_DOUBLE_EQ(scores.f1_70, 2 / 7.0);
  EXPECT_DOUBLE_EQ(scores.covering, (3 + 2 + 1 + 2 * 0.5) / 11);
}

TEST(RegionScores, AreMeansOverTheAnnotators) {
  const RegionScores scores = score_rows({1, 1, 2, 2}, {{1, 1, 1, 1}, {1, 1, 2, 2}});
  EXPECT_DOUBLE_EQ(scores.vi, 0.5);
  EXPECT_DOUBLE_EQ(scores.covering, 0.75);
}

TEST(RegionScores, TheRandIndexCountsPairsOfPixels) {
  std::mt19937 random(1);
  LabelRow found(60), truth(60);
  for (LabelRow* row : {&found, &truth}) {
    for (std::int32_t& label : *row) label = static_cast<std::int32_t>(random() % 4);
  }
  double agreeing = 0;
  for (int a = 0; a < 60; ++a) {
    for (int b = 0; b < a; ++b) agreeing += (found[a] == found[b]) == (truth[a] == truth[b]) ? 1 : 0;
  }
  EXPECT_NEAR(score_rows(found, {truth}).pri, agreeing / (60 * 59 / 2.0), 1e-12);
}

TEST(RegionScores, TakeALabelForEachPixel) {
  LabelRow found(1 << 17);
  std::iota(found.begin(), found.end(), 1);
  EXPECT_EQ(score_rows(found, {{found.rbegin(), found.rend()}}).f1, 1);
  EXPECT_NEAR(score_rows(found, {LabelRow(found.size(), 1)}).vi, 17, 1e-9);
}

TEST(RegionScores, NeedAReferenceOfTheSameSize) {
  EXPECT_THROW(score_rows({1, 2}, {{1, 2, 3}}), ImageError);
  EXPECT_THROW(score_rows({1, 2}, {}), ImageError);
}

}  // namespace
}  // namespace aco_edges::eval
