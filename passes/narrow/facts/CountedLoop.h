//===- CountedLoop.h - A loop whose iterations can run abreast --*- C++ -*-===//

#ifndef STRAIT_PASSES_NARROW_FACTS_COUNTEDLOOP_H
#define STRAIT_PASSES_NARROW_FACTS_COUNTEDLOOP_H

#include "Memory.h"

namespace strait::narrow {

/// The most iterations in a block that counts them with Op::Offset.
constexpr unsigned ShortBlock = 4096;

/// What a loop does to the members of its rows, such as a pixel's channels.
enum class Channels : uint8_t {
  Distinct,
  /// The same operations on each, so later passes can merge their shuffles.
  Alike,
  /// The very same, each on its own member. Then the elements need not be
  /// sorted by channel at all: member I may be the I'th vector of a row.
  Flat,
};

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

  /// The most lanes that memory and the trip count allow.
  unsigned MostLanes = MaxLanes;
  /// The last iteration must stay scalar: it computes a value that is used
  /// later, or a vector would read past its last element.
  bool LeavesLast = false;
  /// Blocks may hold at most ShortBlock iterations.
  bool HasShortBlocks = false;
  /// LLVM's own vectoriser refuses it.
  bool StaysScalar = false;
  Channels Members = Channels::Distinct;

  /// The test of its premise, if it has one.
  Value *Precondition = nullptr;

  static Expected<CountedLoop> analyse(Loop &L, const Facts &Known,
                                       const Premise &Assumed);
};

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_FACTS_COUNTEDLOOP_H
