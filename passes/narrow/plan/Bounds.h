//===- Bounds.h - Chooses what to test before a loop ------------*- C++ -*-===//

#ifndef STRAIT_PASSES_NARROW_PLAN_BOUNDS_H
#define STRAIT_PASSES_NARROW_PLAN_BOUNDS_H

#include "Plan.h"

namespace strait::narrow {

struct Guess {
  SmallVector<Bound> Bounds;
  /// Roughly how often they all hold.
  double Chance = 1;
};

/// The bounds on invariant values that are most worth a guard, given that the
/// loop costs \p StockCost without a plan, and when a guard fails.
Guess chooseBounds(const Planner &P, double StockCost, double LeastChance = 0);

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_PLAN_BOUNDS_H
