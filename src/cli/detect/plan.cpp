#include "cli/detect/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "cli/command.hpp"
#include "cli/detect/heuristic_maps.hpp"
#include "cli/detect/output_names.hpp"
#include "cli/text.hpp"
#include "io/file_guard.hpp"
#include "io/folder.hpp"
#include "io/formats/recognise.hpp"
#include "io/frames.hpp"
#include "io/video/movie.hpp"

namespace aco_edges::cli {
namespace {

namespace fs = std::filesystem;

// One output file.
struct Claim {
  fs::path subfolder;
  PageRange pages;
  bool has_other_pages = false;
};

// Though none that can be written: nobody means a folder by anim.gif.
bool names_a_picture(const fs::path& path) {
  static const std::set<std::string> others{".eps", ".m4v", ".mpg", ".pdf"};
  return io::has_image_extension(path) || others.contains(io::extension_of(path));
}

class Planner {
 public:
  explicit Planner(Request request) : request_(std::move(request)), heuristic_maps_(request_.heuristic_map) {
    request_.output = io::without_detours(request_.output);
  }

  Plan make() && {
    plan_.stacks = request_.stack;
    plan_.is_movie = io::names_a_movie(request_.output) && !io::is_folder(request_.output);
    plan_.names_outputs_as_maps = request_.output.empty();
    if (plan_.is_movie && request_.pages.first == 0) request_.pages = {1, std::numeric_limits<int>::max()};
    plan_.is_batch = several_files() || several_pages();
    if (several_files() && heuristic_maps_.is_one_file())
      throw UsageError("--heuristic-map: several images need a folder of maps, and " +
                       request_.heuristic_map.string() + " is none");
    choose_destination();
    for (const fs::path& input : request_.inputs) {
      if (io::is_folder(input)) {
        add_folder(input);
      } else {
        add_file(input, {});
      }
    }
    plan_.makes_folders = only_output_.empty();
    for (std::size_t i = 0; i < claims_.size(); ++i)
      heuristic_maps_.announce(name_claims_[i].input, claims_[i].subfolder);
    assign_outputs();
    return std::move(plan_);
  }

 private:
  [[nodiscard]] bool several_files() const {
    return request_.inputs.size() > 1 || io::is_folder(request_.inputs.front());
  }
  [[nodiscard]] bool several_pages() const { return request_.pages.first != request_.pages.last; }

  // What is wrong with an input is for one shard to report.
  bool take_turn() { return turn_++ % request_.shard.count == request_.shard.index; }

  void choose_destination() {
    const fs::path output = request_.output == "/dev/stdout" ? "-" : request_.output;
    const std::string usual = request_.stack || request_.is_tiled ? "tif" : "png";
    const std::string extension = "." + (request_.extension.empty() ? usual : request_.extension);
    plan_.format = format_of("name" + extension).value_or(plan_.format);
    plan_.ending = (output.empty() ? "-edges" : "") + extension;
    if (plan_.is_movie) return choose_movie();
    const bool is_piped =
        !output.empty() && !io::is_folder(output) && io::is_pipe(output) && !request_.is_tiled;
    const bool one_output = !several_files() && (request_.stack || !several_pages() || is_piped);
    if (one_output && output.empty() && io::is_stdio(request_.inputs.front())) only_output_ = "-";
    if (output.has_filename() && !io::is_folder(output)) {
      if (one_output) {
        choose_only_output(output);
      } else if (io::is_stdio(output) || format_of(output) || names_a_picture(output)) {
        throw UsageError(
            "-o: several images need a folder, and " + output.string() + " names a file" +
            (several_files() ? "" : "; --stack writes one TIFF, and a video or a GIF holds them too"));
      }
    }
    if (request_.stack && plan_.format != FileFormat(io::OutputFormat::tiff))
      throw UsageError("--stack: only a TIFF holds several pages");
  }

  void choose_movie() {
    if (request_.stack || request_.is_tiled || !request_.extension.empty() || request_.shard.count > 1)
      throw UsageError("-o: " + request_.output.string() +
                       " is a movie, which takes no --stack, --tile, --format or --shard");
    only_output_ = request_.output;
    plan_.format = io::OutputFormat::bmp;
  }

  // Whether its pages are taken as they come. The names of a pipe's files may need their count first.
  [[nodiscard]] bool flows(const fs::path& input) const {
    if (several_files() || !several_pages() || request_.is_tiled) return false;
    if (!io::is_pipe(input)) return io::is_video(input);
    const bool needs_names = request_.stack || request_.skip_existing || request_.lists_outputs;
    return request_.shard.count == 1 && (!only_output_.empty() || !needs_names);
  }

  void choose_only_output(const fs::path& output) {
    only_output_ = output;
    const bool format_given = !request_.extension.empty();
    std::error_code missing;
    if (const std::optional<FileFormat> format = format_of(output)) {
      if (format_given && *format != plan_.format)
        throw UsageError("--format: " + request_.extension + " disagrees with the name " + output.string());
      plan_.format = *format;
    } else if (!format_given && !io::is_stdio(output) && !fs::is_other(output, missing)) {
      throw UsageError(
          output.string() +
          (output.has_extension() ? ": unknown extension " + io::extension_of(output) : ": no extension") +
          "; use one of ." + join(format_names(), ", .") + ", or end a folder's name with /");
    }
  }

  void add_folder(const fs::path& root) {
    io::FolderListing listing;
    try {
      listing = io::list_images(root, request_.recursive, request_.output);
    } catch (const io::FileError& error) {
      listing.unreadable_folders.push_back(error);
    }
    if (listing.images.empty() && listing.unreadable_folders.empty()) {
      plan_.failures.push_back(root.string() + ": no images in this folder" +
                               (request_.recursive ? "" : "; --recursive also looks in those below it"));
    }
    for (const io::FileError& error : listing.unreadable_folders) plan_.failures.emplace_back(error.what());
    plan_.other_files += listing.other_files;
    const bool writes_among_inputs = io::identify(root) == io::identify(request_.output);
    for (const fs::path& image : listing.images) {
      if (writes_among_inputs && is_own_map(image).value_or(false)) continue;
      add_file(image, image.lexically_relative(root).parent_path());
    }
  }

  // False if this name in this folder was met before, by whatever path.
  bool is_new(const fs::path& input) {
    const auto [folder, unknown] = folders_.try_emplace(input.parent_path());
    if (unknown) folder->second = io::identify(input.parent_path());
    if (folder->second && !io::is_stdio(input)) plan_.input_folders.insert(*folder->second);
    return seen_.emplace(folder->second, folder->second ? input.filename() : input).second;
  }

  void add_file(const fs::path& input, const fs::path& subfolder) {
    if (!is_new(input)) return;
    io::protect_input(input);
    const int first = request_.pages.first;
    if (flows(input)) {
      plan_.last_page = request_.pages.last;
      return add_claim(input, "", {subfolder, {first, first}, true});
    }
    int count = 1;
    try {
      if (!several_pages() && first > 0 && only_output_.empty() && io::is_video(input))
        count = std::max(first, 2);
      else if (several_pages())
        count = io::ImageFile(input).page_count(request_.channel);
      else if (first > 0 && only_output_.empty())
        count = io::ImageFile(input).readable_pages(request_.channel);
    } catch (const io::FileError& error) {
      if (!plan_.is_batch) throw;
      if (take_turn()) plan_.failures.emplace_back(error.what());
      return;
    }
    const int last =
        std::max(first, std::min(request_.pages.last, count));  // Reading a missing page reports it.
    if (count == 1 || first > count || (request_.stack && last - first + 1 == count))
      return add_claim(input, "", {subfolder, {first, last}, last > first});
    // A part of a file says in its name which one, or the next part would take its place.
    const std::size_t width = std::max<std::size_t>(std::to_string(count).size(), 3);
    if (request_.stack && last > first)
      return add_claim(input, fmt::format("-p{:0{}}-{:0{}}", first, width, last, width),
                       {subfolder, {first, last}, true});
    for (int page = first; page <= last; ++page)
      add_claim(input, fmt::format("-p{:0{}}", page, width), {subfolder, {page, page}, several_pages()});
  }

  void add_claim(const fs::path& input, const std::string& suffix, const Claim& claim) {
    name_claims_.push_back({input, request_.output / claim.subfolder, suffix + plan_.ending});
    claims_.push_back(claim);
  }

  void add_tasks(std::size_t index, const fs::path& output) {
    const Claim& claim = claims_[index];
    const fs::path& input = name_claims_[index].input;
    const fs::path map = heuristic_maps_.file_for(input, claim.subfolder);
    const std::size_t pages = claim.pages.last - claim.pages.first + 1;
    for (std::size_t place = 0; place < pages; ++place) {
      plan_.tasks.push_back({input, claim.pages.first + static_cast<int>(place), output, map,
                             claim.has_other_pages, pages > 1 ? pages : 0, place});
    }
  }

  void assign_outputs() {
    const std::vector<OutputName> names = only_output_.empty()
                                              ? name_outputs(name_claims_)
                                              : std::vector<OutputName>(claims_.size(), {only_output_});
    std::vector<fs::path> lengthened;
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (!take_turn()) continue;
      const fs::path& output = names[i].path;
      try {
        if (output.empty())
          throw io::FileError(name_claims_[i].input, "no output name tells it from another input");
        io::check_replaceable(output);
        spare_original(plan_, output);
        std::error_code missing;
        if (request_.skip_existing && fs::is_regular_file(output, missing)) {
          ++plan_.already_done;
          plan_.last_done = name_claims_[i].input;
          continue;
        }
        add_tasks(i, output);
        if (names[i].lengthened) lengthened.push_back(output);
      } catch (const io::FileError& error) {
        if (!plan_.is_batch) throw;
        plan_.failures.emplace_back(error.what());
      }
    }
    if (lengthened.empty()) return;
    plan_.notices.push_back("inputs that share a stem get longer names, such as " +
                            lengthened.front().string() + " (" + count_of(lengthened.size(), "file") + ")");
  }

  Request request_;
  HeuristicMaps heuristic_maps_;
  Plan plan_;
  fs::path only_output_;
  std::map<std::string, std::optional<io::FileIdentity>> folders_;
  std::set<std::pair<std::optional<io::FileIdentity>, std::string>> seen_;
  std::vector<Claim> claims_;
  std::vector<NameClaim> name_claims_;  // One for each claim.
  std::size_t turn_ = 0;
};

}  // namespace

Plan make_plan(const Request& request) { return Planner(request).make(); }

void spare_original(const Plan& plan, const fs::path& output) {
  if (!plan.makes_folders || !io::identify(output)) return;
  const std::optional<io::FileIdentity> folder = io::identify(output.parent_path());
  if (!folder || !plan.input_folders.contains(*folder)) return;
  if (!is_own_map(output).value_or(plan.names_outputs_as_maps))
    throw io::FileError(output,
                        "lies among the inputs and is not a map of ours, so it will not be replaced; "
                        "choose another output");
}

void prepare_outputs(const Plan& plan) {
  if (!plan.makes_folders) return io::check_writable(plan.tasks.front().output);
  std::set<std::string> folders;
  for (const Task& task : plan.tasks) folders.insert(task.output.parent_path());
  for (const std::string& folder : folders) io::make_folder(folder.empty() ? "." : folder);
  if (!plan.is_batch) io::check_writable(plan.tasks.front().output);
}

}  // namespace aco_edges::cli
