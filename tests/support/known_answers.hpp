// Every back end and every machine must reproduce these, so one without a GPU still guards the rules that the
// kernels run. A deliberate change to a preset or its weights changes them: the failure prints the new value.
#pragma once

#include <cstdint>

#include "aco_edges/detector.hpp"

namespace aco_edges::testing {

// Of a busy_scene().
struct KnownAnswer {
  const char* parameters;
  int width;
  int height;
  int channels;
  MapKind map;
  std::uint64_t fingerprint;
};

inline constexpr KnownAnswer kKnownAnswers[] = {
    {"photo", 161, 107, 3, MapKind::edges, 0x08A689D4D8D77DDFU},
    {"photo", 107, 161, 1, MapKind::strength, 0x2E827EDB6AF9C231U},
    {"photo", 161, 107, 4, MapKind::heuristic, 0x30BADE45C6F4A289U},
    {"photo ants=1001 steps=77 seed=18446744073709551615", 96, 64, 3, MapKind::pheromone,
     0x1A96C8F7F74D10BCU},
    {"photo ants=1 steps=1", 96, 64, 3, MapKind::pheromone, 0xC55002F9B0CDC8A6U},
    {"photo scale=2.3", 301, 203, 3, MapKind::strength, 0x07EEC830ABED1E79U},
    {"fine", 161, 107, 3, MapKind::edges, 0xBA24B027D5E3EDC5U},
    {"fine no-ants=true", 107, 161, 2, MapKind::strength, 0x86C811DF77F4072EU},
    {"fine scale=3 range=30:200", 301, 203, 1, MapKind::edges, 0xA0516BADEE1BBAA1U},
    {"photo", 161, 107, 3, MapKind::regions, 0x69BB61B4E5C06301U},
    {"fine scale=2.3 min-area=30", 301, 203, 1, MapKind::regions, 0xEA285FBDC5472C88U},
    {"lines", 161, 107, 3, MapKind::edges, 0xA99BE56FD5B9F797U},
    {"lines ink=bright", 107, 161, 1, MapKind::heuristic, 0xE51807CD9FE568E9U},
    {"lines ink=both", 161, 107, 4, MapKind::strength, 0xEF2CB32F7B17D08AU},
    {"lines ants=101 steps=77 alpha=0", 96, 64, 3, MapKind::pheromone, 0x417005BD187994C2U},
    {"lines scale=2.3", 301, 203, 3, MapKind::edges, 0xA27835538A387D83U},
    {"deep", 161, 107, 3, MapKind::heuristic, 0xE3D9A6D128DC16F8U},
    {"deep", 107, 161, 1, MapKind::strength, 0x69C884AFBD896E3FU},
    {"deep scale=2.3", 301, 203, 4, MapKind::edges, 0xF2C463C7C35FBFC1U},
    {"deep detail=2", 75, 53, 3, MapKind::strength, 0x35ED5EC571EF611FU},
    {"fine scale=0.4", 75, 53, 3, MapKind::pheromone, 0x8DEC519C9165951BU},
    {"objects", 161, 107, 3, MapKind::regions, 0x023398BC7FD73B1FU},
    {"objects ants=1001 steps=333 tour=50 seed=7", 107, 161, 1, MapKind::pheromone, 0xDF6DEF75A8DF62F9U},
    {"objects scale=2.3 threshold=0.1", 301, 203, 4, MapKind::strength, 0x2893993267D839D7U},
    {"objects no-ants=true", 161, 107, 3, MapKind::regions, 0x698C02B4BEFF15E8U},
    {"classic", 96, 64, 3, MapKind::edges, 0xD5CE8EBEDB0E982DU},
    {"classic ants=1001 steps=77", 64, 96, 1, MapKind::pheromone, 0x4C78A300BD87A752U},
    {"classic ants=4097 steps=5", 96, 64, 3, MapKind::strength, 0x32DE134BAC01C867U},
    {"tian", 96, 64, 3, MapKind::edges, 0x4B148BA12E6FB5F9U},
    {"tian function=sine", 64, 96, 1, MapKind::pheromone, 0x5CEC6291F8FE05C5U},
    {"tian-demo", 96, 64, 3, MapKind::edges, 0xBA5921975377D237U},
    {"tian-demo", 64, 96, 1, MapKind::pheromone, 0x956BAAA63868974CU},
    {"nezamabadi", 96, 64, 3, MapKind::edges, 0x7F910AC4F5785907U},
    {"nezamabadi", 64, 96, 1, MapKind::pheromone, 0x4B38FE827642978CU},
    {"baterina", 96, 64, 3, MapKind::edges, 0x26E55A6EA9204629U},
    {"baterina", 64, 96, 1, MapKind::pheromone, 0xD46836535E489182U},
    {"liu-fang", 96, 64, 3, MapKind::edges, 0xF47EE519632A2F81U},
    {"liu-fang", 64, 96, 1, MapKind::pheromone, 0xBA1DD9DAA649FABEU},
};

}  // namespace aco_edges::testing
