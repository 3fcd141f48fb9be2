// aco-edges compare: one edge map or label image against its reference.
#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <optional>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/label_images.hpp"
#include "cli/options.hpp"
#include "cli/same_size.hpp"
#include "cli/scorer.hpp"
#include "io/file_guard.hpp"
#include "io/matlab_file.hpp"
#include "io/read_image.hpp"

namespace aco_edges::cli {
namespace {

class CompareCommand : public Command {
 public:
  void add_options(CLI::App& app) override {
    app.footer(
        "Examples:\n"
        "  aco-edges compare found.png truth.png\n"
        "  aco-edges compare labels.png true-labels.png --map regions\n"
        "  aco-edges compare found.png truth.mat --tolerance 2px --diff diff.png --image photo.jpg");
    app.add_option("FOUND", found_path_, "The edge map or label image to score")
        ->type_name("FILE")
        ->required();
    scorer_.add_to(app, "REFERENCE");
    scorer_.flags().add_map_to(app);
    add_polarity(app, "--map-polarity", map_polarity_, "FOUND");
    app.add_option("--image", image_path_, "The image to draw the diff over")
        ->type_name("FILE")
        ->group(kScoringGroup);
    add_max_pixels(app, max_pixels_);
    add_json_flag(app, json_);
  }

  int run() override {
    io::protect_input(found_path_);
    io::protect_input(image_path_);
    scorer_.prepare(max_pixels_);
    print_line(scorer_.scores_regions() ? compare_labels() : compare_edges());
    return 0;
  }

 private:
  [[nodiscard]] std::string compare_labels() {
    const FoundLabels found = to_labels(read_label_image(found_path_, max_pixels_), map_polarity_);
    const std::optional<io::Image> image = read_background(found.labels);
    Json json{{"found", found_path_.string()}};
    const std::string text = scorer_.score(found.labels, image ? &*image : nullptr, json);
    if (!found.doubt.empty()) print_message(found_path_.string() + ": " + found.doubt);
    return json_ ? json_text(json) : text;
  }

  [[nodiscard]] std::string compare_edges() {
    const BinaryEdges found = naming_file(
        found_path_, [&] { return to_binary_edges(io::read_map(found_path_, max_pixels_), map_polarity_); });
    const eval::EdgeMap& map = found.map;
    const std::optional<io::Image> image = read_background(map);

    Json json{{"found", found_path_.string()}, {"map_polarity", name_of(found.polarity)}};
    const std::string text = scorer_.score(map, image ? &*image : nullptr, json);
    if (found.had_shades) {
      print_message(found_path_.string() +
                    ": a graded map, cut at half its range; eval tries every threshold");
    }
    return json_ ? json_text(json) : fmt::format("{}\nfound      {} edges", text, name_of(found.polarity));
  }

  template <class Map>
  [[nodiscard]] std::optional<io::Image> read_background(const Map& map) const {
    if (image_path_.empty()) return std::nullopt;
    io::Image image = io::read_image(image_path_, max_pixels_);
    require_same_size(image_path_, image, "the edge map", map);
    return image;
  }

  std::filesystem::path found_path_;
  std::filesystem::path image_path_;
  Scorer scorer_;
  io::Polarity map_polarity_ = io::Polarity::automatic;
  std::uint64_t max_pixels_ = io::kDefaultMaxPixels;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_compare_command() { return std::make_unique<CompareCommand>(); }

}  // namespace aco_edges::cli
