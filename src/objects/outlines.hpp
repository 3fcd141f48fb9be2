// The tours that are the best through some node go to the host, as loops of vertices. A tour runs about a
// pixel inside its object, so each vertex is moved out to where the object ends.
#pragma once

#include "objects/tours.hpp"

namespace aco_edges::objects {

// The number of each tour's first vertex; kNoNode for a tour that is not listed. Their order varies.
struct ClaimVertices {
  Tours tours;
  Buffer<int> firsts;
  Buffer<Tally> tally;
  float least_score;

  ACO_RULE void operator()(int x, int y) const {
    const int node = tours.graph.nodes.of({x, y});
    if (node >= tours.trails.size) return;
    const Trail trail{tours.trails[node]};
    if (trail.bits == 0 || trail.score() < least_score || !atomic_replace(firsts[trail.tour()], kNoNode, 0))
      return;
    const auto moves = static_cast<u32>(tours.list[trail.tour()].moves);
    atomic_write(firsts[trail.tour()], static_cast<int>(atomic_add(tally->vertices, moves)));
  }
};

struct Spot {
  float x;
  float y;
};

struct MoveOutwards {
  Field field;
  Graph graph;
  Buffer<Spot> spots;

  // Above 0 within the node's own object: it is inside, and no neighbour's normals face it.
  [[nodiscard]] ACO_RULE float within(Spot spot, Spot normal, float level) const {
    constexpr float kOverlap = 0.1F;
    const int left = floor_of(spot.x);
    const int top = floor_of(spot.y);
    const float across = spot.x - static_cast<float>(left);
    const float down = spot.y - static_cast<float>(top);
    float inside = 0;
    float inward = 0;
    ACO_UNROLL
    for (int corner = 0; corner < 4; ++corner) {
      const Clue clue = field.or_ground(left + corner % 2, top + corner / 2);
      const float share = (corner % 2 == 0 ? 1 - across : across) * (corner / 2 == 0 ? 1 - down : down);
      inside += share * static_cast<float>(clue.inside());
      inward += share * (static_cast<float>(clue.x()) * normal.x + static_cast<float>(clue.y()) * normal.y);
    }
    return smaller(inside - level, inward + kOverlap * Clue::kOne);
  }

  ACO_RULE void operator()(int x, int y) const {
    constexpr float kStride = 0.75F;
    constexpr int kStrides = 11;
    constexpr float kLevel = 0.42F;
    constexpr float kOwnLevel = 0.6F;
    const int node = graph.nodes.of({x, y});
    if (node >= spots.size) return;
    const Clue own = field(x, y);
    const Spot normal{static_cast<float>(own.x()) / own.length(), static_cast<float>(own.y()) / own.length()};
    const float level = smaller(kLevel * Clue::kOne, kOwnLevel * static_cast<float>(own.inside()));
    const auto at = [&](float way) {
      return Spot{static_cast<float>(x) - way * normal.x, static_cast<float>(y) - way * normal.y};
    };
    float way = 0;
    float before = within(at(0), normal, level);
    for (int stride = 0; stride < kStrides && before > 0; ++stride) {
      const float after = within(at(way + kStride), normal, level);
      way += after > 0 ? kStride : kStride * before / (before - after);
      before = after;
    }
    spots[node] = at(way);
  }
};

struct WriteOutlines {
  Tours tours;
  Buffer<int> firsts;
  Buffer<Spot> spots;
  Buffer<Vertex> vertices;

  ACO_RULE void operator()(int index) const {
    const int first = firsts[index];
    const Tour tour = tours.list[index];
    if (first == kNoNode || first + tour.moves > vertices.size) return;
    int vertex = first;
    u64 own = 0;
    tours.follow(tour, [&](int node, const Link& /*link*/) {
      if (Trail{tours.trails[node]}.tour() == index) own = tours.trails[node];
      vertices[vertex++] = {spots[node].x, spots[node].y, 0, 0, {}};
    });
    // The first vertex stands for the loop.
    vertices[first].strength = Trail{own}.score();
    vertices[first].links[0] = tour.moves;
    vertices[first].links[1] = index;
  }
};

template <Executor E>
void list_outlines(E& executor, const Request& request, const Field& field, const Tours& tours,
                   float least_score) {
  const Mask& nodes = tours.graph.nodes.contours;
  const auto firsts = filled_buffer(executor, tours.list.size, kNoNode);
  const auto spots = executor.template buffer<Spot>(tours.trails.size);
  executor.for_each_marked(nodes, ClaimVertices{tours, firsts, request.tally, least_score});
  executor.for_each_marked(nodes, MoveOutwards{field, tours.graph, spots});
  executor.for_each_item(tours.list.size, WriteOutlines{tours, firsts, spots, request.room_for_vertices()});
}

}  // namespace aco_edges::objects
