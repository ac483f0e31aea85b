//===- CountedLoop.h - A loop whose iterations can run abreast --*- C++ -*-===//

#ifndef STRAIT_PASSES_NARROW_FACTS_LOOP_COUNTEDLOOP_H
#define STRAIT_PASSES_NARROW_FACTS_LOOP_COUNTEDLOOP_H

#include "Memory.h"

namespace strait::narrow {

/// The most iterations in a block that counts them with Op::Offset.
constexpr unsigned ShortBlock = 4096;

/// An innermost loop with a trip count that is known on entry, described as one
/// graph without branches. Result I is the value of variable I after a block of
/// iterations; the remaining results are stores.
struct CountedLoop {
  struct Induction {
    PHINode *Phi;
    const SCEV *Step;
  };

  Loop *L;
  /// Its predicates must be tested before the loop.
  std::unique_ptr<PredicatedScalarEvolution> PSE;
  const SCEV *BackedgeCount = nullptr;
  Memory Mem = {};
  Graph Body = {};
  SmallVector<PHINode *> Variables = {};
  SmallVector<Induction> Inductions = {};

  /// The most iterations that vectors could take.
  unsigned MostIterations = UINT_MAX;
  /// The most lanes that memory and the trip count allow.
  unsigned MostLanes = MaxLanes;
  /// The last iteration must stay scalar: it computes a value that is used
  /// later, or a vector would read past its last element.
  bool LeavesLast = false;
  /// Blocks may hold at most ShortBlock iterations.
  bool HasShortBlocks = false;
  /// LLVM's own vectoriser refuses it.
  bool StaysScalar = false;
  /// It does the very same to each member of its rows, such as a pixel's
  /// channels. Then the elements need not be sorted by member at all: member I
  /// may be the I'th vector of a row.
  bool IsFlat = false;

  /// The test of its premise, if it has one.
  Value *Precondition = nullptr;

  static Expected<CountedLoop> analyse(Loop &L, const Facts &Known,
                                       const Premise &Assumed);
};

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_FACTS_LOOP_COUNTEDLOOP_H
