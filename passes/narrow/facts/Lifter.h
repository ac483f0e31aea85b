//===- Lifter.h - Turns instructions into nodes -----------------*- C++ -*-===//

#ifndef STRAIT_PASSES_NARROW_FACTS_LIFTER_H
#define STRAIT_PASSES_NARROW_FACTS_LIFTER_H

#include "Facts.h"

namespace strait::narrow {

class Lifter {
public:
  /// Values from outside \p L, if there is one, become invariant nodes.
  Lifter(Graph &G, const Facts &Known, const Loop *L)
      : G(G), Known(Known), L(L) {}

  Node *lookup(const Value *V) const { return Nodes.lookup(V); }
  void record(const Value *V, Node *N) { Nodes[V] = N; }

  /// The node recorded for \p V, or else a new leaf.
  Node *leaf(Value *V);
  /// Adds and records \p I, which is no phi and has an operation.
  Node *lift(Instruction &I);
  /// \p V as an operand of \p User, with any tighter range that it has there.
  Node *operand(Value *V, Instruction &User);

  /// The operands of \p I that hold values, without a callee or a flag.
  static User::op_range operandsOf(Instruction &I);

private:
  Node *invariant(Value *V, unsigned Depth);
  Node *operation(Instruction &I, ArrayRef<Node *> Operands);

  Graph &G;
  const Facts &Known;
  const Loop *L;
  DenseMap<const Value *, Node *> Nodes;
};

/// If \p N is a simple function of one node, such as 256 - x, returns that
/// node. Bounds on it then bound \p N.
Node *soleVariableOf(const Node &N);

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_FACTS_LIFTER_H
