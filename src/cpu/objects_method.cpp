#include "objects/method.hpp"

#include "cpu/executor.hpp"

template void aco_edges::objects::run_method(cpu::CpuExecutor&, const Request&, const RunSettings&,
                                             const Recipe&, const Sampler&);
