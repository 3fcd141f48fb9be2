#include "cli/console.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <mutex>
#include <new>
#include <nlohmann/json.hpp>

#include "cli/text.hpp"
#include "io/files.hpp"

namespace aco_edges::cli {
namespace {

std::mutex console_mutex;
std::string bar_on_screen;

void to_stderr(const std::string& text) { dprintf(STDERR_FILENO, "%s", text.c_str()); }

void replace_bar(const std::string& bar) {
  if (!bar.empty() || !bar_on_screen.empty()) to_stderr("\r\033[K" + bar);
  bar_on_screen = bar;
}

template <class Print>
void above_bar(const Print& print) {
  const std::lock_guard lock(console_mutex);
  const std::string bar = bar_on_screen;
  replace_bar("");
  print();
  replace_bar(bar);
}

std::string format_bar(const std::string& label, std::size_t done, std::size_t total, double seconds) {
  constexpr std::size_t kCells = 24;
  std::string bar =
      fmt::format("{} [{:.<{}}] {}/{}", label, std::string(kCells * done / total, '#'), kCells, done, total);
  if (done > 0) {
    const double rate = static_cast<double>(done) / seconds;
    const auto left = static_cast<long>(static_cast<double>(total - done) / rate);
    bar += fmt::format("  {:.1f}/s  {}:{:02} left", rate, left / 60, left % 60);
  }
  // A line that wraps cannot be erased.
  winsize window{};
  if (ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0)
    return bar.substr(0, window.ws_col - 1);
  return bar;
}

}  // namespace

void print_line(std::string_view text) {
  const std::string shown = printable_lines(std::string(text) + '\n');
  above_bar([&] { io::write_file("-", shown); });
}

std::string json_text(const Json& json) {
  const std::string text = json.dump(-1, ' ', false, Json::error_handler_t::replace);
  // JSON allows the upper control codes as they are, and only its own escapes for them.
  return printable(text) == text ? text : json.dump(-1, ' ', true, Json::error_handler_t::replace);
}

void print_message(std::string_view text) {
  above_bar([&] { to_stderr("aco-edges: " + printable(text) + '\n'); });
}

std::string describe(const std::exception& error) {
  return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "not enough memory" : error.what();
}

Progress::Progress(std::string label, std::size_t total)
    : label_(std::move(label)), total_(total), visible_(total > 0 && isatty(STDERR_FILENO) == 1) {
  const std::lock_guard lock(console_mutex);
  if (visible_) replace_bar(format_bar(label_, 0, total_, 0));
}

Progress::~Progress() {
  const std::lock_guard lock(console_mutex);
  replace_bar("");
}

void Progress::advance(std::size_t count) {
  if (!visible_) return;
  const std::lock_guard lock(console_mutex);
  done_ = std::min(done_ + count, total_);
  const Clock::time_point now = Clock::now();
  if (now - last_drawn_ < std::chrono::milliseconds(100)) return;
  last_drawn_ = now;
  replace_bar(format_bar(label_, done_, total_, std::chrono::duration<double>(now - start_).count()));
}

}  // namespace aco_edges::cli
