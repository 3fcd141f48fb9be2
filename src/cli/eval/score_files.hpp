// The scores of a set as files for other programs.
#pragma once

#include <map>
#include <string>

#include "cli/eval/results.hpp"

namespace aco_edges::cli {

// Throws UsageError for names that --report and --csv cannot take. Either may be empty.
void check_report_and_csv(const std::filesystem::path& report, const std::filesystem::path& csv);

// Any bytes, as one field.
std::string csv_text(std::string_view name);

// Each file's text, by its name.
std::map<std::string, std::string> berkeley_files(const eval::Benchmark& benchmark);

// Each image's scores; for edges at its best threshold.
std::string images_csv(const EvalSet& set, const Evaluation& evaluation);

std::string methods_csv(const EvalResults& results);

}  // namespace aco_edges::cli
