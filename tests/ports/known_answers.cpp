// The known answers without GoogleTest, for Windows, aarch64 and the browser. Prints the vector code in use.
#include "support/known_answers.hpp"

#include <cstdio>

#include "cpu/simd.hpp"
#include "support/scenes.hpp"

int main() {
  using namespace aco_edges;
  using namespace aco_edges::testing;
  std::printf("%s\n", simd_name(cpu::supported_simd().back()).c_str());
  int passed = 0, failed = 0;
  for (const KnownAnswer& answer : kKnownAnswers) {
    const Picture<> scene = busy_scene(answer.width, answer.height, answer.channels);
    // Where no thread can be started, as in the page, the caller does all the work.
    Detector detector(parameters_from(answer.parameters), {.device = "cpu", .threads = 3});
    const std::uint64_t found = fingerprint(detector.detect(scene.view(), {.map = answer.map}));
    ++(found == answer.fingerprint ? passed : failed);
    if (found != answer.fingerprint)
      std::printf("%s gave 0x%016llX\n", answer.parameters, static_cast<unsigned long long>(found));
  }
  std::printf("%d passed, %d failed\n", passed, failed);
  return failed == 0 ? 0 : 1;
}
