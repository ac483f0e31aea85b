//===- Totals.h - The accumulators of a vector loop -------------*- C++ -*-===//

#ifndef STRAIT_PASSES_NARROW_REWRITE_VECTOR_TOTALS_H
#define STRAIT_PASSES_NARROW_REWRITE_VECTOR_TOTALS_H

#include "passes/narrow/plan/Target.h"

#include "llvm/IR/IRBuilder.h"

namespace strait::narrow {

/// The code for one accumulator node, which keeps a running vector.
class Totals {
public:
  Totals(IRBuilderBase &B, const Target &T, const Node &N) : B(B), T(T), N(N) {}

  /// What one step contributes. Lanes outside \p Fresh have been counted.
  Value *contribution(ArrayRef<Value *> Operands, Value *Fresh) const;
  Constant *identity(Type *Ty) const;
  Value *combine(Value *Running, Value *Contribution) const;
  /// The scalar value of the node.
  Value *empty(Value *Running) const;

private:
  Op step() const { return stepOf(N.Kind).value_or(Op::Add); }

  IRBuilderBase &B;
  const Target &T;
  const Node &N;
};

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_REWRITE_VECTOR_TOTALS_H
