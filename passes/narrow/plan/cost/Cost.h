//===- Cost.h - What a graph costs on the target ----------------*- C++ -*-===//

#ifndef STRAIT_PASSES_NARROW_PLAN_COST_COST_H
#define STRAIT_PASSES_NARROW_PLAN_COST_COST_H

#include "passes/narrow/facts/Facts.h"
#include "passes/narrow/plan/Setting.h"

namespace strait::narrow {

/// The cost of code that cannot be emitted.
constexpr double Impossible = 1e9;

/// Whether \p Cost holds no such code, even spread over the lanes of a loop.
inline bool isPossible(double Cost) { return Cost < Impossible / MaxGraphSize; }

/// The lanes that fill a register with the narrowest work of \p G, without
/// spreading the widest over too many. 1 if the setting is no vector loop.
unsigned lanesFor(const Graph &G, const Setting &S);

/// In TTI's units of throughput, or of size where that matters more. For a
/// vector loop it is the cost of each iteration.
double costOf(const Graph &G, const Setting &S, unsigned Lanes);

/// What the instructions of \p L cost that no graph holds, such as its calls.
double costBesideGraph(const Loop &L);

/// The cost of a loop as LLVM's own vectoriser would leave it. On most targets
/// that gives it no more lanes than suit its widest load, store or variable.
double stockCostOf(const Graph &G, Setting S);

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_PLAN_COST_COST_H
