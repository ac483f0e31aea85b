//===- Body.h - Lifts a counted loop's body ---------------------*- C++ -*-===//

#ifndef STRAIT_PASSES_NARROW_FACTS_LOOP_BODY_H
#define STRAIT_PASSES_NARROW_FACTS_LOOP_BODY_H

#include "CountedLoop.h"
#include "Masks.h"
#include "passes/narrow/facts/Lifter.h"

namespace strait::narrow {

/// Builds the graph backwards from the stores and the variables, so addresses
/// and the exit test stay out of it. Body.cpp lifts values, BodyMemory.cpp
/// loads and stores, and BodyVariables.cpp what passes between iterations.
class Body {
public:
  Body(CountedLoop &Counted, const Facts &Known);

  Error lift();

private:
  /// The value of \p V in each iteration.
  Node *value(Value *V);
  Node *instruction(Instruction &I);
  /// \p I is the counter, or its truncation.
  Node *counter(const CountedLoop::Induction &Counter, Instruction &I);
  /// Keeps the first obstacle, and returns a stand-in for \p I.
  Node *refuse(Instruction &I, const Twine &Reason);

  Node *load(LoadInst &Load);
  SmallVector<Access> sureAccessesBeside(const Access &A) const;
  bool liesBetweenSureAccesses(const Access &A) const;
  int64_t rowOffsetOf(const Access &A);
  void stores();

  struct Reduction;
  void variables();
  Node *previous(PHINode &Phi);
  Node *carried(PHINode &Phi);
  Node *term(Value *V, Reduction &R);
  Node *termOfOperation(Instruction &I, Reduction &R);
  Node *identity(const Reduction &R);
  Node *total(Reduction &R);
  Node *sum(Reduction &R);

  Value *startOf(const PHINode &Phi) const {
    return Phi.getIncomingValueForBlock(L.getLoopPredecessor());
  }
  Value *updateOf(const PHINode &Phi) const {
    return Phi.getIncomingValueForBlock(L.getLoopLatch());
  }

  CountedLoop &Counted;
  const Facts &Known;
  const Loop &L;
  Graph &G;
  Lifter Values;
  Masks Paths;
  /// The variables whose update is being lifted, and all reductions.
  SmallPtrSet<const PHINode *, 4> Unavailable;
  std::optional<std::pair<const Instruction *, std::string>> Refusal;
};

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_FACTS_LOOP_BODY_H
