//===- Cost.h - What a graph costs on the target ----------------*- C++ -*-===//

#ifndef STRAIT_PASSES_NARROW_PLAN_COST_H
#define STRAIT_PASSES_NARROW_PLAN_COST_H

#include "Target.h"
#include "passes/narrow/facts/CountedLoop.h"

#include "llvm/Analysis/LoopInfo.h"

namespace strait::narrow {

/// Where the code of a graph will run.
struct Setting {
  const Target &T;
  enum : uint8_t { InPlace, ScalarLoop, VectorLoop } Shape;
  /// In place, deeper loops weigh more.
  const LoopInfo *Loops = nullptr;
  /// For a vector loop.
  unsigned MostLanes = 1;
  /// Whether the loop runs long enough to repay a division before it.
  bool RepaysSetUp = false;
  /// See CountedLoop::IsFlat.
  bool IsFlat = false;
  /// Whether LLVM's vectoriser emits the loop.
  bool IsStock = false;

  bool isVector(const Node &N) const {
    return Shape == VectorLoop || N.Ty->isVectorTy() ||
           (!N.Operands.empty() && N.Operands[0]->Ty->isVectorTy());
  }
};

/// The cost of code that cannot be emitted.
constexpr double Impossible = 1e9;

/// The lanes that fill a register with the narrowest work of \p G, without
/// spreading the widest over too many. 1 if the setting is no vector loop.
unsigned lanesFor(const Graph &G, const Setting &S);

/// In TTI's units of throughput, or of size where that matters more. For a
/// vector loop it is the cost of each iteration.
double costOf(const Graph &G, const Setting &S, unsigned Lanes);

/// The same for a loop as LLVM's own vectoriser would leave it. On most targets
/// that gives it no more lanes than suit its widest load, store or variable.
double stockCostOf(const Graph &G, Setting S);

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_PLAN_COST_H
