// The steps of a detection in tiles, for a scheduler to share out.
#pragma once

#include <nanobind/nanobind.h>

namespace aco_edges::python {

void define_tiles(nanobind::module_& module);

}  // namespace aco_edges::python
