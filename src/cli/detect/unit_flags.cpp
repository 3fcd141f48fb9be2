#include "cli/detect/unit_flags.hpp"

#include <fmt/format.h>

#include "cli/options.hpp"

namespace aco_edges::cli {

void UnitFlags::add_to(CLI::App& app) {
  add_choice(app, "--units", "KIND", units_, {"pixels", "world"},
             "Of vectors and tables; world is the file's pixel size or map position (default pixels)")
      ->group("Units");
  add_parsed(app, "--pixel-size", "SIZE", "Such as 0.25um, 0.25x0.5um or 300dpi; implies --units world",
             [this](const std::string& text) { pixel_size_ = pixel_size(text); })
      ->group("Units");
}

void UnitFlags::check() const {
  if (pixel_size_ && units_ == "pixels") throw UsageError("--pixel-size: disagrees with --units pixels");
}

io::World UnitFlags::apply(io::Decoded& input, bool writes_vectors) const {
  if (pixel_size_) {
    io::set_pixel_size(input.calibration, *pixel_size_);
    if (writes_vectors && io::has_map_grid(input.calibration.georeference))
      input.notices.emplace_back("lies on a map, but with --pixel-size its vectors do not");
    return {*pixel_size_};
  }
  if (units_ == "world") {
    io::World world = io::world_of(input.calibration);
    if (writes_vectors && !world.doubt.empty()) input.notices.push_back(world.doubt);
    return world;
  }
  if (units_.empty() && writes_vectors && io::has_map_grid(input.calibration.georeference))
    input.notices.emplace_back("lies on a map, but its vectors are in pixels; try `--units world`");
  return {};
}

std::string UnitFlags::text() const {
  if (!pixel_size_) return units_ == "world" ? "# units: world\n" : "";
  return fmt::format("# pixel-size: {}x{}{}\n", pixel_size_->right.x, pixel_size_->down.y, pixel_size_->name);
}

}  // namespace aco_edges::cli
