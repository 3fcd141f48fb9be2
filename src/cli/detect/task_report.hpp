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

Json to_json(const Task& task, const DetectSettings& settings, const io::World& world,
             const Detection& detection);

}  // namespace aco_edges::cli
