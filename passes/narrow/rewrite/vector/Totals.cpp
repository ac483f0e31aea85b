//===- Totals.cpp - The accumulators of a vector loop ---------------------===//

#include "Totals.h"
#include "passes/narrow/plan/Accumulator.h"
#include "passes/narrow/rewrite/X86.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"

namespace strait::narrow {

/// Adds up neighbouring lanes of \p V with x86's widening instructions.
static Value *fold(IRBuilderBase &B, const Target &T, Value *V) {
  Type *Ty = V->getType();
  return Ty->getScalarSizeInBits() == 8
             ? emitByteDistances(B, T, V, Constant::getNullValue(Ty))
             : emitWordProducts(B, T, V, ConstantInt::get(Ty, 1));
}

/// The terms of the sum \p N, in the lanes of its accumulator.
static Value *widen(IRBuilderBase &B, const Target &T, const Node &N,
                    const Accumulator &A, ArrayRef<Value *> Terms,
                    bool IsSquare) {
  if (N.Kind == Op::SumOfDistances)
    return emitByteDistances(B, T, Terms[0], Terms[1]);
  if (N.Kind == Op::Sum)
    return A.Terms > 1
               ? fold(B, T, Terms[0])
               : B.CreateIntCast(
                     Terms[0], Terms[0]->getType()->getWithNewBitWidth(A.Width),
                     N.Detail.Signed);

  Value *Pairs = emitWordProducts(B, T, Terms[0], Terms[1]);
  if (A.Width == 32)
    return Pairs;
  // A pair lies between 2^16 - 2^31 and 2^31. Biased to be unsigned, neighbours
  // can be added without leaving their lanes.
  uint64_t Bias = IsSquare ? 0 : INT32_MAX;
  auto *Ty = cast<FixedVectorType>(Pairs->getType());
  Type *Wide = FixedVectorType::get(B.getInt64Ty(), Ty->getNumElements() / 2);
  Value *Both =
      B.CreateBitCast(B.CreateAdd(Pairs, ConstantInt::get(Ty, Bias)), Wide);
  Value *Low = B.CreateAnd(Both, UINT32_MAX);
  return B.CreateSub(B.CreateAdd(Low, B.CreateLShr(Both, 32)),
                     ConstantInt::get(Wide, 2 * Bias));
}

Value *Totals::contribution(ArrayRef<Value *> Operands, Value *Fresh) const {
  SmallVector<Value *, 2> Terms(Operands);
  // The other reductions can take a term twice.
  if (Fresh && (step() == Op::Add || step() == Op::Xor))
    for (Value *&Term : drop_begin(Terms, N.Kind == Op::SumOfProducts))
      Term =
          B.CreateSelect(Fresh, Term, Constant::getNullValue(Term->getType()));
  if (!isSum(N.Kind))
    return Terms[0];

  auto LanesOf = [](Value *V) {
    return cast<FixedVectorType>(V->getType())->getNumElements();
  };
  Accumulator A = accumulatorFor(N, T, LanesOf(Terms[0]));
  Value *V = widen(B, T, N, A, Terms, Operands.front() == Operands.back());
  for (unsigned Merged = 1; Merged < A.Merges; Merged *= 2) {
    unsigned Half = LanesOf(V) / 2;
    Value *Low = B.CreateShuffleVector(V, createSequentialMask(0, Half, 0));
    V = B.CreateAdd(
        Low, B.CreateShuffleVector(V, createSequentialMask(Half, Half, 0)));
  }
  return V;
}

Constant *Totals::identity(Type *Ty) const {
  const OpInfo &Info = infoOf(step());
  if (!isMinMax(step()))
    return ConstantExpr::getBinOpIdentity(Info.Opcode, Ty);
  return MinMaxIntrinsic::getSaturationPoint(
      getInverseMinMaxIntrinsic(Info.IntrinsicID), Ty);
}

Value *Totals::combine(Value *Running, Value *Contribution) const {
  const OpInfo &Info = infoOf(step());
  if (isMinMax(step()))
    return B.CreateBinaryIntrinsic(Info.IntrinsicID, Running, Contribution);
  return B.CreateBinOp(static_cast<Instruction::BinaryOps>(Info.Opcode),
                       Running, Contribution);
}

Value *Totals::empty(Value *Running) const {
  if (!isSum(N.Kind))
    return B.CreateUnaryIntrinsic(infoOf(N.Kind).IntrinsicID, Running);
  bool Signed = N.Detail.Signed;
  unsigned Width = Running->getType()->getScalarSizeInBits();
  if (T.isX86() && Width < N.width() && Width == (Signed ? 16 : 8)) {
    Running = fold(B, T, Running);
  } else if (Width < N.width()) {
    // The total of the lanes needs a few more bits than each of them.
    Width = std::min<unsigned>(N.width(), std::max(2 * Width, 32U));
    Running = B.CreateIntCast(
        Running, Running->getType()->getWithNewBitWidth(Width), Signed);
  }
  return B.CreateIntCast(B.CreateAddReduce(Running), N.Ty, Signed);
}

} // namespace strait::narrow
