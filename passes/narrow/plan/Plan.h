//===- Plan.h - The cheapest form of a graph --------------------*- C++ -*-===//

#ifndef STRAIT_PASSES_NARROW_PLAN_PLAN_H
#define STRAIT_PASSES_NARROW_PLAN_PLAN_H

#include "passes/narrow/plan/cost/Cost.h"
#include "passes/narrow/plan/rules/Rules.h"

namespace strait::narrow {

/// Code that gives the results of a source graph, if its guards pass.
struct Plan {
  Graph Steps;
  unsigned Lanes = 1;
  double Cost = Impossible;
  /// Whether any operation has a narrower width, or a rule's form.
  bool Narrows = false;
  /// What the source costs, for comparison.
  double StockCost = 0;
  /// Whether its guards may well fail.
  bool IsBold = false;
};

/// Reads the IR, and never writes it.
class Planner {
public:
  Planner(const Graph &Source, const Setting &S);

  /// A quick look, to rank sets of bounds.
  double estimate(ArrayRef<Bound> Bounds) const;
  Plan plan(ArrayRef<Bound> Bounds = {}) const;
  double costAsItIs() const { return costOf(Source, S, 1); }

  const Graph &Source;
  const Setting &S;

private:
  Plan planWith(ArrayRef<Bound> Bounds, RuleGroups &Groups,
                bool Thorough) const;
  Plan search(ArrayRef<Bound> Bounds, bool Thorough) const;

  SmallVector<Choice> Uses;
};

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_PLAN_PLAN_H
