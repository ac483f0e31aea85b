//===- Invariants.h - What a plan computes ahead of its loop ----*- C++ -*-===//

#ifndef STRAIT_PASSES_NARROW_REWRITE_INVARIANTS_H
#define STRAIT_PASSES_NARROW_REWRITE_INVARIANTS_H

#include "passes/narrow/plan/Target.h"

#include "llvm/IR/IRBuilder.h"

namespace strait::narrow {

/// Emits the invariant nodes of a plan ahead of its loop, in two parts, so that
/// a failing guard does not pay for the rest.
class Invariants {
public:
  /// \p Values holds the value of each node, by number. \p Load makes loads.
  Invariants(const Graph &G, const Target &T, MutableArrayRef<Value *> Values,
             function_ref<Value *(const Node &)> Load = {})
      : G(G), T(T), Values(Values), Load(Load) {}

  /// Returns whether all the guards pass.
  Value *emitGuards(IRBuilderBase &B);
  void emitRest(IRBuilderBase &B);

private:
  Value *emit(IRBuilderBase &B, const Node &N);

  const Graph &G;
  const Target &T;
  MutableArrayRef<Value *> Values;
  function_ref<Value *(const Node &)> Load;
};

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_REWRITE_INVARIANTS_H
