//===- Emit.cpp - Turns nodes into instructions ---------------------------===//

#include "Emit.h"
#include "X86.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"

namespace strait::narrow {

/// (X op Y + Addend) >> Amount in twice the width: the form in which back ends
/// look for an average or the high half of a product.
static Value *emitWide(IRBuilderBase &B, ArrayRef<Value *> Operands,
                       bool Signed, Instruction::BinaryOps Opcode,
                       uint64_t Addend, unsigned Amount) {
  Type *Ty = Operands[0]->getType();
  Type *Wide = Ty->getWithNewBitWidth(2 * Ty->getScalarSizeInBits());
  Value *X = B.CreateIntCast(Operands[0], Wide, Signed);
  Value *V =
      B.CreateBinOp(Opcode, X, B.CreateIntCast(Operands[1], Wide, Signed));
  if (Addend)
    V = B.CreateAdd(V, ConstantInt::get(Wide, Addend));
  return B.CreateTrunc(B.CreateLShr(V, Amount), Ty);
}

static Value *emitForeign(IRBuilderBase &B, const Instruction &I, Type *Ty,
                          ArrayRef<Value *> Operands) {
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call) {
    Instruction *Copy = I.clone();
    Copy->mutateType(Ty);
    Copy->dropUnknownNonDebugMetadata();
    for (auto [Number, Operand] : enumerate(Operands))
      Copy->setOperand(Number, Operand);
    return B.Insert(Copy);
  }
  SmallVector<Value *, 3> Arguments(Operands);
  for (auto [Number, Argument] : enumerate(Arguments))
    if (isVectorIntrinsicWithScalarOpAtArg(Call->getIntrinsicID(), Number,
                                           nullptr))
      Argument = Call->getArgOperand(Number);
  return B.CreateIntrinsic(
      Ty, Call->getIntrinsicID(), Arguments,
      isa<FPMathOperator>(I) ? FMFSource(I.getFastMathFlags()) : FMFSource());
}

Value *emitOperation(IRBuilderBase &B, const Target &T, const Node &N, Type *Ty,
                     ArrayRef<Value *> Operands) {
  if (const APInt *C = N.constant())
    return ConstantInt::get(Ty, *C);
  if (Value *V = emitX86Idiom(B, T, N, Operands))
    return V;

  const OpInfo &Info = infoOf(N.Kind);
  Value *X = Operands.front(), *Y = Operands.back();
  unsigned Width = N.width();
  switch (N.Kind) {
  case Op::Add:
    return B.CreateAdd(X, Y, "", N.Detail.NUW, N.Detail.NSW);
  case Op::Sub:
    return B.CreateSub(X, Y, "", N.Detail.NUW, N.Detail.NSW);
  case Op::Mul:
    return B.CreateMul(X, Y, "", N.Detail.NUW, N.Detail.NSW);
  case Op::Trunc:
    return B.CreateTrunc(X, Ty, "", N.Detail.NUW, N.Detail.NSW);
  case Op::ICmp:
    return B.CreateICmp(N.Detail.Predicate, X, Y);
  case Op::Select:
    return B.CreateSelect(X, Operands[1], Y, "",
                          dyn_cast<SelectInst>(N.Anchor) && !Ty->isVectorTy()
                              ? N.Anchor
                              : nullptr);
  case Op::Freeze:
  case Op::Guard:
    return B.CreateFreeze(X);
  case Op::ShuffleVector:
    return B.CreateShuffleVector(
        X, Y, cast<ShuffleVectorInst>(N.Anchor)->getShuffleMask());
  case Op::InsertElement:
    return B.CreateInsertElement(X, Operands[1], Y);
  case Op::ExtractElement:
    return B.CreateExtractElement(X, Y);
  case Op::Abs:
    return B.CreateBinaryIntrinsic(Intrinsic::abs, X, B.getFalse());
  case Op::MulHighU:
  case Op::MulHighS:
    return emitWide(B, Operands, N.Kind == Op::MulHighS, Instruction::Mul, 0,
                    Width);
  case Op::MulRoundS:
    return emitWide(B, Operands, true, Instruction::Mul,
                    uint64_t(1) << (Width - 2), Width - 1);
  case Op::AverageDownU:
  case Op::AverageDownS:
    return emitWide(B, Operands, N.Kind == Op::AverageDownS, Instruction::Add,
                    0, 1);
  case Op::AverageUpU:
  case Op::AverageUpS:
    return emitWide(B, Operands, N.Kind == Op::AverageUpS, Instruction::Add, 1,
                    1);
  case Op::NonZero:
    return B.CreateBinaryIntrinsic(Intrinsic::umax, B.CreateFreeze(X),
                                   ConstantInt::get(Ty, 1));
  case Op::BitLength:
    return B.CreateSub(
        ConstantInt::get(Ty, Width),
        B.CreateBinaryIntrinsic(Intrinsic::ctlz, X, B.getFalse()));
  case Op::FMul:
    return B.CreateFMul(X, Y);
  case Op::FDiv:
    return B.CreateFDiv(X, Y);
  case Op::FPToSI:
    return B.CreateFPToSI(X, Ty);
  case Op::Foreign:
    return emitForeign(B, *N.Anchor, Ty, Operands);
  default:
    break;
  }
  if (Instruction::isCast(Info.Opcode))
    return B.CreateCast(static_cast<Instruction::CastOps>(Info.Opcode), X, Ty);
  if (Instruction::isBinaryOp(Info.Opcode))
    return B.CreateBinOp(static_cast<Instruction::BinaryOps>(Info.Opcode), X,
                         Y);
  return B.CreateIntrinsic(Ty, Info.IntrinsicID, Operands);
}

Value *stabilise(IRBuilderBase &B, const Node &N, Value *V) {
  return N.Stable && !isGuaranteedNotToBeUndef(V) ? B.CreateFreeze(V) : V;
}

Value *both(IRBuilderBase &B, Value *X, Value *Y) {
  return X == B.getTrue() ? Y : Y == B.getTrue() ? X : B.CreateAnd(X, Y);
}

} // namespace strait::narrow
