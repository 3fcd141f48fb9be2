
#include "aco_edges/errors.hpp"
#include "aco_edges/units.hpp"
#include "core/length_units.hpp"
#include "core/read_number.hpp"

namespace aco_edges {
namespace {

struct WrittenSize {
  double number = 0;
  std::string_view unit;
};

WrittenSize split_size(std::string_view text) {
  WrittenSize size;
  size.unit = text.substr(read_number(text, size.number));
  return size;
}

}  // namespace

Units pixel_size(std::string_view text) {
  const auto refusal = [&](const std::string& cause) {
    return ParameterError("pixel-size", std::string("\"").append(text) + "\" " + cause);
  };
  std::string word = squeezed(text);
  // Text that is copied from a program's window has these: spaces that do not break, and the sign for times.
  for (const std::string_view sign : {"\xC2\xA0", "\xE2\x80\xAF", "\xC3\x97"}) {
    for (std::size_t at; (at = word.find(sign)) != std::string::npos;)
      word.erase(at, sign.size()).insert(at, sign == "\xC3\x97" ? 1 : 0, 'x');
  }
  for (const std::string_view per_pixel : {"/px", "/pix", "/pixel", "perpixel"}) {
    if (word.ends_with(per_pixel)) word.resize(word.size() - per_pixel.size());
  }
  // Only after a lone zero can a comma mean nothing but a decimal point.
  if (word.starts_with("0,")) word[1] = '.';
  if (word.find(',') != std::string::npos)
    throw refusal("has a comma; write 1.5um, or 1.5x2um for oblong pixels");

  const std::size_t times = word.find('x');
  const WrittenSize across = split_size(std::string_view(word).substr(0, times));
  const WrittenSize down =
      times == std::string::npos ? across : split_size(std::string_view(word).substr(times + 1));
  const bool is_density = down.unit == "dpi" || down.unit == "ppi";
  const std::optional<LengthUnit> unit = length_unit(is_density ? "mm" : down.unit);
  if (!unit || !(across.unit.empty() || across.unit == down.unit))
    throw refusal(
        "is not a number and a unit, such as 0.25um, 0.25x0.5um or 300dpi (nm, um, mm, cm, m, km, in, ft)");
  const auto length = [&](const WrittenSize& size) {
    if (!(size.number >= 1e-12 && size.number <= 1e12)) throw refusal("is not a size from 1e-12 to 1e12");
    return is_density ? 25.4 / size.number : size.number;
  };
  return {.right = {length(across), 0}, .down = {0, length(down)}, .name = std::string(unit->name)};
}

}  // namespace aco_edges
