//===- Intrinsics.cpp - Replace generic intrinsics ------------------------===//

#include "writer/dxil/legalize/Steps.h"
#include "writer/dxil/model/Operations.h"
#include "writer/lowering/Expand.h"

#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Local.h"

#include <numbers>

using namespace llvm;

namespace strait::dxil {

/// The operation that takes the same arguments and means the same.
static std::optional<Op> equivalentOf(Intrinsic::ID ID) {
  switch (ID) {
  case Intrinsic::fabs:
    return Op::FAbs;
  case Intrinsic::minnum:
  case Intrinsic::minimumnum:
    return Op::FMin;
  case Intrinsic::maxnum:
  case Intrinsic::maximumnum:
    return Op::FMax;
  case Intrinsic::fmuladd:
    return Op::FMad;
  case Intrinsic::fma:
    return Op::Fma;
  case Intrinsic::sqrt:
    return Op::Sqrt;
  case Intrinsic::sin:
    return Op::Sin;
  case Intrinsic::cos:
    return Op::Cos;
  case Intrinsic::tan:
    return Op::Tan;
  case Intrinsic::asin:
    return Op::Asin;
  case Intrinsic::acos:
    return Op::Acos;
  case Intrinsic::atan:
    return Op::Atan;
  case Intrinsic::sinh:
    return Op::Hsin;
  case Intrinsic::cosh:
    return Op::Hcos;
  case Intrinsic::tanh:
    return Op::Htan;
  case Intrinsic::exp2:
    return Op::Exp;
  case Intrinsic::log2:
    return Op::Log;
  case Intrinsic::floor:
    return Op::RoundDown;
  case Intrinsic::ceil:
    return Op::RoundUp;
  case Intrinsic::trunc:
    return Op::RoundToZero;
  case Intrinsic::rint:
  case Intrinsic::nearbyint:
  case Intrinsic::roundeven:
    return Op::RoundNearestEven;
  case Intrinsic::smin:
    return Op::IMin;
  case Intrinsic::smax:
    return Op::IMax;
  case Intrinsic::umin:
    return Op::UMin;
  case Intrinsic::umax:
    return Op::UMax;
  default:
    return std::nullopt;
  }
}

static bool hasOverload(Op Opcode, Type *Ty, const Shader &S) {
  if (Ty->isIntegerTy())
    return !Ty->isIntegerTy(1) && S.isLegalWidth(Ty->getIntegerBitWidth());
  return findOp(Opcode)->Overloads.contains(Ty->isHalfTy()     ? 'h'
                                            : Ty->isFloatTy()  ? 'f'
                                            : Ty->isDoubleTy() ? 'd'
                                                               : '-');
}

/// These are done in 32 or 64 bits, whatever the width.
static Value *expandBitOperation(IRBuilderBase &Builder, IntrinsicInst &Call) {
  Type *Ty = Call.getType();
  unsigned Bits = Ty->getIntegerBitWidth(), WideBits = Bits <= 32 ? 32 : 64;
  if (Bits > 64)
    return nullptr;
  Value *X =
      Builder.CreateZExt(Call.getArgOperand(0), Builder.getIntNTy(WideBits));
  Value *Result = nullptr;
  switch (Intrinsic::ID ID = Call.getIntrinsicID()) {
  case Intrinsic::ctpop:
    Result = createOp(Builder, Op::Countbits, X->getType(), X);
    break;
  case Intrinsic::bitreverse:
    Result = createOp(Builder, Op::Bfrev, X->getType(), X);
    if (Bits != WideBits)
      Result = Builder.CreateLShr(Result, WideBits - Bits);
    break;
  case Intrinsic::bswap:
    for (unsigned Low = 0; Low < Bits; Low += 8) {
      Value *Byte = Builder.CreateShl(
          Builder.CreateAnd(Builder.CreateLShr(X, Low), 0xff), Bits - 8 - Low);
      Result = Result ? Builder.CreateOr(Result, Byte) : Byte;
    }
    break;
  default:
    if (ID == Intrinsic::ctlz && Bits != WideBits)
      X = Builder.CreateShl(X, WideBits - Bits);
    // Both count from their own end, and give all ones for zero.
    Result = createOp(Builder,
                      ID == Intrinsic::ctlz ? Op::FirstbitHi : Op::FirstbitLo,
                      X->getType(), X);
    Result = createOp(Builder, Op::UMin, Result->getType(),
                      {Result, Builder.getInt32(Bits)});
  }
  return Builder.CreateZExtOrTrunc(Result, Ty);
}

static Value *multiplyOverflows(IRBuilderBase &Builder, WithOverflowInst &Call,
                                Value *Product) {
  Value *Left = Call.getLHS(), *Right = Call.getRHS();
  Type *Ty = Left->getType();
  if (!Call.isSigned() && Ty->isIntegerTy(32)) // The high half comes first.
    return Builder.CreateIsNotNull(Builder.CreateExtractValue(
        createOp(Builder, Op::UMul, Ty, {Left, Right}), 0));
  Constant *One = ConstantInt::get(Ty, 1);
  Value *Trivial = Builder.CreateIsNull(Left), *Overflows = Builder.getFalse();
  if (Call.isSigned()) {
    // Dividing by -1 could overflow itself.
    Value *Negates = Builder.CreateICmpEQ(Left, Constant::getAllOnesValue(Ty));
    Overflows = Builder.CreateAnd(
        Negates,
        Builder.CreateICmpEQ(Right, Builder.getInt(APInt::getSignedMinValue(
                                        Ty->getIntegerBitWidth()))));
    Trivial = Builder.CreateOr(Trivial, Negates);
  }
  Value *Quotient = Builder.CreateBinOp(
      Call.isSigned() ? Instruction::SDiv : Instruction::UDiv, Product,
      Builder.CreateSelect(Trivial, One, Left));
  return Builder.CreateSelect(Trivial, Overflows,
                              Builder.CreateICmpNE(Quotient, Right));
}

static Value *expandOverflow(IRBuilderBase &Builder, WithOverflowInst &Call) {
  Value *Left = Call.getLHS(), *Right = Call.getRHS();
  Value *Result = Builder.CreateBinOp(Call.getBinaryOp(), Left, Right),
        *Overflows = nullptr;
  bool Adds = Call.getBinaryOp() == Instruction::Add;
  if (Call.getBinaryOp() == Instruction::Mul) {
    Overflows = multiplyOverflows(Builder, Call, Result);
  } else if (Call.isSigned()) {
    Value *Moved = Builder.CreateICmp(
        Adds ? CmpInst::ICMP_SLT : CmpInst::ICMP_SGT, Result, Left);
    Overflows = Builder.CreateXor(Moved, Builder.CreateIsNeg(Right));
  } else {
    Overflows = Adds ? Builder.CreateICmpULT(Result, Left)
                     : Builder.CreateICmpULT(Left, Right);
  }
  Value *Pair =
      Builder.CreateInsertValue(PoisonValue::get(Call.getType()), Result, 0);
  return Builder.CreateInsertValue(Pair, Overflows, 1);
}

static Value *expandCopySign(IRBuilderBase &Builder, Value *Magnitude,
                             Value *Sign, const Shader &S) {
  Type *Ty = Magnitude->getType(), *Word = Builder.getInt32Ty();
  Value *Size = createOp(Builder, Op::FAbs, Ty, Magnitude), *Bits = nullptr;
  if (Ty->isDoubleTy() && !(S.Flags & flag::Int64Ops))
    Bits = Builder.CreateExtractValue(
        createOp(Builder, Op::SplitDouble, Ty, Sign), 1);
  else if (Ty->isDoubleTy())
    Bits = Builder.CreateBitCast(Sign, Builder.getInt64Ty());
  else
    Bits = Builder.CreateBitCast(
        Builder.CreateFPExt(Sign, Builder.getFloatTy()), Word);
  Value *IsNegative = Builder.CreateIsNeg(Bits);
  return Builder.CreateSelect(IsNegative, Builder.CreateFNeg(Size), Size);
}

static Value *expand(IntrinsicInst &Call, const Shader &S) {
  IRBuilder<> Builder(&Call);
  if (isa<FPMathOperator>(Call))
    Builder.setFastMathFlags(Call.getFastMathFlags());
  Type *Ty = Call.getType();
  Intrinsic::ID ID = Call.getIntrinsicID();
  if (isa<FixedVectorType>(Ty) && isTriviallyVectorizable(ID))
    return writer::expandByLanes(Builder, Call);
  if (auto *Checked = dyn_cast<WithOverflowInst>(&Call))
    return expandOverflow(Builder, *Checked);
  SmallVector<Value *, 4> Arguments(Call.args());
  if (std::optional<Op> Same = equivalentOf(ID);
      Same && hasOverload(*Same, Ty, S))
    return createOp(Builder, *Same, Ty, Arguments);

  auto Exp2 = [&](double Factor) {
    return Builder.CreateUnaryIntrinsic(
        Intrinsic::exp2,
        Builder.CreateFMul(Arguments[0], ConstantFP::get(Ty, Factor)));
  };
  auto Log2 = [&](double Factor) {
    return Builder.CreateFMul(
        Builder.CreateUnaryIntrinsic(Intrinsic::log2, Arguments[0]),
        ConstantFP::get(Ty, Factor));
  };
  switch (ID) {
  case Intrinsic::ctpop:
  case Intrinsic::ctlz:
  case Intrinsic::cttz:
  case Intrinsic::bswap:
  case Intrinsic::bitreverse:
    return expandBitOperation(Builder, Call);
  case Intrinsic::abs:
    return Builder.CreateBinaryIntrinsic(Intrinsic::smax, Arguments[0],
                                         Builder.CreateNeg(Arguments[0]));
  case Intrinsic::copysign:
    return expandCopySign(Builder, Arguments[0], Arguments[1], S);
  case Intrinsic::exp:
    return Exp2(std::numbers::log2e);
  case Intrinsic::exp10:
    return Exp2(std::numbers::ln10 / std::numbers::ln2);
  case Intrinsic::log:
    return Log2(std::numbers::ln2);
  case Intrinsic::log10:
    return Log2(std::numbers::ln2 / std::numbers::ln10);
  // The writer would call the C library for these, and for doubles.
  case Intrinsic::atan2:
  case Intrinsic::frexp:
  case Intrinsic::ldexp:
  case Intrinsic::modf:
    return nullptr;
  default:
    return equivalentOf(ID) && Ty->isFloatingPointTy()
               ? nullptr
               : writer::expandIntrinsic(Call);
  }
}

static bool isHint(const IntrinsicInst &Call, const Shader &S) {
  if (Call.isLifetimeStartOrEnd())
    return S.Minor < 6 || !isa<AllocaInst>(Call.getArgOperand(0));
  return Call.getType()->isVoidTy() &&
         (Call.isAssumeLikeIntrinsic() ||
          Call.getIntrinsicID() == Intrinsic::donothing);
}

void expandIntrinsics(Function &F, const Shader &S, const Pointees &Types) {
  // An expansion may itself use intrinsics.
  for (bool Changed = true; std::exchange(Changed, false);) {
    SmallVector<IntrinsicInst *> Calls;
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<IntrinsicInst>(&I))
        Calls.push_back(Call);
    // Without its declaration, a scope would hold across a loop's iterations.
    if (any_of(Calls, IsaPred<NoAliasScopeDeclInst>))
      for (Instruction &I : instructions(F))
        I.setMetadata(LLVMContext::MD_noalias, nullptr);

    SmallVector<WeakTrackingVH> MaybeDead;
    for (IntrinsicInst *Call : Calls) {
      if (isHint(*Call, S)) {
        if (!Call->isLifetimeStartOrEnd())
          append_range(MaybeDead, Call->operand_values());
        Call->eraseFromParent();
      } else if (auto *Memory = dyn_cast<MemIntrinsic>(Call)) {
        expandMemoryIntrinsic(*Memory, Types);
      } else if (Value *Result =
                     Call->getType()->isVoidTy() ? nullptr : expand(*Call, S)) {
        Call->replaceAllUsesWith(Result);
        Call->eraseFromParent();
        Changed = true;
      }
    }
    RecursivelyDeleteTriviallyDeadInstructionsPermissive(MaybeDead);
  }
}

} // namespace strait::dxil
