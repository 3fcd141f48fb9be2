// The scores of a set as text and JSON.
#pragma once

#include <string>
#include <vector>

#include "cli/console.hpp"
#include "cli/eval/results.hpp"
#include "cli/table.hpp"

namespace aco_edges::cli {

// ODS, OIS, AP, R50 and the binary maps' F, or the regions' five scores, in a table's row or as JSON keys.
std::vector<std::string> score_headings(std::vector<std::string> before, bool of_regions);
std::vector<std::string> score_cells(std::vector<std::string> before, const Evaluation& evaluation);
Json scores_json(const Evaluation& evaluation);

// The standard deviation is that of a sample, and 0 for one value.
std::pair<double, double> mean_and_deviation(const std::vector<double>& values);

// The same scores over an entry's seeds.
std::vector<std::string> mean_score_cells(std::vector<std::string> before, const EvalResults::Entry& entry);
Json seeds_json(const EvalResults::Entry& entry);

Table score_table(const EvalResults& results);

// A row for each method, under the keys of its JSON. Only the first column is text.
Table methods_data(const EvalResults& results);

// The protocol's settings, the polarities that were found, and each method's note; a sentence a line.
std::vector<std::string> settings_lines(const EvalSet& set, const EvalResults& results);

Json to_json(const EvalSet& set, const EvalResults& results, const EvalResults::Entry& entry);

}  // namespace aco_edges::cli
