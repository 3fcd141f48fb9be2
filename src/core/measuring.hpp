// The one way by which a stage gets an image-wide measure, so that each can be handed in and read out.
#pragma once

#include "core/request.hpp"

namespace aco_edges {

template <class Measure>
struct ReportMeasure {
  Buffer<Measure> measure;
  Buffer<Tally> tally;

  ACO_RULE void operator()(int /*item*/) const { static_cast<Measure&>(tally->measures) = *measure; }
};

// measure() returns a Buffer<Measure> of one, and is called unless the settings give the value.
template <class Measure, Executor E, class Measuring>
Buffer<Measure> given_or_measured(E& executor, const Request& request, const RunSettings& settings,
                                  const Measuring& measure) {
  const Buffer<Measure> value =
      settings.given_measures ? filled_buffer<E, Measure>(executor, 1, *settings.given_measures) : measure();
  if (settings.reports_measures) executor.for_each_item(1, ReportMeasure<Measure>{value, request.tally});
  return value;
}

}  // namespace aco_edges
