#include "detector/devices.hpp"
#include "program.hpp"

int main(int argc, char** argv) {
  using namespace aco_edges::benchmarks;
  return run_benchmarks(argc, argv, [](const std::vector<Place>& places) {
    for (const auto& device : aco_edges::list_devices().devices)
      benchmark::AddCustomContext(device.name, device.description);
    for (const Place& place : places) {
      add_map_benchmarks(place);
      add_contour_benchmarks(place);
      add_label_benchmarks(place);
    }
    add_stage_benchmarks();
    add_stroke_benchmarks();
    add_opencv_benchmarks();
#ifdef ACO_EDGES_HAS_CUDA
    if (places.back().name == "cuda") add_gpu_benchmarks();
#endif
  });
}
