#pragma once

#include <array>
#include <charconv>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace aco_edges {

/// A preset and the values that differ from it. Parameters go by name, so that a new one breaks no
/// caller. The names are the command's flags without the dashes in front; "_" may stand for "-".
class Parameters {
 public:
  Parameters() = default;
  /// Throws ParameterError for an unknown preset.
  explicit Parameters(std::string_view preset);

  /// Throws ParameterError for an unknown name or a value out of range.
  Parameters& set(std::string_view name, std::string_view value);

  template <class Number, std::enable_if_t<std::is_arithmetic_v<Number>, int> = 0>
  Parameters& set(std::string_view name, Number value) {
    if constexpr (std::is_same_v<Number, bool>) {
      return set(name, value ? "true" : "false");
    } else {
      std::array<char, 64> text{};
      const char* end = std::to_chars(text.data(), text.data() + text.size(), value).ptr;
      return set(name, std::string_view(text.data(), static_cast<std::size_t>(end - text.data())));
    }
  }

  /// Gives the content of the file that `weights` names, which is then not read, until that is set again.
  Parameters& hold_weights(std::string content);
  /// Null unless they are held.
  [[nodiscard]] const std::string* held_weights() const { return weights_.get(); }

  /// The value that was set, or else the preset's, as text that set() accepts.
  [[nodiscard]] std::string get(std::string_view name) const;

  /// The parameters that this method uses. Some depend on others: q0 needs the ACS transition.
  [[nodiscard]] std::vector<std::string> names() const;

  /// Throws ParameterError if a parameter was set that the method does not use.
  void validate() const;

  [[nodiscard]] const std::string& preset() const { return preset_; }

 private:
  std::string preset_ = "photo";
  std::map<std::string, std::string, std::less<>> changes_;
  std::shared_ptr<const std::string> weights_;
};

[[nodiscard]] std::vector<std::string> preset_names();

}  // namespace aco_edges
