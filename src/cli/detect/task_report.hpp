// What is said about one task, alone or in a batch.
#pragma once

#include <exception>
#include <string>

#include "cli/console.hpp"
#include "cli/detect/plan.hpp"
#include "cli/detect/task_reader.hpp"

namespace aco_edges::cli {

// "FILE", or "FILE, page 3".
std::string name_of(const Task& task);

// One line that names a file.
std::string describe_failure(const Task& task, const std::exception& error);

// Prints the notice for a result that is nearly blank though its image is not, and returns whether it did.
bool explain_if_blank(const Task& task, const TaskInput& input, const Parameters& parameters,
                      const Summary& summary);

double total_length(const std::vector<Contour>& contours);

struct ContourTotals {
  std::size_t contours = 0;
  double length = 0;
};

inline ContourTotals totals_of(const Detection& detection) {
  return {detection.contours.size(), total_length(detection.contours)};
}

Json to_json(const Task& task, const DetectSettings& settings, const io::World& world,
             const Detection& detection);

Json to_json(const Task& task, const DetectSettings& settings, const io::World& world,
             const Summary& detection, const ContourTotals& totals);

std::string what_was_found(const Summary& summary, const ContourTotals& totals, const Outputs& outputs,
                           const io::World& world);

// One line on stdout, and any scores. If the map went there, only those, on stderr.
void tell_people(const Task& task, const Summary& summary, const std::string& found,
                 const std::string& scores = "");

// Prints its notices and failures, and returns whether there were no failures.
bool report_plan(const Plan& plan);

}  // namespace aco_edges::cli
