//===- Emit.h - Turns nodes into instructions -------------------*- C++ -*-===//

#ifndef STRAIT_PASSES_NARROW_REWRITE_EMIT_H
#define STRAIT_PASSES_NARROW_REWRITE_EMIT_H

#include "passes/narrow/plan/Target.h"

#include "llvm/IR/IRBuilder.h"

namespace strait::narrow {

/// Emits \p N, which only computes, with the result type \p Ty.
Value *emitOperation(IRBuilderBase &B, const Target &T, const Node &N, Type *Ty,
                     ArrayRef<Value *> Operands);

/// \p V, frozen if \p N must be stable and \p V may be undef.
Value *stabilise(IRBuilderBase &B, const Node &N, Value *V);

/// The conjunction of two conditions that are never poison.
Value *both(IRBuilderBase &B, Value *X, Value *Y);

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_REWRITE_EMIT_H
