// Units of length, as files and people spell them.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace aco_edges {

struct LengthUnit {
  std::string_view name;  // As tables give it.
  double metres;
  std::string_view spellings;  // Others, in lower case, each between spaces.
};

// The micro sign comes in UTF-8, as a Greek letter, in Latin-1 and in Java's escape; the ångström's likewise.
inline constexpr std::array kLengthUnits{
    LengthUnit{"pm", 1e-12, " picometer picometre "},
    LengthUnit{"angstrom", 1e-10, " \xC3\x85 \xC3\xA5 \xE2\x84\xAB \xC5 \\u00c5 \\u212b a "},
    LengthUnit{"nm", 1e-9, " nanometer nanometre "},
    LengthUnit{"um", 1e-6, " \xC2\xB5m \xCE\xBCm \xB5m \\u00b5m \\u03bcm micron micrometer micrometre "},
    LengthUnit{"mm", 1e-3, " millimeter millimetre "},
    LengthUnit{"cm", 1e-2, " centimeter centimetre "},
    LengthUnit{"dm", 0.1, ""},
    LengthUnit{"m", 1, " meter metre "},
    LengthUnit{"km", 1e3, " kilometer kilometre "},
    LengthUnit{"in", 0.0254, " inch inches \" "},
    LengthUnit{"ft", 0.3048, " foot feet "},
    LengthUnit{"us-ft", 1200 / 3937.0, " ftus "},
};

// Without its spaces, and with ASCII letters in lower case.
inline std::string squeezed(std::string_view text) {
  std::string word;
  for (const char letter : text) {
    if (letter != ' ')
      word += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return word;
}

// In any case, and in the plural too.
inline std::optional<LengthUnit> length_unit(std::string_view spelling) {
  const std::string word = squeezed(spelling);
  for (const LengthUnit& unit : kLengthUnits) {
    const auto is_it = [&](const std::string& text) {
      return text == unit.name || unit.spellings.find(" " + text + " ") != std::string_view::npos;
    };
    if (is_it(word) || (word.size() > 4 && word.back() == 's' && is_it(word.substr(0, word.size() - 1))))
      return unit;
  }
  return std::nullopt;
}

}  // namespace aco_edges
