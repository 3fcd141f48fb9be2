// The pheromone that lasts from one frame of a video into the next. It steers the first ants too.
#pragma once

#include "colony/pheromone.hpp"
#include "heuristic/carrying.hpp"

namespace aco_edges {

struct Inheritance {
  Carrying carrying;
  float share = 0;

  [[nodiscard]] bool is_on() const { return carrying.is_on() && share > 0; }
  [[nodiscard]] ACO_RULE float kept(int x, int y) const { return share * carrying.stillness(x, y); }
};

// A node is to end with kept x the old trail + (1 - kept) x the new. So it begins with the old one times
// kept / (1 - kept), and the sum is scaled when the ants are done.
struct InheritDeposits {
  Inheritance inheritance;
  Plane<u64> deposits;

  ACO_RULE void operator()(int x, int y) const {
    const float kept = inheritance.kept(x, y);
    if (kept == 0) return;
    const float trail = inheritance.carrying.before.trails[deposits.index(x, y)] * (kept / (1 - kept));
    deposits(x, y) = static_cast<u64>(trail * kDepositUnit);
  }
};

struct BequeathDeposits {
  Inheritance inheritance;
  Plane<u64> deposits;

  ACO_RULE void operator()(int x, int y) const {
    u64& sum = deposits(x, y);
    sum = static_cast<u64>(static_cast<double>(sum) * (1 - inheritance.kept(x, y)));
    inheritance.carrying.after.trails[deposits.index(x, y)] = deposited(sum);
  }
};

// A relay keeps the best value, so an old one stands, faded, until an ant beats it. An item is an end of a
// node.
struct InheritValues {
  Inheritance inheritance;
  Graph graph;
  Buffer<u32> laid;

  ACO_RULE void operator()(int column, int y) const {
    const float kept = inheritance.kept(column >> 1, y);
    const int entry = graph.entry(0, y, column);
    if (kept > 0) laid[entry] = static_cast<u32>(kept * inheritance.carrying.before.trails[entry]);
  }
};

struct BequeathValues {
  Buffer<u32> laid;
  Buffer<float> trails;

  ACO_RULE void operator()(int entry) const { trails[entry] = static_cast<float>(laid[entry]); }
};

}  // namespace aco_edges
