//===- X86.h - Instructions that only x86 has -------------------*- C++ -*-===//
//
// The back end finds these in plain IR only in some shapes: not with an operand
// that was hoisted out of the loop, nor in an accumulator of a later block.
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_PASSES_NARROW_REWRITE_X86_H
#define STRAIT_PASSES_NARROW_REWRITE_X86_H

#include "passes/narrow/plan/Target.h"

#include "llvm/IR/IRBuilder.h"

namespace strait::narrow {

/// \p N as one instruction for each register, or null if there is none.
Value *emitX86Idiom(IRBuilderBase &B, const Target &T, const Node &N,
                    ArrayRef<Value *> Operands);

/// psadbw: the distances between unsigned bytes, added 8 to each 64-bit lane.
Value *emitByteDistances(IRBuilderBase &B, const Target &T, Value *X, Value *Y);

/// pmaddwd: the products of signed words, added 2 to each 32-bit lane.
Value *emitWordProducts(IRBuilderBase &B, const Target &T, Value *X, Value *Y);

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_REWRITE_X86_H
