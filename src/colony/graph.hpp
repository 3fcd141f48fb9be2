// The graph that the ants walk. Each 2x2 block of the grid is a node, which stands for its best ridge pixel.
// A node has two ends, and each end links to the two nodes that continue the contour best.
#pragma once

#include "heuristic/ridges.hpp"

namespace aco_edges {

// A place is in pixels from the block's top left pixel. A node without a ridge pixel has an eta of 0.
enum NodeValue { kNodeX, kNodeY, kNormalX, kNormalY, kNodeEta, kLogEta, kNodeValues };
inline constexpr float kNoRidge = -1e9F;  // The logarithm of that 0.
using Nodes = Stack<kNodeValues>;

// begin(x, y, eta) clears the node's pheromone.
template <class Begin>
struct FindNodes {
  static constexpr int kRun = 32;
  Heuristic heuristic;
  Ridges ridges;
  float least_eta;
  Nodes nodes;
  Begin begin;

  // Two pixels in one load, which spares vector code the shuffling of bytes. A GPU must not read the margin.
  static ACO_RULE int byte_at(const Plane<u8>& plane, int half_x, int side, int y) {
#ifdef __CUDA_ARCH__
    return plane.near(2 * half_x + side, y);
#else
    u16 pair = 0;
    memcpy(&pair, &plane(0, smaller(y, plane.height - 1)) + 2 * std::ptrdiff_t{half_x}, sizeof pair);
    return pair >> 8 * side & 0xFF;
#endif
  }

  ACO_RULE void operator()(int x, int y) const {
    float eta = 0;
    int best = 0;
    ACO_UNROLL
    for (int corner = 0; corner < 4; ++corner) {
      const int fine_x = 2 * x + (corner & 1);
      const int fine_y = 2 * y + (corner >> 1);
      const int offset = byte_at(ridges.offsets, x, corner & 1, fine_y) &
                         -static_cast<int>(heuristic.eta.contains(fine_x, fine_y));
      const float value = heuristic.eta.near(fine_x, fine_y) * static_cast<float>(smaller(offset, 1));
      const int packed = corner << 16 | offset << 8 | byte_at(heuristic.normal, x, corner & 1, fine_y);
      best = value > eta ? packed : best;
      eta = larger(value, eta);
    }
    eta = eta < least_eta ? 0 : eta;
    const float offset = Ridges::decoded(best >> 8 & 0xFF);
    const bool steep = is_steep(best & 0xFF);
    const Direction normal = direction_of(best & 0xFF);
    nodes[kNodeX](x, y) = static_cast<float>(best >> 16 & 1) + (steep ? 0 : offset);
    nodes[kNodeY](x, y) = static_cast<float>(best >> 17) + (steep ? offset : 0);
    nodes[kNormalX](x, y) = normal.x;
    nodes[kNormalY](x, y) = normal.y;
    nodes[kNodeEta](x, y) = eta;
    nodes[kLogEta](x, y) = eta > 0 ? log2_of(at_least(eta, 0x1p-20F)) : kNoRidge;
    begin(x, y, eta);
  }
};

// One way on from an end of a node, in twelve bits:
//
//    11            7 6      4 3      1   0
//   |    quality    | dy + 2 | dx + 2 | end |
//
// While LinkNodes ranks the links, the misfit stands in the quality's place, and the rank above it.
struct Link {
  static constexpr int kBits = 12;
  static constexpr int kReach = 2;
  static constexpr u32 kBestQuality = 31;
  u32 bits;

  static ACO_RULE constexpr u32 towards(int dx, int dy) {
    return static_cast<u32>((dy + kReach) << 4 | (dx + kReach) << 1);
  }

  [[nodiscard]] ACO_RULE int dx() const { return static_cast<int>(bits >> 1 & 7) - kReach; }
  [[nodiscard]] ACO_RULE int dy() const { return static_cast<int>(bits >> 4 & 7) - kReach; }
  // The end by which an ant leaves the node that the link leads to.
  [[nodiscard]] ACO_RULE int end() const { return static_cast<int>(bits & 1); }
  [[nodiscard]] ACO_RULE int quality() const { return static_cast<int>(bits >> 7 & kBestQuality); }
  [[nodiscard]] ACO_RULE int node_after(int node, int stride) const { return node + dy() * stride + dx(); }
};

// All that an ant needs for a move, in one load: two links, and a byte that weighs them.
//
//    31        24 23             12 11              0
//   |    byte    |   second link   |   first link    |
//
//                     second  o           The ant came from the left, and stands on the node's right end.
//                            /            The first link is the more attractive one.
//       o ------ [ node ] --+---- o  first
struct Fork {
  u32 bits;

  static ACO_RULE u32 of(u32 links, int byte) { return static_cast<u32>(byte) << 24 | (links & 0xFFFFFFU); }

  [[nodiscard]] ACO_RULE Link first() const { return {bits}; }
  [[nodiscard]] ACO_RULE Link second() const { return {bits >> Link::kBits}; }
  [[nodiscard]] ACO_RULE int byte() const { return static_cast<int>(bits >> 24); }
};

// End e of node n is entry 2n + e of these buffers.
struct Graph {
  static constexpr float kOddsUnit = 16;
  // A fork's byte is the first link's lead without pheromone, in kOddsUnit to an octave.
  Buffer<u32> bare_forks;
  Buffer<u32> forks;  // A fork's byte is the chance of the second link, in 256ths.
  int width;          // In nodes.
  int height;
  int stride;

  [[nodiscard]] ACO_RULE int entry(int x, int y, int end) const { return 2 * (y * stride + x) + end; }

  static ACO_RULE u32 weighed(u32 links, float first_log_odds) {
    return Fork::of(links, static_cast<int>(255.9F / (1 + exp2_of(first_log_odds))));
  }
};

struct NodePair {
  float aside;  // The sum of the squares of each one's distance from the other's tangent.
  float distance_squared;
  float blocks_squared;
  float turn;  // The sine of the angle between them.
  float log_eta_change;
};

// Two nodes fit if each lies on the other's tangent and they run the same way.
struct EdgeFit {
  static constexpr float kLengthBonus = 0.3F;
  static constexpr int kMostBlocksSquared = 5;
  static constexpr bool kTurnsAtBorder = true;

  // Of the misfit.
  static ACO_RULE float sixths(const NodePair& pair) {
    return pair.aside * (6 / (3 + pair.blocks_squared)) + 12 * squared(pair.turn);
  }
};

// A link's attraction is eta^beta / 2^(stiffness x misfit), a little more for a long link, which sees past a
// ridge's wiggles.
template <class Fit>
struct LinkNodes {
  static constexpr int kRun = 16;
  static constexpr u32 kWorstMisfit = 31;  // In sixths.
  Nodes nodes;
  float beta;       // Above 0, so that kNoRidge ranks last.
  float stiffness;  // For each sixth.
  float eta_power;
  Graph graph;

  // A key is a link below its log attraction, with the end as its sign. It sorts as the float of these bits.
  struct BestKeys {
    float first[2] = {};
    float second[2] = {};

    ACO_RULE void add(float key) {
#ifdef __CUDA_ARCH__
      // The same for numbers, in half the instructions.
      const auto larger = [](float a, float b) { return fmaxf(a, b); };
      const auto smaller = [](float a, float b) { return fminf(a, b); };
#endif
      second[0] = larger(second[0], smaller(first[0], key));
      first[0] = larger(first[0], key);
      second[1] = smaller(second[1], larger(first[1], key));
      first[1] = smaller(first[1], key);
    }
  };

  // Adding kRankZero rounds a log attraction to 256ths, and leaves those in the float's lowest 19 bits.
  static constexpr float kRankZero = 0x1p15F + 1536;
  static constexpr float kNoRank = 0x1p15F + 256;
  static constexpr u32 kSign = 1U << 31;

  // `key`, unless it is no link.
  static ACO_RULE u32 link_or(float key, u32 otherwise) {
    const u32 bits = bit_cast<u32>(key) & ~kSign;
    return bits >> Link::kBits > (bit_cast<u32>(kNoRank) & 0x7FFFFU) ? bits : otherwise;
  }

  ACO_RULE void consider(int x, int y, int dx, int dy, BestKeys& keys) const {
    const Direction own{nodes[kNormalX](x, y), nodes[kNormalY](x, y)};
    const Direction other{nodes[kNormalX].near(x + dx, y + dy), nodes[kNormalY].near(x + dx, y + dy)};
    const float right =
        nodes[kNodeX].near(x + dx, y + dy) + (static_cast<float>(2 * dx) - nodes[kNodeX](x, y));
    const float down =
        nodes[kNodeY].near(x + dx, y + dy) + (static_cast<float>(2 * dy) - nodes[kNodeY](x, y));
    const float ahead = down * own.x - right * own.y;
    const float onwards = down * other.x - right * other.y;
    const float distance_squared = right * right + down * down;
    const auto blocks = static_cast<float>(dx * dx + dy * dy);
    const float log_eta = nodes[kLogEta].near(x + dx, y + dy);
    const float sixths =
        Fit::sixths({2 * distance_squared - (ahead * ahead + onwards * onwards), distance_squared, blocks,
                     own.x * other.y - own.y * other.x, log_eta - nodes[kLogEta](x, y)});
    const float rank = (beta * log_eta - stiffness * sixths) + (kRankZero + Fit::kLengthBonus * blocks);
    const u32 key = bit_cast<u32>(at_least(rank, kNoRank)) << Link::kBits |
                    static_cast<u32>(static_cast<int>(at_most(sixths, kWorstMisfit))) << 7 |
                    Link::towards(dx, dy) | bit_cast<u32>(onwards) >> 31 | (bit_cast<u32>(ahead) & kSign);
    keys.add(bit_cast<float>(key & -static_cast<u32>(nodes[0].contains(x + dx, y + dy))));
  }

  // A link's quality, which takes the place of its misfit, is eta^eta_power x (1 - misfit / 4).
  static ACO_RULE u32 rated(u32 key, float worth) {
    const float fit = larger(1 - 0.04F * static_cast<float>(Link{key}.quality()), 0.0F);
    return static_cast<u32>(rounded(worth * fit * Link::kBestQuality)) << 7 | (key & 0x7FU);
  }

  ACO_RULE void operator()(int x, int y) const {
    BestKeys keys;
    ACO_UNROLL
    for (int tap = 0; tap < 25; ++tap) {
      const int dx = tap % 5 - Link::kReach;
      const int dy = tap / 5 - Link::kReach;
      if (tap != 12 && dx * dx + dy * dy <= Fit::kMostBlocksSquared) consider(x, y, dx, dy, keys);
    }
    const float worth = exp2_of(eta_power * nodes[kLogEta](x, y));
    const bool at_border =
        Fit::kTurnsAtBorder & ((x == 0) | (y == 0) | (x == nodes.width - 1) | (y == nodes.height - 1));
    ACO_UNROLL
    for (int end = 0; end < 2; ++end) {
      // An ant stays at a dead end and earns nothing more, but turns round where the contour leaves the
      // image.
      const u32 stop = Link::towards(0, 0) |
                       (at_border ? static_cast<u32>(1 - end) : static_cast<u32>(end) | kWorstMisfit << 7);
      const u32 first = link_or(keys.first[end], stop);
      const u32 second = link_or(keys.second[end], first);
      const auto lead =
          static_cast<int>(smaller(((first >> Link::kBits) - (second >> Link::kBits)) >> 4, 255U));
      const u32 links = rated(second, worth) << Link::kBits | rated(first, worth);
      graph.bare_forks[graph.entry(x, y, end)] = Fork::of(links, lead);
      graph.forks[graph.entry(x, y, end)] =
          Graph::weighed(links, static_cast<float>(lead) / Graph::kOddsUnit);
    }
  }
};

}  // namespace aco_edges
