// The elements Image, Pixels, TiffData and UUID of OME's schema.
#include <expat.h>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <climits>
#include <map>
#include <memory>

#include "io/formats/tiff_description.hpp"

namespace aco_edges::io {
namespace {

struct Element {
  std::string name;  // Without a namespace.
  std::map<std::string, std::string> attributes{};
  std::string content{};

  [[nodiscard]] std::string text(const std::string& key, const char* absent = "") const {
    const auto found = attributes.find(key);
    return found == attributes.end() ? absent : found->second;
  }

  template <class Number = std::uint32_t>
  [[nodiscard]] Number number(const std::string& key, Number absent = 0) const {
    const std::string digits = text(key);
    std::from_chars(digits.data(), digits.data() + digits.size(), absent);
    return absent;
  }

  [[nodiscard]] double centimetres(const std::string& key) const {
    return number<double>(key) * centimetres_in(text(key + "Unit", "um"));
  }
};

// In the order of their start tags. Returns whether the text is well-formed.
bool list_elements(std::string_view xml, const char* encoding, std::vector<Element>& elements) {
  const std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser(XML_ParserCreate(encoding),
                                                                            XML_ParserFree);
  if (!parser) throw std::bad_alloc();
  elements.clear();
  XML_SetUserData(parser.get(), &elements);
  XML_SetStartElementHandler(parser.get(), [](void* list, const char* name, const char** pairs) {
    const std::string_view full = name;
    Element& element = static_cast<std::vector<Element>*>(list)->emplace_back();
    element.name = full.substr(full.find(':') + 1);
    for (; pairs[0] != nullptr; pairs += 2) element.attributes[pairs[0]] = pairs[1];
  });
  XML_SetCharacterDataHandler(parser.get(), [](void* list, const char* text, int length) {
    Element& element = static_cast<std::vector<Element>*>(list)->back();
    if (element.name == "UUID")
      std::copy_if(text, text + length, std::back_inserter(element.content),
                   [](char letter) { return letter > ' '; });
  });
  return XML_Parse(parser.get(), xml.data(), static_cast<int>(std::min<std::size_t>(xml.size(), INT_MAX)),
                   1) == XML_STATUS_OK;
}

Series series_of(const Element& pixels) {
  constexpr std::string_view kAxes = "TZC";
  constexpr double kMicron = 1e-4;
  Series series;
  series.counts_samples = true;
  const std::string order = pixels.text("DimensionOrder");
  const bool has_order = order.size() == 5 && std::ranges::is_permutation(order.substr(2), kAxes);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    series.sizes[axis] = std::max(pixels.number(std::string("Size") + kAxes[axis]), 1U);
    if (has_order) series.order[axis] = kAxes.find(order[2 + axis]);
  }
  series.pixel_width = pixels.centimetres("PhysicalSizeX");
  series.named_centimetres = centimetres_in(pixels.text("PhysicalSizeXUnit", "um"));
  series.pixel_height = pixels.centimetres("PhysicalSizeY");
  if (series.pixel_width > 0 && series.pixel_height > 0) {
    series.centimetres_per_unit = kMicron;
    series.scales = "unit=micron\n";
    if (const double spacing = pixels.centimetres("PhysicalSizeZ"); spacing > 0)
      series.scales += fmt::format("spacing={:.12g}\n", spacing / kMicron);
  }
  if (const auto interval = pixels.number<double>("TimeIncrement"); interval > 0) {
    const std::string unit = pixels.text("TimeIncrementUnit", "s");
    if (unit == "s" || unit == "ms" || unit == "min" || unit == "h")
      series.scales += fmt::format("finterval={}\ntunit={}\n", interval, unit == "s" ? "sec" : unit);
  }
  return series;
}

Series::Run run_of(const Element& data) {
  return {data.number("IFD"),
          data.number<std::uint64_t>("PlaneCount", data.text("IFD").empty() ? UINT64_MAX : 1),
          {data.number("FirstT"), data.number("FirstZ"), data.number("FirstC")}};
}

// The schema has no mark for these, so writers name them.
bool names_a_preview(std::string name) {
  for (char& letter : name) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return std::ranges::any_of(
      std::array{"thumbnail", "label", "macro", "overview"},
      [&](const std::string& word) { return name == word || name == word + " image"; });
}

// Without an id of its own, this file is the one that has its name, or else the first that is named.
void drop_other_files(std::vector<Series>& all, std::string own_id, const std::string& own_name) {
  for (const bool by_name : {true, false}) {
    for (const Series& series : all) {
      for (const Series::Run& run : series.runs) {
        if (own_id.empty() && (!by_name || run.file_name == own_name)) own_id = run.file_id;
      }
    }
  }
  for (Series& series : all) {
    if (series.runs.empty()) series.runs = {{}};
    std::erase_if(series.runs,
                  [&](const Series::Run& run) { return !run.file_id.empty() && run.file_id != own_id; });
  }
}

}  // namespace

void read_ome(std::string_view text, const std::string& file_name, StackDescription& stack) {
  std::vector<Element> elements;
  // Older microscopes write their micro sign in Latin-1, whatever they declare.
  if (!list_elements(text, nullptr, elements) && !list_elements(text, "ISO-8859-1", elements))
    stack.is_damaged = !elements.empty() && elements[0].name == "OME";
  std::string image_name, first_size;
  for (const Element& element : elements) {
    if (element.name == "Image") image_name = element.text("Name");
    if (element.name == "Pixels") {
      const std::string size = element.text("SizeX") + "x" + element.text("SizeY");
      if (stack.series.empty()) first_size = size;
      stack.series.push_back(series_of(element));
      stack.series.back().is_preview = size != first_size && names_a_preview(image_name);
    }
    if (stack.series.empty()) continue;
    std::vector<Series::Run>& runs = stack.series.back().runs;
    if (element.name == "TiffData") runs.push_back(run_of(element));
    if (element.name == "UUID" && !runs.empty()) {
      runs.back().file_id = element.content;
      runs.back().file_name = element.text("FileName");
    }
  }
  if (!elements.empty()) drop_other_files(stack.series, elements[0].text("UUID"), file_name);
}

}  // namespace aco_edges::io
