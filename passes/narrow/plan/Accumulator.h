//===- Accumulator.h - Where a narrowed sum is kept -------------*- C++ -*-===//

#ifndef STRAIT_PASSES_NARROW_PLAN_ACCUMULATOR_H
#define STRAIT_PASSES_NARROW_PLAN_ACCUMULATOR_H

#include "Target.h"

namespace strait::narrow {

struct Accumulator {
  /// The width of each lane.
  unsigned Width;
  /// How many terms of one step go into each lane.
  unsigned Terms;
  /// How many registers' worth of those are then added into one.
  unsigned Merges = 1;
  /// How many steps it takes before it must be emptied, if it ever must.
  std::optional<uint64_t> Steps;
};

/// The narrowest accumulator for \p Sum, a node of a plan, that does not have
/// to be emptied too often.
Accumulator accumulatorFor(const Node &Sum, const Target &T, unsigned Lanes);

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_PLAN_ACCUMULATOR_H
