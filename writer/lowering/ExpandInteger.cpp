//===- ExpandInteger.cpp - Newer integer intrinsics -----------------------===//
//
// Each expansion serves scalars and vectors of any width, and has the shape
// that old optimisers and back ends recognise, where there is one. None shifts
// by the width or more, so none adds poison.
//
//===----------------------------------------------------------------------===//

#include "writer/lowering/Expand.h"

#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace strait;
using namespace strait::writer;

static unsigned widthOf(Value *V) {
  return V->getType()->getScalarSizeInBits();
}

/// The signed limit on the side of zero that \p V is on.
static Value *limitToward(IRBuilderBase &B, Value *V) {
  Type *T = V->getType();
  return B.CreateSelect(
      B.CreateIsNeg(V),
      ConstantInt::get(T, APInt::getSignedMinValue(widthOf(V))),
      ConstantInt::get(T, APInt::getSignedMaxValue(widthOf(V))));
}

static Value *signedSaturating(IRBuilderBase &B, bool IsAdd, Value *X,
                               Value *Y) {
  Value *Result = IsAdd ? B.CreateAdd(X, Y) : B.CreateSub(X, Y);
  // The sign changed, although the operands pulled the same way.
  Value *Changed = B.CreateXor(Result, X);
  Value *Overflow =
      B.CreateIsNeg(B.CreateAnd(Changed, B.CreateXor(IsAdd ? Result : X, Y)));
  return B.CreateSelect(Overflow, limitToward(B, X), Result);
}

static Value *saturatingShift(IRBuilderBase &B, bool IsSigned, Value *X,
                              Value *Count) {
  Value *Result = B.CreateShl(X, Count);
  Value *Back =
      IsSigned ? B.CreateAShr(Result, Count) : B.CreateLShr(Result, Count);
  Value *Fits = B.CreateICmpEQ(Back, X);
  return B.CreateSelect(Fits, Result,
                        IsSigned ? limitToward(B, X)
                                 : Constant::getAllOnesValue(X->getType()));
}

static Value *funnelShift(IRBuilderBase &B, bool IsLeft, Value *High,
                          Value *Low, Value *Amount) {
  unsigned Width = widthOf(High);
  if (Width == 1)
    return IsLeft ? High : Low;
  auto Number = [&](unsigned N) {
    return ConstantInt::get(High->getType(), N);
  };
  auto Wrap = [&](Value *V) {
    return isPowerOf2_32(Width) ? B.CreateAnd(V, Number(Width - 1))
                                : B.CreateURem(V, Number(Width));
  };
  Value *Count = Wrap(Amount), *Rest = nullptr;
  const APInt *Known = nullptr;
  if (High == Low || (match(Count, m_APInt(Known)) && !Known->isZero())) {
    Rest = Wrap(B.CreateSub(Number(Width), Count));
  } else {
    // In two steps, as the other half moves by the whole width when this is 0.
    Rest = B.CreateSub(Number(Width - 1), Count);
    if (IsLeft)
      Low = B.CreateLShr(Low, 1);
    else
      High = B.CreateShl(High, 1);
  }
  Value *Upper = B.CreateShl(High, IsLeft ? Count : Rest);
  return B.CreateOr(Upper, B.CreateLShr(Low, IsLeft ? Rest : Count));
}

/// Swaps ever smaller halves of the next power of two.
static Value *reverseBits(IRBuilderBase &B, Value *X) {
  Type *T = X->getType();
  unsigned Width = PowerOf2Ceil(widthOf(X));
  Value *V = B.CreateZExt(X, T->getWithNewBitWidth(Width));
  for (unsigned Half = Width / 2; Half; Half /= 2) {
    APInt Mask = APInt::getSplat(Width, APInt::getLowBitsSet(2 * Half, Half));
    Value *Up = B.CreateShl(B.CreateAnd(V, Mask), Half);
    V = B.CreateOr(Up, B.CreateAnd(B.CreateLShr(V, Half), Mask));
  }
  return B.CreateTrunc(
      Width == widthOf(X) ? V : B.CreateLShr(V, Width - widthOf(X)), T);
}

static Value *carrylessMultiply(IRBuilderBase &B, Value *X, Value *Y) {
  Value *Result = Constant::getNullValue(X->getType());
  for (unsigned Bit = 0; Bit != widthOf(X); ++Bit)
    Result = B.CreateXor(
        Result,
        B.CreateMul(X, B.CreateAnd(Y, APInt::getOneBitSet(widthOf(X), Bit))));
  return Result;
}

Value *writer::multiplyInPieces(IRBuilderBase &B, Value *X, Value *Y) {
  constexpr unsigned Digit = 64;
  auto DigitOf = [&](Value *V, unsigned Shift) {
    return B.CreateZExt(
        B.CreateTrunc(B.CreateLShr(V, Shift), B.getIntNTy(Digit)),
        B.getIntNTy(2 * Digit));
  };
  Value *Sum = Constant::getNullValue(X->getType());
  for (unsigned I = 0; I < widthOf(X); I += Digit) {
    Value *Factor = DigitOf(X, I);
    for (unsigned J = 0; I + J < widthOf(X); J += Digit) {
      Value *Product =
          B.CreateZExt(B.CreateMul(Factor, DigitOf(Y, J)), X->getType());
      Sum = B.CreateAdd(Sum, B.CreateShl(Product, I + J));
    }
  }
  return Sum;
}

static Value *fixedPointMultiply(IRBuilderBase &B, IntrinsicInst &Call,
                                 bool IsSigned, bool Saturates) {
  Type *T = Call.getType(), *Wide = T->getExtendedType();
  unsigned Width = T->getScalarSizeInBits();
  Value *X = B.CreateIntCast(Call.getArgOperand(0), Wide, IsSigned);
  Value *V =
      B.CreateMul(X, B.CreateIntCast(Call.getArgOperand(1), Wide, IsSigned));
  uint64_t Scale = cast<ConstantInt>(Call.getArgOperand(2))->getZExtValue();
  V = IsSigned ? B.CreateAShr(V, Scale) : B.CreateLShr(V, Scale);
  auto Clamp = [&](Intrinsic::ID Id, const APInt &Limit) {
    V = B.CreateBinaryIntrinsic(
        Id, V, B.CreateIntCast(ConstantInt::get(T, Limit), Wide, IsSigned));
  };
  if (Saturates && IsSigned) {
    Clamp(Intrinsic::smin, APInt::getSignedMaxValue(Width));
    Clamp(Intrinsic::smax, APInt::getSignedMinValue(Width));
  } else if (Saturates) {
    Clamp(Intrinsic::umin, APInt::getMaxValue(Width));
  }
  return B.CreateTrunc(V, T);
}

Value *writer::expandInteger(IRBuilderBase &B, IntrinsicInst &Call) {
  if (isa<WithOverflowInst>(Call))
    return expandByLanes(B, Call);
  Type *T = Call.getType();
  if (!T->isIntOrIntVectorTy() || !Call.arg_size())
    return nullptr;
  Intrinsic::ID Id = Call.getIntrinsicID();
  Value *X = definedOperand(Call, 0);
  Value *Y = Call.arg_size() > 1 ? definedOperand(Call, 1) : nullptr;
  switch (Id) {
  case Intrinsic::smin:
  case Intrinsic::smax:
  case Intrinsic::umin:
  case Intrinsic::umax:
    return B.CreateSelect(B.CreateICmp(MinMaxIntrinsic::getPredicate(Id), X, Y),
                          X, Y);
  case Intrinsic::abs: {
    Value *Negated = B.CreateNeg(X);
    return B.CreateSelect(B.CreateIsNeg(X), Negated, X);
  }
  case Intrinsic::scmp:
  case Intrinsic::ucmp: {
    Value *Above =
        B.CreateZExt(B.CreateICmp(CmpIntrinsic::getGTPredicate(Id), X, Y), T);
    return B.CreateSelect(B.CreateICmp(CmpIntrinsic::getLTPredicate(Id), X, Y),
                          Constant::getAllOnesValue(T), Above);
  }
  case Intrinsic::uadd_sat: {
    Value *Sum = B.CreateAdd(X, Y);
    return B.CreateSelect(B.CreateICmpULT(Sum, X), Constant::getAllOnesValue(T),
                          Sum);
  }
  case Intrinsic::usub_sat: {
    Value *Difference = B.CreateSub(X, Y);
    return B.CreateSelect(B.CreateICmpUGT(X, Y), Difference,
                          Constant::getNullValue(T));
  }
  case Intrinsic::sadd_sat:
  case Intrinsic::ssub_sat:
    return signedSaturating(B, Id == Intrinsic::sadd_sat, X, Y);
  case Intrinsic::sshl_sat:
  case Intrinsic::ushl_sat:
    return saturatingShift(B, Id == Intrinsic::sshl_sat, X, Y);
  case Intrinsic::fshl:
  case Intrinsic::fshr:
    return funnelShift(B, Id == Intrinsic::fshl, X, Y, definedOperand(Call, 2));
  case Intrinsic::bitreverse:
    return reverseBits(B, X);
  case Intrinsic::clmul:
    return carrylessMultiply(B, X, Y);
  case Intrinsic::smul_fix:
  case Intrinsic::smul_fix_sat:
    return fixedPointMultiply(B, Call, true, Id == Intrinsic::smul_fix_sat);
  case Intrinsic::umul_fix:
  case Intrinsic::umul_fix_sat:
    return fixedPointMultiply(B, Call, false, Id == Intrinsic::umul_fix_sat);
  default:
    return nullptr;
  }
}
