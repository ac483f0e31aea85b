//===- Block.h - The steps between two emptyings ----------------*- C++ -*-===//

#ifndef STRAIT_PASSES_NARROW_REWRITE_VECTOR_BLOCK_H
#define STRAIT_PASSES_NARROW_REWRITE_VECTOR_BLOCK_H

#include "LoopContext.h"
#include "passes/narrow/plan/Schedule.h"

namespace strait::narrow {

/// Emits a loop over the iterations from \p Begin to \p End, of which there are
/// some, and then brings the variables up to date.
void emitBlock(const LoopContext &C, const Stage &S, Value *Begin, Value *End);

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_REWRITE_VECTOR_BLOCK_H
