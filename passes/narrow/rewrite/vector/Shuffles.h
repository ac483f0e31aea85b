//===- Shuffles.h - Moves elements with few shuffles on x86 -----*- C++ -*-===//
//
// A shuffle that crosses the halves of a 256-bit register is the dearest of the
// simple instructions, and the back end spends many on extending bytes and on
// separating interleaved elements. Both can be done with none.
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_PASSES_NARROW_REWRITE_VECTOR_SHUFFLES_H
#define STRAIT_PASSES_NARROW_REWRITE_VECTOR_SHUFFLES_H

#include "passes/narrow/plan/Target.h"

#include "llvm/IR/IRBuilder.h"

namespace strait::narrow {

/// Bytes become words by a mask and a shift, if the words may hold the even
/// lanes and then the odd ones. Returns the casts among \p Nodes that change to
/// or from that order: none, if some operation would meet both orders.
SmallPtrSet<const Node *, 8> castsByParity(ArrayRef<const Node *> Nodes);

/// One of those casts.
Value *emitCastByParity(IRBuilderBase &B, const Node &Cast, Value *V);

/// Loads \p Factor interleaved vectors of type \p Ty, for which
/// Target::transposes() holds. Memory holds elements of type \p Stored.
SmallVector<Value *, 8> loadTransposed(IRBuilderBase &B, FixedVectorType *Ty,
                                       Type *Stored, unsigned Factor,
                                       Value *Address);

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_REWRITE_VECTOR_SHUFFLES_H
