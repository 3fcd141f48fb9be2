// The frame of the programs that run the detector's stages for a fit: an image in, and floats out.
#pragma once

#include <iostream>
#include <string>
#include <vector>

#include "cpu/workspace.hpp"
#include "detector/resolve.hpp"
#include "method/backend.hpp"

namespace aco_edges {

template <class T>
std::vector<T> read_values(i64 count) {
  std::vector<T> values(count);
  if (!std::cin.read(reinterpret_cast<char*>(values.data()), count * i64{sizeof(T)}))
    throw std::invalid_argument("too few pixels");
  return values;
}

// The arguments are the width, the height and one of the program's own. sample(executor, request, settings)
// returns the floats, and none in a dry run.
template <class MakeParameters, class Sample>
int run_sampler(int argc, char** argv, const std::string& last_argument, const MakeParameters& parameters,
                const Sample& sample) try {
  if (argc != 4) throw std::invalid_argument("needs WIDTH HEIGHT " + last_argument);
  const int width = std::stoi(argv[1]);
  const int height = std::stoi(argv[2]);
  const auto pixels = read_values<u8>(i64{3} * width * height);
  Tally tally{};
  Request request;
  request.tally = {&tally, 1};
  request.image = source_of({pixels.data(), width, height, 3, PixelType::uint8, 3L * width, 3, 1});
  const Settings settings = resolve(parameters(), width, height);
  ThreadPool pool(1);
  cpu::Workspace().run(pool, cpu::supported_simd().back(), nullptr, [&](cpu::CpuExecutor& executor) {
    const std::vector<float> out = sample(executor, request, settings);
    std::cout.write(reinterpret_cast<const char*>(out.data()), std::ssize(out) * i64{sizeof(float)});
  });
  return std::cout.flush() ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << argv[0] << ": " << error.what() << '\n';
  return 1;
}

}  // namespace aco_edges
