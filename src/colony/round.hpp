// The tours of ant.hpp, laid out for speed: ants side by side in lanes, and the tours of a round interleaved.
#pragma once

#include "colony/ant.hpp"
#include "colony/schedule.hpp"

namespace aco_edges {

// One round of the ants from `first` on, one in each lane of `random`: a GPU thread has one lane, a CPU task
// a few vectors of them. Ants read forks and write deposits, so none sees another's tour.
struct Round {
  static constexpr bool kGathers = true;
  Graph graph;
  Districts districts;
  int ants;
  int tours;
  Judge judge;  // tours x its moves is at most kMaxTour.
  Depositor depositor;
  Buffer<int> paths;  // For an observer; empty otherwise.

  // The tours from `first_tour` on: all of a round, or one.
  template <int kLanes, int kTours>
  struct Walk {
    int first_tour;
    int tours;  // That count.
    int entry[kTours][kLanes];
    int quality[kTours][kLanes];
    int origin[kTours][kLanes];
    float mass[kTours][kLanes];
  };

  // Each move's node, or -1 if it earned nothing. Within Walk, it would keep that out of a GPU's registers.
  template <class Random>
  using Trail = int[kMaxTour][Random::kLanes];

  template <class Random>
  ACO_RULE void operator()(int first, Random& random) const {
    make_tours<kToursInRound>(first, 0, random);
  }

  // The numbers that each ant draws.
  [[nodiscard]] ACO_RULE int draws() const { return tours == 0 ? 0 : kToursInRound + judge.moves + tours; }

  template <int kTours, class Random>
  ACO_RULE void make_tours(int first, int first_tour, Random& random) const {
    Walk<Random::kLanes, kTours> walk;
    Trail<Random> trail;
    walk.first_tour = first_tour;
    walk.tours = kTours == 1 ? 1 : tours;
    pass_over(random, first_tour);
    start(first, random, walk);
    pass_over(random, kToursInRound - first_tour - kTours);
    for (int move = 0; move < judge.moves; ++move) {
      advance(move, random, walk, trail);
      note_nodes(paths, ants, first, move, walk.entry[0]);
    }
    const int lanes = smaller(Random::kLanes, ants - first);
    pass_over(random, first_tour);
    ACO_UNROLL
    for (int tour = 0; tour < kTours; ++tour) {
      if (tour < walk.tours) lay(tour, lanes, random, walk, trail);
    }
    pass_over(random, tours - first_tour - walk.tours);
  }

  template <class Random, int kTours>
  ACO_RULE void start(int first, Random& random, Walk<Random::kLanes, kTours>& walk) const {
    const Starts starts{districts, ants, tours};
    const float* mass = districts.mass.data();
    const int first_tour = kTours == 1 ? walk.first_tour : 0;
    ACO_UNROLL
    for (int tour = 0; tour < kTours; ++tour) {
      ACO_INDEPENDENT
      for (int lane = 0; lane < Random::kLanes; ++lane) {
        const auto [entry, district] = starts.draw(first + lane, first_tour + tour, random.next(lane));
        walk.entry[tour][lane] = entry;
        walk.origin[tour][lane] = walk.entry[tour][lane] >> 1;
        walk.mass[tour][lane] = mass[district];
        walk.quality[tour][lane] = 0;
      }
    }
  }

  template <class Random, int kTours>
  ACO_RULE void advance(int move, Random& random, Walk<Random::kLanes, kTours>& walk,
                        Trail<Random>& trail) const {
    const int first_tour = kTours == 1 ? walk.first_tour : 0;
    const u32* forks = graph.forks.data();
    u32 draws[Random::kLanes];
    ACO_INDEPENDENT
    for (int lane = 0; lane < Random::kLanes; ++lane) draws[lane] = random.next(lane);
    // Tours beyond `tours` are walked too, which costs less than a branch. Later ones overwrite their trails.
    ACO_UNROLL
    for (int tour = kTours - 1; tour >= 0; --tour) {
      int* nodes = trail[move * walk.tours + (tour < walk.tours ? tour : 0)];
      ACO_INDEPENDENT
      for (int lane = 0; lane < Random::kLanes; ++lane) {
        const int entry = walk.entry[tour][lane];
        const Link link = chosen_link(forks, entry, draws[lane] >> 8 * (first_tour + tour) & 0xFF);
        nodes[lane] = link.quality() == 0 ? -1 : entry >> 1;
        walk.quality[tour][lane] += link.quality();
        walk.entry[tour][lane] = moved(entry, link, graph.stride);
      }
    }
  }

  template <class Random, int kTours>
  ACO_RULE void lay(int tour, int lanes, Random& random, const Walk<Random::kLanes, kTours>& walk,
                    const Trail<Random>& trail) const {
    int amount[Random::kLanes];
    ACO_INDEPENDENT
    for (int lane = 0; lane < Random::kLanes; ++lane) {
      const float worth = judge.worth(walk.quality[tour][lane], walk.origin[tour][lane],
                                      walk.entry[tour][lane] >> 1, graph.stride);
      amount[lane] = depositor.quanta_of(worth, walk.mass[tour][lane], random.next(lane));
    }
    u64* sums = depositor.deposits.data();
    for (int lane = 0; lane < lanes; ++lane) {
      if (amount[lane] == 0) continue;
      ACO_OVERLAP
      for (int move = 0; move < judge.moves; ++move) {
        const int node = trail[move * walk.tours + tour][lane];
        if (node >= 0) depositor.deposit(sums[node], amount[lane]);
      }
    }
  }
};

// Two rounds with no update between them, for a GPU. It has threads to spare, and gives each tour one with a
// copy of the ant's generator. Part 0 leaves its copy as the two rounds would.
struct SplitRounds {
  static constexpr int kParts = 2 * kToursInRound;
  Round first;
  Round second;  // May have no tours.

  template <class Random>
  ACO_RULE void run_part(int ant, int part, Random& random) const {
    const bool is_late = part >= kToursInRound;
    const Round own = is_late ? second : first;
    if (part % kToursInRound >= own.tours) return;
    pass_over(random, is_late ? first.draws() : 0);
    own.make_tours<1>(ant, part % kToursInRound, random);
    pass_over(random, part == 0 ? second.draws() : 0);
  }
};

}  // namespace aco_edges
