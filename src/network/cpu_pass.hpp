// A layer on a CPU. A row of a tensor is [pixel][channel].
#pragma once

#include "network/network.hpp"
#include "network/pass.hpp"

namespace aco_edges::network {

enum class Instructions { portable, neon_dot, avx2, vnni };

// Computes the pass's rows on the calling thread, with the last of those up to `allowed` that the processor
// has.
void convolve_on_cpu(const Network& network, const Pass& pass, Instructions allowed);

}  // namespace aco_edges::network
