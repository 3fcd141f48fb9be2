#pragma once

#include "heuristic/settings.hpp"

namespace aco_edges {

inline constexpr int kMaxTour = 256;

struct ColonySettings : ColonyTuning {
  float alpha = 0;
  float beta = 0;
  float rho = 0;
  float tau0 = 0;
  float inertia = 0;
  int tour = 0;
};

}  // namespace aco_edges
