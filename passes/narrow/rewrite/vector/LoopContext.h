//===- LoopContext.h - What the parts of a vector loop share ----*- C++ -*-===//

#ifndef STRAIT_PASSES_NARROW_REWRITE_VECTOR_LOOPCONTEXT_H
#define STRAIT_PASSES_NARROW_REWRITE_VECTOR_LOOPCONTEXT_H

#include "Slots.h"
#include "passes/narrow/facts/loop/CountedLoop.h"
#include "passes/narrow/plan/Target.h"
#include "passes/narrow/rewrite/Flow.h"

namespace strait::narrow {

struct LoopContext {
  const CountedLoop &Counted;
  const Graph &Steps;
  const Target &T;
  IRBuilderBase &B;
  Flow &Blocks;
  Slots &Stack;
  /// See Schedule::IsMirrored.
  bool IsMirrored;
  /// The address of each stream in the first iteration.
  ArrayRef<Value *> Starts;
  /// The iterations that are done, and each variable's value after them.
  AllocaInst *Done;
  ArrayRef<AllocaInst *> Variables;
  /// By node: the value of each invariant.
  ArrayRef<Value *> Invariant;

  /// The address of \p R in \p Iteration.
  Value *address(const Row &R, Value *Iteration) const {
    Value *Start = Starts[R.StreamNumber];
    Type *Ty = T.F.getDataLayout().getIndexType(Start->getType());
    auto Bytes = [&](int64_t Count) {
      return ConstantInt::getSigned(Ty, Count, /*ImplicitTrunc=*/true);
    };
    Value *Moved =
        B.CreateMul(B.CreateZExtOrTrunc(Iteration, Ty),
                    Bytes(Counted.Mem.Streams[R.StreamNumber].Stride));
    return B.CreatePtrAdd(B.CreatePtrAdd(Start, Moved), Bytes(R.Offset));
  }
};

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_REWRITE_VECTOR_LOOPCONTEXT_H
