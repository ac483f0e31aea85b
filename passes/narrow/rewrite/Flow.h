//===- Flow.h - New blocks ahead of a loop ----------------------*- C++ -*-===//

#ifndef STRAIT_PASSES_NARROW_REWRITE_FLOW_H
#define STRAIT_PASSES_NARROW_REWRITE_FLOW_H

#include "passes/narrow/facts/Facts.h"

#include "llvm/IR/IRBuilder.h"

namespace strait::narrow {

/// Returns whether \p L had to be given one.
bool ensurePreheader(Loop &L, const Facts &Known);

/// Gives \p L a preheader and exits of its own, through whose phis all of its
/// values leave. Returns the preheader.
BasicBlock *isolateLoop(Loop &L, const Facts &Known);

/// Builds control flow between a loop's preheader and the loop, and keeps the
/// dominator tree and the loop tree true.
class Flow {
public:
  /// Leaves \p B at the end of the old preheader, which has lost its branch.
  Flow(Loop &L, IRBuilderBase &B, const Facts &Known);

  /// A block that is not yet part of the function's loops.
  BasicBlock *create(const Twine &Name);
  /// Goes on in \p Block, within the loops that are open.
  void enter(BasicBlock *Block);
  /// Goes on in a new block if \p Condition holds, and else to \p Otherwise.
  void require(Value *Condition, BasicBlock *Otherwise, const Twine &Name);

  void openLoop(const Twine &Name);
  /// Ends the innermost open loop, which repeats while \p Again holds.
  void closeLoop(Value *Again, BasicBlock *Exit);

  void finish();
  /// The blocks that were entered, in that order.
  ArrayRef<BasicBlock *> added() const { return ArrayRef(Blocks).drop_front(); }

  /// The new preheader of the loop.
  BasicBlock *const Scalar;

private:
  IRBuilderBase &B;
  const Facts &Known;
  Loop *Open;
  SmallVector<BasicBlock *> Blocks;
};

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_REWRITE_FLOW_H
