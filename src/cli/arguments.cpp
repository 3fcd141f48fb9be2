#include "cli/arguments.hpp"

#include <algorithm>

#include "aco_edges/detector.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"
#include "io/file_guard.hpp"

namespace aco_edges::cli {
namespace {

class WrappingFormatter : public CLI::Formatter {
 public:
  WrappingFormatter() { column_width(28); }
  std::string make_option_desc(const CLI::Option* option) const override {
    return wrap(option->get_description(), 72);
  }
};

// For `--output=`, as an unset shell variable leaves it, CLI11 takes the next argument as the value.
void refuse_empty_values(const CLI::App& app, const std::vector<std::string>& arguments) {
  const auto option_named = [&](const std::string& name) {
    return name.starts_with('-') ? app.get_option_no_throw(name) : nullptr;
  };
  for (auto at = arguments.begin(); at != arguments.end() && *at != "--"; ++at) {
    const bool ends_at_equals = at->ends_with('=');
    const CLI::Option* option = option_named(at->substr(0, at->size() - (ends_at_equals ? 1 : 0)));
    if (option == nullptr) continue;
    const bool value_follows = option->get_items_expected_min() > 0 && at + 1 != arguments.end();
    if (ends_at_equals || (value_follows && ((++at)->empty() || option_named(*at) != nullptr)))
      throw UsageError(option->get_name() + ": the value is empty");
  }
  if (std::ranges::count(arguments, "") > 0) throw UsageError("an argument is empty");
}

// CLI11 takes [2024] for a list. A final NUL, which no real argument has, hides the bracket from it.
void keep_brackets(CLI::App& app, std::vector<std::string>& arguments) {
  for (std::string& argument : arguments) {
    if (argument.starts_with('[') && argument.ends_with(']')) argument += '\0';
  }
  for (CLI::Option* option : app.get_options()) {
    option->transform([](const std::string& value) { return value.substr(0, value.find('\0')); });
  }
}

std::string overview() {
  std::string text =
      "aco-edges finds the edges in images with a colony of ants, on a GPU or a CPU.\n\nCommands:\n";
  for (const CommandEntry& entry : kCommands) {
    text.append("  ").append(entry.name).append(10 - entry.name.size(), ' ').append(entry.summary) += '\n';
  }
  return text +
         "\nThe word detect may be left out, and its options follow. For another's: aco-edges COMMAND "
         "--help\n";
}

}  // namespace

// Each command is a program of its own to CLI11, so that an input may have a command's name.
int run_arguments(std::vector<std::string> arguments) {
  if (arguments.empty()) throw UsageError("no input; try aco-edges IMAGE, or aco-edges --help");
  const auto* entry = std::ranges::find(kCommands, arguments.front(), &CommandEntry::name);
  const bool named = entry != kCommands.end();
  if (named) arguments.erase(arguments.begin());
  const std::unique_ptr<Command> command = named ? entry->make() : kCommands.front().make();

  CLI::App app(named ? std::string(entry->summary) + "\n" : overview(),
               "aco-edges " + std::string(named ? entry->name : "[detect]"));
  app.formatter(std::make_shared<WrappingFormatter>());
  app.set_version_flag("--version", "aco-edges " + version(), "Print the version and exit");
  app.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  command->add_options(app);
  refuse_empty_values(app, arguments);
  keep_brackets(app, arguments);
  try {
    std::ranges::reverse(arguments);
    app.parse(arguments);
  } catch (const CLI::CallForHelp&) {
    const std::string help = app.help();
    print_line(help.substr(0, help.find_last_not_of('\n') + 1));
    return 0;
  } catch (const CLI::CallForVersion& version_line) {
    print_line(version_line.what());
    return 0;
  } catch (const CLI::ParseError& error) {
    throw UsageError(std::string(error.what()) + "; see --help");
  }
  const io::FileGuard guard;
  return command->run();
}

}  // namespace aco_edges::cli
