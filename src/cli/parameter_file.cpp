#include "cli/parameter_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>
#include <sstream>
#include <toml.hpp>

#include "aco_edges/errors.hpp"
#include "cli/command.hpp"
#include "cli/text.hpp"
#include "detector/parameter_table.hpp"
#include "io/files.hpp"

namespace aco_edges::cli {
namespace {

constexpr std::string_view kVersionKey = "format-version";
constexpr std::int64_t kFormatVersion = 1;

// TOML's integers are signed, and toml11 before version 4 reads any larger one as this.
constexpr std::int64_t kIntegerOverflow = std::numeric_limits<std::int64_t>::max();
constexpr const char* kOverflowAdvice = "put so large a number in quotes";

// First the causes that cannot be seen in an editor.
const char* why_not_toml(const std::string& line) {
  if (line.find('\r') != std::string::npos) return "lines must end in LF or CRLF, not in CR alone";
  if (line.find("\u00A0") != std::string::npos) return "holds a no-break space; type a plain one";
  return "not valid TOML in UTF-8; expected each name once, as name = 1.5 or name = \"word\"";
}

std::size_t line_of(const toml::syntax_error& error) {
#if defined(TOML11_VERSION_MAJOR) && TOML11_VERSION_MAJOR >= 4
  const auto& places = error.errors().front().locations();
  return places.empty() ? 1 : places.back().first.first_line_number();
#else
  return error.location().line();
#endif
}

[[noreturn]] void refuse_line(const std::string& text, std::size_t number) {
  std::istringstream lines(text);
  std::string line;
  for (std::size_t left = number; left > 0; --left) std::getline(lines, line);
  if (line.ends_with('\r')) line.pop_back();
  throw UsageError(fmt::format("line {}: {}: {}", number, line.substr(0, 60), why_not_toml(line)));
}

bool is_utf8(const std::string& text) {
  try {
    return !nlohmann::json(text).dump().empty();
  } catch (const nlohmann::json::type_error&) {
    return false;
  }
}

toml::value parse_toml(const io::Bytes& bytes) {
  if (std::ranges::count(bytes, 0) > 0) throw UsageError("is not text in UTF-8, as TOML must be; save it so");
  std::string text = std::string(io::as_text(bytes)) + '\n';
  // toml11 recurses once for each of these, until the stack overflows.
  constexpr std::ptrdiff_t kMostBrackets = 256, kMostDots = 4096;
  if (std::ranges::count(text, '[') + std::ranges::count(text, '{') > kMostBrackets ||
      std::ranges::count(text, '.') > kMostDots)
    throw UsageError("has too many brackets or dots for a parameter file, which holds no lists or tables");
  // In the description of a stack that we wrote, ImageJ's header comes first.
  if (text.starts_with("ImageJ=")) text.erase(0, text.find("\n#"));
  // toml11 3 reads out of bounds when it reports a string that is not UTF-8.
  std::istringstream lines(text);
  std::size_t number = 1;
  for (std::string line; std::getline(lines, line); ++number) {
    if (!is_utf8(line)) refuse_line(text, number);
  }
  std::istringstream stream(text);
  try {
    return toml::parse(stream, "");
  } catch (const toml::syntax_error& error) {
    refuse_line(text, line_of(error));
  }
}

std::string value_text(const std::string& key, const toml::value& value) {
  if (value.is_string()) return toml::get<std::string>(value);
  if (value.is_boolean()) return value.as_boolean() ? "true" : "false";
  if (value.is_floating()) return exact_text(value.as_floating());
  if (!value.is_integer()) throw ParameterError(key, "expected a number, a word in quotes, true or false");
  if (value.as_integer() == kIntegerOverflow) throw ParameterError(key, kOverflowAdvice);
  return std::to_string(value.as_integer());
}

ParameterFile interpret(const toml::value& document) {
  std::map<std::string, const toml::value*> entries;
  for (const auto& [key, value] : document.as_table()) {
    std::string name = key;
    std::ranges::replace(name, '_', '-');
    if (!entries.emplace(name, &value).second) throw ParameterError(key, "the key is set twice");
  }
  // First, since a newer file may well have keys that are unknown here.
  if (const auto entry = entries.extract(std::string(kVersionKey))) {
    const std::string text = value_text(entry.key(), *entry.mapped());
    const std::int64_t version = to_number<std::int64_t>(text).value_or(0);
    if (version < 1) throw ParameterError(entry.key(), "expected " + std::to_string(kFormatVersion));
    if (version > kFormatVersion) {
      throw UsageError("has format version " + text +
                       ", which needs a newer aco-edges; this one reads version " +
                       std::to_string(kFormatVersion));
    }
  }
  ParameterFile file;
  for (const auto& [name, value] : entries) {
    if (name == "preset") {
      file.preset = Parameters(value_text(name, *value)).preset();
    } else {
      file.values.emplace(find_parameter(name).name, value_text(name, *value));
    }
  }
  return file;
}

// In ASCII, which is all that a PNG's and a TIFF's text may safely hold.
std::string to_toml_string(const std::string& text) {
  std::string quoted = "\"";
  for (const char32_t letter : std::filesystem::path(printable(text)).u32string()) {
    if (letter == '"' || letter == '\\') quoted += '\\';
    quoted += letter < 128 ? std::string(1, static_cast<char>(letter))
                           : fmt::format("\\U{:08X}", std::uint32_t{letter});
  }
  return quoted + '"';
}

std::string to_toml_value(ValueKind kind, const std::string& text) {
  if (kind == ValueKind::flag) return text;
  if (kind == ValueKind::path) return to_toml_string(text);
  if (const auto whole = to_number<std::int64_t>(text); whole && *whole < kIntegerOverflow)
    return std::to_string(*whole);
  if (const auto real = to_number<double>(text); real && kind == ValueKind::real) return exact_text(*real);
  return '"' + text + '"';
}

}  // namespace

ParameterFile read_parameter_file(const std::filesystem::path& path) {
  const io::Bytes bytes = io::read_file(path);
  try {
    return interpret(parse_toml(bytes));
  } catch (const std::invalid_argument& error) {
    throw UsageError(path.string() + ": " + error.what());
  }
}

std::string to_toml(const Parameters& parameters) {
  std::string text = std::string(kVersionKey) + " = " + std::to_string(kFormatVersion) + "\n";
  text += "preset = \"" + parameters.preset() + "\"\n";
  for (const std::string& name : parameters.names()) {
    text += name + " = " + to_toml_value(find_parameter(name).kind, parameters.get(name)) + "\n";
  }
  return text;
}

}  // namespace aco_edges::cli
