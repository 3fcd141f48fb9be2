// A back end that runs on the CPU what the stages give only to a GPU.
#pragma once

#include <memory>

#include "method/backend.hpp"

namespace aco_edges::testing {

// Code under __CUDA_ARCH__, and the kernels round the rules, still need a GPU.
std::unique_ptr<Backend> make_gpu_forms_backend();

}  // namespace aco_edges::testing
