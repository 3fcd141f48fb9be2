#include "io/matlab_file.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <fstream>
#include <memory>
#include <mutex>
#include <string>

#include "aco_edges/errors.hpp"
#include "io/files.hpp"
#include "io/folder.hpp"
#include "io/matlab_check.hpp"
#include "io/matlab_matrix.hpp"
#include "io/read_image.hpp"

namespace aco_edges::io {
namespace {

namespace fs = std::filesystem;
using Layout = MatlabMaps::Layout;
using Variable = std::unique_ptr<matvar_t, decltype(&Mat_VarFree)>;

struct NamedLayout {
  std::string name;
  Layout layout;
};

// matio has one log for all files, and the HDF5 library behind version 7.3 is not thread-safe.
std::mutex matio_mutex;
bool matio_failed = false;

// The text is const in newer versions of matio.
template <class Text>
void note_failure(int level, Text* /*message*/) {
  if ((level & (MATIO_LOG_LEVEL_ERROR | (MATIO_LOG_LEVEL_CRITICAL))) != 0) matio_failed = true;
}

std::size_t element_count(const matvar_t& variable) {
  std::size_t count = 1;
  for (int axis = 0; axis < variable.rank; ++axis) count *= variable.dims[axis];
  return count;
}

matvar_t* wanted_field(matvar_t* structs, std::size_t index, MatlabField field) {
  matvar_t* regions = Mat_VarGetStructFieldByName(structs, "Segmentation", index);
  if (field != MatlabField::boundaries && regions != nullptr) return regions;
  if (field == MatlabField::labels) throw ImageError("an annotator has no field Segmentation");
  if (matvar_t* boundaries = Mat_VarGetStructFieldByName(structs, "Boundaries", index)) return boundaries;
  throw ImageError(std::string("an annotator has no field Boundaries") +
                   (regions != nullptr ? "; `--truth-as outlines` takes its Segmentation" : ""));
}

void collect_matrices(matvar_t* variable, MatlabField field, std::vector<const matvar_t*>& matrices) {
  if (variable == nullptr || variable->dims == nullptr) throw_damaged_matlab_file();
  if (variable->class_type != MAT_C_CELL && variable->class_type != MAT_C_STRUCT) {
    matrices.push_back(variable);
    return;
  }
  for (std::size_t i = 0; i < element_count(*variable); ++i) {
    if (variable->data == nullptr) throw_damaged_matlab_file();
    collect_matrices(variable->class_type == MAT_C_CELL ? Mat_VarGetCell(variable, static_cast<int>(i))
                                                        : wanted_field(variable, i, field),
                     field, matrices);
  }
}

// The variable's matrices, which are real, two-dimensional, of one size and within the limit.
std::vector<const matvar_t*> checked_matrices(const Variable& variable, Layout layout, MatlabField field,
                                              std::uint64_t max_pixels) {
  if (matio_failed) throw_damaged_matlab_file();
  std::vector<const matvar_t*> matrices;
  collect_matrices(variable.get(), field, matrices);
  // A class that is absent may be an empty cell.
  if (layout == Layout::classes) {
    std::erase_if(matrices, [](const matvar_t* matrix) { return element_count(*matrix) == 0; });
  }
  if (matrices.empty()) throw ImageError("the MAT-file holds no annotator");
  for (const matvar_t* matrix : matrices) {
    if (!matrix_size(*matrix)) throw ImageError("an annotator's map is not a matrix of real numbers");
    if (matrix_size(*matrix) != matrix_size(*matrices[0]))
      throw ImageError("the annotators' maps differ in size");
  }
  const std::uint64_t pixels = element_count(*matrices[0]);
  const std::uint64_t most_in_all = std::max(max_pixels, kDefaultMaxPixels);
  if (pixels > max_pixels || matrices.size() > most_in_all / pixels) {
    throw ImageError("has more than " + std::to_string(pixels > max_pixels ? max_pixels : most_in_all) +
                     " pixels; --max-pixels raises the limit");
  }
  return matrices;
}

// Looks at all the variables, since newer versions of matio log a failure when asked for a missing one.
NamedLayout choose_variable(mat_t& file, MatlabField field) {
  const bool wants_labels = field == MatlabField::labels;
  const std::array<NamedLayout, 4> known{{{"groundTruth", Layout::annotators},
                                          {wants_labels ? "Segmentation" : "Boundaries", Layout::annotators},
                                          {wants_labels ? "segs" : "GTcls", Layout::classes},
                                          {"GTinst", Layout::classes}}};
  auto best = known.end();
  std::vector<std::string> matrices;
  while (const Variable variable{Mat_VarReadNextInfo(&file), Mat_VarFree}) {
    // MATLAB keeps the insides of objects in a nameless variable.
    if (variable->name == nullptr || *variable->name == '\0') continue;
    best = std::ranges::find(known.begin(), best, variable->name, &NamedLayout::name);
    if (best == known.begin()) break;
    const auto size = matrix_size(*variable);
    if (size && std::ranges::min(*size) > 1) matrices.emplace_back(variable->name);
  }
  if (best != known.end()) return *best;
  if (matio_failed) throw_damaged_matlab_file();
  if (matrices.size() == 1) return {matrices[0], Layout::single};
  if (matrices.empty()) {
    throw ImageError("the MAT-file has no variable groundTruth, " + known[1].name + ", " + known[2].name +
                     " or GTinst, and no matrix");
  }
  throw ImageError("the MAT-file has several matrices, such as " + matrices[0] + " and " + matrices[1] +
                   "; save the map alone");
}

// A ucm2 has an element for each pixel, crack and corner. Berkeley's code scores the lower right corners.
Image corners_of(const Image& ucm) {
  Image image(ucm.width() / 2, ucm.height() / 2, 1, ucm.type());
  const std::size_t size = bytes_per_sample(ucm.type());
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      std::memcpy(image.row(y) + x * size, ucm.row(2 * y + 2) + (2 * x + 2) * size, size);
    }
  }
  return image;
}

MatlabMaps read_maps(const fs::path& path, MatlabField field, std::uint64_t max_pixels) {
  const MatlabState state = check_matlab_file(read_file(path));
  if (state == MatlabState::foreign) throw ImageError("is not a MAT-file of version 5 to 7.3");
  if (state == MatlabState::damaged) throw_damaged_matlab_file();

  const std::lock_guard lock(matio_mutex);
  Mat_LogInitFunc("aco-edges", note_failure);
  matio_failed = false;
  const std::unique_ptr<mat_t, decltype(&Mat_Close)> file(Mat_Open(path.c_str(), MAT_ACC_RDONLY), Mat_Close);
  if (!file) throw_damaged_matlab_file();
  const auto [name, layout] = choose_variable(*file, field);
  matio_failed = false;  // Other variables may be of kinds that matio does not know.
  const Variable header(Mat_VarReadInfo(file.get(), name.c_str()), Mat_VarFree);
  checked_matrices(header, layout, field, max_pixels);  // Before the pixels are allocated.
  const Variable variable(Mat_VarRead(file.get(), name.c_str()), Mat_VarFree);
  MatlabMaps result{{}, layout};
  for (const matvar_t* matrix : checked_matrices(variable, layout, field, max_pixels)) {
    result.maps.push_back(matrix_image(*matrix));
  }
  Image& first = result.maps[0];
  if (name == "ucm2" && first.width() % 2 == 1 && first.height() % 2 == 1) first = corners_of(first);
  return result;
}

}  // namespace

bool is_matlab_file(const fs::path& path) {
  std::error_code ignored;
  if (is_stdio(path) || !fs::is_regular_file(path, ignored)) return false;
  std::array<char, 6> start{};
  std::ifstream(path, std::ios::binary).read(start.data(), start.size());
  return std::string_view(start.data(), start.size()) == "MATLAB" || extension_of(path) == ".mat";
}

MatlabMaps read_matlab_maps(const fs::path& path, MatlabField field, std::uint64_t max_pixels) {
  try {
    return read_maps(path, field, max_pixels);
  } catch (const ImageError& error) {
    throw FileError(path, error.what());
  }
}

Image read_map(const fs::path& path, std::uint64_t max_pixels) {
  if (!is_matlab_file(path)) return read_map_image(path, max_pixels);
  std::vector<Image> maps = read_matlab_maps(path, MatlabField::boundaries, max_pixels).maps;
  if (maps.size() > 1) throw FileError(path, "holds several maps, which only a reference may do");
  return std::move(maps[0]);
}

std::vector<fs::path> list_maps(const fs::path& folder) {
  std::vector<fs::path> files = list_images(folder).images;
  for (const fs::path& path : fs::directory_iterator(folder)) {
    if (!path.filename().native().starts_with('.') && is_matlab_file(path)) files.push_back(path);
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace aco_edges::io
