//===- Expand.h - Newer operations in terms of older IR ---------*- C++ -*-===//

#ifndef STRAIT_WRITER_LOWERING_EXPAND_H
#define STRAIT_WRITER_LOWERING_EXPAND_H

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

namespace strait::writer {

/// Emits what \p Call does before it, and returns the value that can replace
/// it. For a call with no result, that value only means success. Returns null,
/// having changed nothing, if there is no expansion. The new code may call
/// other intrinsics, and may split the call's block.
llvm::Value *expandIntrinsic(llvm::IntrinsicInst &Call);

// Its parts, each of which returns null for what is not its own.
llvm::Value *expandInteger(llvm::IRBuilderBase &B, llvm::IntrinsicInst &Call);
llvm::Value *expandFloat(llvm::IRBuilderBase &B, llvm::IntrinsicInst &Call);
llvm::Value *expandVector(llvm::IRBuilderBase &B, llvm::IntrinsicInst &Call);

/// A copy of the access \p I that works on integers.
llvm::Value *onIntegers(llvm::IRBuilderBase &B, llvm::Instruction &I);

/// Replaces \p RMW with a loop around a cmpxchg on integers.
void expandToLoop(llvm::AtomicRMWInst &RMW);

/// Freezes a constant, or an aggregate field by field.
llvm::Value *expandFreeze(llvm::IRBuilderBase &B, llvm::Value *V);

/// Makes the uses of \p Sqrt see NaN for a negative operand.
void guardSqrt(llvm::CallBase &Sqrt);

/// Puts an empty block on the edge that the result of each terminator takes.
void giveOwnEdges(llvm::ArrayRef<llvm::CallBase *> Calls);

/// The product of two integers, from multiplications of 128 bits.
llvm::Value *multiplyInPieces(llvm::IRBuilderBase &B, llvm::Value *X,
                              llvm::Value *Y);

/// Calls the intrinsic of \p Call once for each lane of its vectors.
llvm::Value *expandByLanes(llvm::IRBuilderBase &B, llvm::IntrinsicInst &Call);

/// Whether \p T is a vector whose lanes are not whole bytes.
inline bool hasPackedLanes(llvm::Type *T) {
  return llvm::isa<llvm::FixedVectorType>(T) && T->getScalarSizeInBits() % 8;
}

/// A bitcast in which packed lanes are moved by shifts.
llvm::Value *castByLanes(llvm::IRBuilderBase &B, llvm::Value *V, llvm::Type *T);

llvm::Value *structOf(llvm::IRBuilderBase &B, llvm::Type *T,
                      llvm::ArrayRef<llvm::Value *> Fields);

/// An operand of \p Call, safe to use twice: no lane of it is the constant
/// undef.
llvm::Value *definedOperand(llvm::IntrinsicInst &Call, unsigned Index);

} // namespace strait::writer

#endif // STRAIT_WRITER_LOWERING_EXPAND_H
