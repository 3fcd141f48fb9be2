// What ImageJ, OME and tifffile write into a TIFF's description.
#include <set>

#include "io/bytes.hpp"
#include "io/formats/tiff_description.hpp"
#include "require.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace aco_edges;
  constexpr std::array<std::uint16_t, 9> kSamplesPerPixel{1, 1, 0, 1, 3, 3, 1, 0, 1};
  const io::StackDescription description(io::as_text({data, size}), "a.tif");
  std::set<std::size_t> directories;
  std::vector<io::StackPlace> places;
  for (const io::StackPlane& plane : description.arrange(kSamplesPerPixel)) {
    test::require(kSamplesPerPixel.at(plane.directory) > 0 && directories.insert(plane.directory).second);
    io::Calibration calibration{4, 4};
    description.complete(plane, calibration);
    if (plane.series == 1) places.push_back(calibration.stack);
  }
  // What we write of a stack reads back as that stack.
  if (const std::string header = io::imagej_header(places); !header.empty())
    test::require(io::StackDescription(header, "").imagej_planes == places.size());
  return 0;
}
