//===- Totals.cpp - The accumulators of a vector loop ---------------------===//

#include "Step.h"
#include "X86.h"
#include "passes/narrow/plan/Accumulator.h"

#include "llvm/IR/IntrinsicInst.h"

namespace strait::narrow {

/// Adds up neighbouring lanes of \p V with x86's widening instructions.
static Value *fold(IRBuilderBase &B, const Target &T, Value *V) {
  Type *Ty = V->getType();
  return Ty->getScalarSizeInBits() == 8
             ? emitByteDistances(B, T, V, Constant::getNullValue(Ty))
             : emitWordProducts(B, T, V, ConstantInt::get(Ty, 1));
}

Value *Totals::contribution(ArrayRef<Value *> Operands, Value *Fresh) const {
  SmallVector<Value *, 2> Terms(Operands);
  // The other reductions can take a term twice.
  if (Fresh && (step() == Op::Add || step() == Op::Xor))
    for (Value *&Term : Terms)
      Term =
          B.CreateSelect(Fresh, Term, Constant::getNullValue(Term->getType()));
  if (!isSum(N.Kind))
    return Terms[0];

  Accumulator A = accumulatorFor(N, T);
  auto Widen = [&](Value *V) {
    return B.CreateIntCast(V, V->getType()->getWithNewBitWidth(A.Width),
                           N.Detail.Signed);
  };
  if (N.Kind == Op::SumOfDistances)
    return emitByteDistances(B, T, Terms[0], Terms[1]);
  if (N.Kind == Op::Sum)
    return A.Terms > 1 ? fold(B, T, Terms[0]) : Widen(Terms[0]);

  Value *Pairs = emitWordProducts(B, T, Terms[0], Terms[1]);
  if (A.Width == 32 || isInt<32>(2 * N.Detail.Magnitude))
    return Widen(Pairs);
  // A pair may add up to 2^31, which only its negation can represent.
  if (Operands[0] == Operands[1])
    return B.CreateZExt(Pairs, Pairs->getType()->getWithNewBitWidth(A.Width));
  return B.CreateNeg(Widen(B.CreateNeg(Pairs)));
}

Constant *Totals::identity(Type *Ty) const {
  const OpInfo &Info = infoOf(step());
  return isMinMax(step())
             ? ConstantExpr::getIntrinsicIdentity(Info.IntrinsicID, Ty)
             : ConstantExpr::getBinOpIdentity(Info.Opcode, Ty);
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
