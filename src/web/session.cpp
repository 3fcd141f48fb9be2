#include "web/session.hpp"

#include "cli/colony_film.hpp"
#include "cli/detect/map_picture.hpp"
#include "cli/detect/region_pictures.hpp"
#include "cli/diff_picture.hpp"
#include "cli/parameter_file.hpp"
#include "core/maps.hpp"
#include "detector/advice.hpp"
#include "detector/parameter_table.hpp"
#include "io/display.hpp"
#include "web/weights.hpp"

namespace aco_edges::web {
namespace {

// A browser gives four channels, whatever the file has.
io::Image from_rgba(const Json& request, std::string_view rgba) {
  io::Image image(request.at("width"), request.at("height"), request.at("channels"));
  if (rgba.size() != 4 * image.pixel_count()) throw ImageError("the pixels do not fill the image");
  std::uint8_t* sample = image.row(0);
  for (std::size_t pixel = 0; pixel < rgba.size(); pixel += 4) {
    sample = std::copy_n(&rgba[pixel], io::colour_channels(image), sample);
    if (io::has_alpha(image)) *sample++ = rgba[pixel + 3];
  }
  return image;
}

std::string to_rgba(const io::Image& image) {
  std::string rgba(4 * image.pixel_count(), '\xFF');
  const std::uint8_t* sample = image.row(0);
  for (std::size_t pixel = 0; pixel < rgba.size(); pixel += 4, sample += image.channels()) {
    for (int colour = 0; colour < 3; ++colour)
      rgba[pixel + colour] = static_cast<char>(sample[image.channels() == 1 ? 0 : colour]);
  }
  return rgba;
}

cli::ReferenceOptions reference_options(const std::string& kind) {
  if (kind == "lines") return {};
  return {.kind = kind == "outlines" ? eval::TruthAs::outlines : eval::TruthAs::centres};
}

}  // namespace

Answer Session::answer(const Json& request, std::string_view data) {
  const std::string task = request.at("task");
  if (task == "presets") return {list_presets()};
  if (task == "describe") return {describe_parameters(request)};
  if (task == "picture") return picture(request);
  if (task == "film") return film(request);
  if (task == "file") return file(request);
  if (task == "weights") {
    supply_weights(request.at("name"), std::string(data));
  } else if (task == "image") {
    detected_ = {};
    image_ = from_rgba(request, data);
  } else if (task == "reference") {
    reference_ = cli::to_reference_lines(from_rgba(request, data), reference_options(request.at("kind")));
  } else {
    throw std::invalid_argument("no task " + task);
  }
  return {};
}

Detector& Session::detector_for(const Json& request) {
  const Parameters parameters = parameters_of(request);
  if (std::string text = cli::to_toml(parameters); !detector_ || text != parameter_file_) {
    detected_ = {};
    detector_.emplace(parameters, DeviceOptions{.device = "cpu", .threads = 1});
    parameter_file_ = std::move(text);
  }
  return *detector_;
}

const Detection& Session::detection_for(const Json& request, Outputs outputs) {
  Detector& detector = detector_for(request);
  bool is_known = true;
  for_each_map([&](const auto& map) {
    is_known &= !(outputs.*map.is_wanted) || detected_.*map.is_wanted;
    outputs.*map.is_wanted |= detected_.*map.is_wanted;
  });
  if (!is_known) {
    detection_ = detector.detect_all(image_.view(), outputs);
    detected_ = outputs;
  }
  return detection_;
}

Answer Session::picture(const Json& request) {
  const std::string view = request.at("view");
  cli::Shown shown = cli::map_named(view);
  shown.is_overlay = request.at("overlay");
  Outputs outputs = only(shown.map);
  outputs.edges = true;
  const Detection& detection = detection_for(request, outputs);
  const Parameters& parameters = detector_->parameters();
  Answer answer{{{"edgePixels", detection.edge_pixels},
                 {"milliseconds", detection.milliseconds},
                 {"automatic", automatic_values(parameters, detection, shown.is_regions())}}};
  if (shown.is_regions()) answer.json["regions"] = detection.region_count;
  if (const auto advice = advise(image_.view(), parameters, detection))
    answer.json["advice"] = {{"cause", advice->cause}, {"remedy", advice->remedy}};

  eval::Outcome outcome;
  if (request.at("scored")) {
    eval::Compared compared = eval::compare(
        eval::EdgeMap::from_bytes(detection.width, detection.height, detection.edges), reference_.annotators,
        {}, view == "errors" ? eval::Detail::outcome : eval::Detail::counts);
    answer.json["scores"] = {{"precision", compared.scores.precision},
                             {"recall", compared.scores.recall},
                             {"f", compared.scores.f},
                             {"doubt", reference_.doubt}};
    outcome = std::move(compared.outcome);
  }
  if (view == "errors") {
    answer.data = to_rgba(cli::draw_diff(outcome, detection.width, detection.height, &image_));
  } else if (shown.is_regions() && !shown.is_overlay) {
    answer.data = to_rgba(cli::draw_mean_colours(image_, detection));
  } else if (view != "image") {
    answer.data = to_rgba(cli::draw_map(shown, image_, detection, 1, false));
  }
  return answer;
}

Answer Session::film(const Json& request) {
  Detector& detector = detector_for(request);
  if (detector.parameters().get("no-ants") == "true")
    throw ParameterError("no-ants", "leaves no colony to play");
  constexpr int kLongestSide = 800;
  const int reduction = io::reduction_to_fit(image_.width(), image_.height(), kLongestSide);
  const int width = io::reduced_length(image_.width(), reduction);
  const int height = io::reduced_length(image_.height(), reduction);
  cli::ColonyFilm film(width, height);
  const Result result =
      detector.detect(image_.view(), {.observer = [&](const Snapshot& now) { film.add(now); }});
  Answer answer{{{"width", width},
                 {"height", height},
                 {"steps", result.steps},
                 {"colours", cli::ColonyFilm::kColours}}};
  for (const cli::ColonyFilm::Frame& frame : film.frames()) {
    answer.json["stepsDone"].push_back(frame.steps_done);
    answer.data.append(frame.marks.begin(), frame.marks.end());
  }
  return answer;
}

Answer Session::file(const Json& request) {
  if (request.at("format") == "toml") return {.data = cli::to_toml(parameters_of(request))};
  Detector& detector = detector_for(request);
  const bool of_regions = request.at("view") == "regions";
  const Detection found = detector.detect_all(
      image_.view(), {.contours = !of_regions, .labels = of_regions, .regions = of_regions});
  const std::vector<io::Rgb> colours = of_regions ? cli::mean_colours(image_, found) : std::vector<io::Rgb>();
  const io::VectorOptions options{
      .width = found.width,
      .height = found.height,
      .has_widths = finds_lines(detector.parameters()),
      .has_confidence = finds_objects(detector.parameters()),
      .colours = colours,
      .software = "aco-edges " + version(),
      .description = (of_regions ? "# map: regions\n" : "# map: edges\n") + parameter_file_};
  const auto format = request.at("format") == "svg" ? io::VectorFormat::svg : io::VectorFormat::csv;
  return {.data = of_regions ? io::encode_regions(found.regions, format, options)
                             : io::encode_contours(found.contours, format, options)};
}

}  // namespace aco_edges::web
