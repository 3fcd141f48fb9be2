// What the page's worker knows and can do. types.d.ts has the shapes of the requests and answers.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "cli/reference.hpp"
#include "io/image.hpp"
#include "web/parameter_rows.hpp"

namespace aco_edges::web {

struct Answer {
  Json json = Json::object();
  std::string data{};
};

class Session {
 public:
  // Throws the library's errors, and MissingWeights.
  Answer answer(const Json& request, std::string_view data);

 private:
  Detector& detector_for(const Json& request);
  const Detection& detection_for(const Json& request, Outputs outputs);
  Answer picture(const Json& request);
  Answer film(const Json& request);
  Answer file(const Json& request);

  io::Image image_;
  cli::Reference reference_;
  // The latest of each, so that another view of a result comes at once.
  std::string parameter_file_;
  std::optional<Detector> detector_;
  Outputs detected_;
  Detection detection_;
};

}  // namespace aco_edges::web
