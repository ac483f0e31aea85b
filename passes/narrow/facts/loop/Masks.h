//===- Masks.h - A loop body's branches as conditions -----------*- C++ -*-===//

#ifndef STRAIT_PASSES_NARROW_FACTS_LOOP_MASKS_H
#define STRAIT_PASSES_NARROW_FACTS_LOOP_MASKS_H

#include "passes/narrow/facts/Graph.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"

#include <functional>

namespace strait::narrow {

/// A mask is a node that is true in the iterations that take some path. Null
/// stands for all of them. Masks combine through selects, because a condition
/// on a path that is not taken may be poison.
class Masks {
public:
  Masks(Graph &G, const Loop &L, const DominatorTree &DT,
        std::function<Node *(Value *)> Lift)
      : G(G), L(L), DT(DT), Lift(std::move(Lift)) {}

  Node *of(BasicBlock *Block) { return between(L.getHeader(), Block); }
  Node *both(Node *A, Node *B);
  Node *either(Node *A, Node *B);
  Node *negate(Node *A) { return G.with(Op::Xor, A, -1); }

  /// Selects among the values that \p Choice gives for the operands of \p Phi.
  Node *blend(PHINode &Phi, function_ref<Node *(Value *)> Choice);

  /// Whether every iteration runs at least one of \p Blocks.
  bool coverEveryPath(ArrayRef<BasicBlock *> Blocks) const;

private:
  /// Whether \p Block runs, given that its dominator \p Top does.
  Node *between(BasicBlock *Top, BasicBlock *Block);
  Node *edge(BasicBlock *Top, BasicBlock *From, BasicBlock *To);
  Node *branchCondition(BasicBlock *From, BasicBlock *To);

  Graph &G;
  const Loop &L;
  const DominatorTree &DT;
  std::function<Node *(Value *)> Lift;
  DenseMap<std::pair<BasicBlock *, BasicBlock *>, Node *> Cache;
};

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_FACTS_LOOP_MASKS_H
