// MAT-files for the tests, written with matio.
#pragma once

#include <matio.h>

#include <array>
#include <filesystem>
#include <stdexcept>
#include <vector>

#include "eval/edge_map.hpp"

namespace aco_edges::test {

template <class Sample = std::uint8_t>
matvar_t* matlab_matrix(const eval::EdgeMap& map, const char* name = nullptr,
                        matio_classes kind = MAT_C_UINT8, matio_types type = MAT_T_UINT8) {
  std::array<std::size_t, 2> size{static_cast<std::size_t>(map.height()),
                                  static_cast<std::size_t>(map.width())};
  std::vector<Sample> by_column(size[0] * size[1]);
  for (const auto [x, y] : map.points()) by_column[x * size[0] + y] = 1;
  return Mat_VarCreate(name, kind, type, 2, size.data(), by_column.data(), 0);
}

inline matvar_t* matlab_cells(const char* name, const std::vector<matvar_t*>& contents) {
  std::array<std::size_t, 2> row{1, contents.size()};
  matvar_t* cells = Mat_VarCreate(name, MAT_C_CELL, MAT_T_CELL, 2, row.data(), nullptr, 0);
  int index = 0;
  for (matvar_t* content : contents) Mat_VarSetCell(cells, index++, content);
  return cells;
}

// The layout of BSDS: a row of cells, each a struct.
inline matvar_t* matlab_ground_truth(std::vector<matvar_t*> annotators, const char* field = "Boundaries") {
  std::array<std::size_t, 2> single{1, 1};
  for (matvar_t*& annotator : annotators) {
    matvar_t* const matrix = annotator;
    annotator = Mat_VarCreateStruct(nullptr, 2, single.data(), &field, 1);
    Mat_VarSetStructFieldByName(annotator, field, 0, matrix);
  }
  return matlab_cells("groundTruth", annotators);
}

// Frees the variable.
inline void write_matlab(const std::filesystem::path& path, matvar_t* variable,
                         matio_compression compression = MAT_COMPRESSION_ZLIB, mat_ft version = MAT_FT_MAT5) {
  mat_t* file = Mat_CreateVer(path.c_str(), nullptr, version);
  if (file == nullptr || Mat_VarWrite(file, variable, compression) != 0) throw std::runtime_error(path);
  Mat_VarFree(variable);
  Mat_Close(file);
}

}  // namespace aco_edges::test
