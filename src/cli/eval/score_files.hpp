// The scores of a set as files for other programs.
#pragma once

#include <map>
#include <string>

#include "cli/eval/results.hpp"

namespace aco_edges::cli {

// Each file's text, by its name.
std::map<std::string, std::string> berkeley_files(const eval::Benchmark& benchmark);

// Each image's scores; for edges at its best threshold.
std::string images_csv(const EvalSet& set, const Evaluation& evaluation);

std::string methods_csv(const EvalResults& results);

}  // namespace aco_edges::cli
