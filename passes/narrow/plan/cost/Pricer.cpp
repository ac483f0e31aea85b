//===- Pricer.cpp - What each node costs ----------------------------------===//
//
// Prices come from TargetTransformInfo. The exceptions are division, which TTI
// prices alike at every width, and idioms that it sees only in pieces.
//
//===----------------------------------------------------------------------===//

#include "Pricer.h"
#include "passes/narrow/plan/Accumulator.h"

#include "llvm/IR/Instructions.h"

#include <cmath>

namespace strait::narrow {

static double number(InstructionCost Cost) {
  return Cost.isValid() ? static_cast<double>(Cost.getValue()) : Impossible;
}

static TTI::OperandValueInfo lastOperandInfo(const Node &N) {
  if (N.Operands.empty() || !N.Operands.back()->isInvariant())
    return {};
  const Node &Last = *N.Operands.back();
  if (const APInt *C = Last.constant())
    return {TTI::OK_UniformConstantValue,
            C->isPowerOf2() ? TTI::OP_PowerOf2 : TTI::OP_None};
  return {Last.Ty->isVectorTy() ? TTI::OK_NonUniformConstantValue
                                : TTI::OK_UniformValue,
          TTI::OP_None};
}

double Pricer::lanes(const Node &N) const {
  const Node &Shaped = N.Operands.empty() ? N : *N.Operands[0];
  auto *Ty = dyn_cast<VectorType>(Shaped.Ty);
  return Ty ? Ty->getElementCount().getKnownMinValue() : Lanes;
}

double Pricer::registers(const Node &N, unsigned Width) const {
  bool IsVector = lanes(N) > 1 && T.VectorBits;
  return IsVector ? std::ceil(lanes(N) * Width / T.VectorBits)
                  : lanes(N) * divideCeil(Width, T.ScalarBits);
}

InstructionCost Pricer::ask(const Node &N, Op Kind, Type *Ty,
                            Type *From) const {
  const OpInfo &Info = infoOf(Kind);
  unsigned Opcode = Info.Opcode;
  Intrinsic::ID ID = Info.IntrinsicID;
  if (Kind == Op::Foreign) {
    Opcode = N.Anchor->getOpcode();
    if (auto *Call = dyn_cast<CallInst>(N.Anchor))
      ID = Call->getIntrinsicID();
  }
  Type *Bools = From->getWithNewType(Type::getInt1Ty(Ty->getContext()));

  if (Instruction::isCast(Opcode))
    return T.TTI.getCastInstrCost(Opcode, Ty, From, TTI::CastContextHint::None,
                                  CostKind);
  if (Instruction::isBinaryOp(Opcode) || Instruction::isUnaryOp(Opcode))
    return T.TTI.getArithmeticInstrCost(Opcode, Ty, CostKind, {},
                                        lastOperandInfo(N));
  switch (Opcode) {
  case Instruction::ICmp:
    return T.TTI.getCmpSelInstrCost(Opcode, From, Bools, N.Detail.Predicate,
                                    CostKind, {}, lastOperandInfo(N));
  case Instruction::FCmp:
    return T.TTI.getCmpSelInstrCost(Opcode, From, Bools, CmpInst::FCMP_OGT,
                                    CostKind);
  case Instruction::Select:
    return T.TTI.getCmpSelInstrCost(Opcode, Ty, From, CmpInst::ICMP_SGT,
                                    CostKind);
  case Instruction::InsertElement:
    return T.TTI.getVectorInstrCost(Opcode, Ty, CostKind, 1);
  case Instruction::ExtractElement:
    return T.TTI.getVectorInstrCost(Opcode, From, CostKind, 1);
  case Instruction::ShuffleVector:
    return T.TTI.getShuffleCost(
        TTI::SK_PermuteTwoSrc, cast<VectorType>(Ty), cast<VectorType>(From),
        cast<ShuffleVectorInst>(N.Anchor)->getShuffleMask(), CostKind);
  default:
    break;
  }
  SmallVector<Type *, 3> Types(std::max<size_t>(N.Operands.size(), 1), From);
  if (isMinMax(Kind))
    Types = {From, From};
  if (is_contained({Intrinsic::abs, Intrinsic::ctlz, Intrinsic::cttz}, ID))
    Types = {From, Bools->getScalarType()};
  return T.TTI.getIntrinsicInstrCost({ID, Ty, Types}, CostKind);
}

double Pricer::listed(const Node &N, Op Kind, Type *Ty, Type *From) const {
  if (Kind == Op::Foreign || Kind == Op::ShuffleVector)
    return number(ask(N, Kind, Ty, From));
  TTI::OperandValueInfo Last = lastOperandInfo(N);
  unsigned Variant = Last.Kind | Last.Properties << 4 | N.Detail.Predicate << 8;
  auto [Price, IsNew] = T.Prices.try_emplace({Kind, Ty, From, Variant});
  if (IsNew)
    Price->second = number(ask(N, Kind, Ty, From));
  return Price->second;
}

double Pricer::listed(const Node &N) const {
  return listed(N, N.Kind, widen(N.Ty), widen(N.Operands[0]->Ty));
}

/// The width of the comparison behind a condition, which on most targets is the
/// width of the lanes that hold it.
static unsigned maskWidth(const Node *Mask) {
  while (Mask->width() == 1 && !Mask->Operands.empty() && Mask->Kind != Op::PHI)
    Mask = Mask->Operands[Mask->Operands[0]->isInvariant()
                              ? Mask->Operands.size() - 1
                              : 0];
  return Mask->width();
}

double Pricer::maskResizing(const Node &N) const {
  unsigned Width = maskWidth(N.Operands[0]);
  if (lanes(N) == 1 || Width == 1 || N.width() == 1 || Width == N.width())
    return 0;
  return registers(N, std::max(Width, N.width()));
}

double Pricer::division(const Node &N) const {
  const Node &Divisor = *N.Operands[1];
  const APInt *C = Divisor.constant();
  // Lanes that the source skips could trap.
  if (S.Shape == Setting::VectorLoop && Lanes > 1 &&
      (!C || C->isZero() || C->isAllOnes()))
    return Impossible;
  if (C && C->isPowerOf2())
    return listed(N);
  if (CostKind == TTI::TCK_CodeSize)
    return listed(N) + registers(N, N.width());

  unsigned Width = N.width();
  bool IsKnown = C || (Divisor.isInvariant() && S.Shape == Setting::InPlace);
  double Each = IsKnown ? 4 : 12 + Width / 8.0;
  if (Width > T.ScalarBits)
    Each *= 2.0 * Width / T.ScalarBits;
  if (lanes(N) == 1)
    return Each;
  double OneByOne = lanes(N) * (Each + 2);
  if (!IsKnown)
    return OneByOne;
  // The back end multiplies by the reciprocal, and then corrects.
  double Steps = N.Kind == Op::UDiv ? 1 : N.Kind == Op::SDiv ? 3 : 4;
  return std::min(
      {listed(N), OneByOne, highProduct(N) + Steps * registers(N, Width)});
}

bool isWideningProduct(const Node &N) {
  return N.width() >= 16 && any_of(ArrayRef{false, true}, [&](bool Signed) {
           return all_of(N.Operands, [&](const Node *Operand) {
             return Operand->fits(N.width() / 2, Signed);
           });
         });
}

double Pricer::product(const Node &N) const {
  if (lanes(N) > 1 && N.width() >= 32 && isWideningProduct(N))
    return std::min(listed(N), 2 * registers(N, N.width()));
  return listed(N);
}

double Pricer::highProduct(const Node &N) const {
  double Registers = registers(N, N.width());
  if (lanes(N) == 1)
    return 2 * Registers * Registers;
  return N.width() > 32 ? 6 * lanes(N) : 4 * Registers;
}

bool isLoaded(const Node &N) {
  return N.Kind == Op::Load || isa_and_present<LoadInst>(N.Source);
}

double Pricer::extension(const Node &N) const {
  const Node &From = *N.Operands[0];
  if (lanes(N) == 1)
    return isLoaded(From) && N.width() <= T.ScalarBits ? 0 : listed(N);
  return From.width() == 1 ? registers(N, N.width()) + maskResizing(N)
                           : vectorExtension(N);
}

/// How many members of its row the access \p N loads or stores.
static double membersOf(const Node &N) {
  return N.Kind == Op::Store ? N.Operands.size() : 1;
}

double Pricer::interleaved(const Node &N) const {
  bool IsLoad = N.Kind == Op::Load;
  unsigned Factor = N.Detail.Factor;
  if (IsLoad && hidesInterleaving(N))
    return Impossible;
  if (!IsLoad && membersOf(N) < Factor)
    return 2.0 * Lanes;
  auto [Price, IsNew] =
      T.Prices.try_emplace({N.Kind, widen(elementOf(N)), nullptr, Factor});
  if (IsNew)
    Price->second = number(T.TTI.getInterleavedMemoryOpCost(
        IsLoad ? Instruction::Load : Instruction::Store,
        widen(elementOf(N), Factor), Factor, to_vector(seq<unsigned>(Factor)),
        Align(1), 0, CostKind));
  return Price->second * membersOf(N) / Factor;
}

double Pricer::access(const Node &N) const {
  bool IsLoad = N.Kind == Op::Load, IsMasked = isMaskedAccess(&N);
  if (Lanes == 1)
    return membersOf(N) + 3 * IsMasked;
  double Registers = registers(N, elementOf(N)->getScalarSizeInBits());
  if (!IsMasked)
    return N.Detail.Factor == 1 || S.IsFlat ? Registers * membersOf(N)
                                            : interleaved(N);
  if (!T.visitsLanes(N))
    return Registers * (IsLoad ? 2 : 6);
  if (!movesMasks() && !T.Options.Force)
    return Impossible;
  return IsLoad ? 8 + 0.75 * Lanes : 4 + 1.5 * Lanes;
}

double Pricer::sum(const Node &N) const {
  Accumulator A = accumulatorFor(N, T, Lanes);
  double Additions = std::ceil(registers(N, A.Width) / A.Terms);
  if (A.Terms > 1)
    return (A.Terms == 4 ? 6 : 2) * Additions;
  Type *From = widen(N.Operands[0]->Ty);
  if (A.Width == N.workWidth())
    return Additions;
  return Additions + listed(N, N.Detail.Signed ? Op::SExt : Op::ZExt,
                            From->getWithNewBitWidth(A.Width), From);
}

double Pricer::price(const Node &N) const {
  if (isDivision(N.Kind))
    return division(N);
  if (isSum(N.Kind))
    return sum(N);
  if (N.isAccumulator())
    return listed(N, *stepOf(N.Kind), widen(N.Ty), widen(N.Ty));

  switch (N.Kind) {
  case Op::Freeze:
  case Op::PHI:
  case Op::Last:
    return 0;
  case Op::Load:
  case Op::Store:
  case Op::StoreIf:
    return access(N);
  case Op::Index:
  case Op::Offset:
  case Op::Previous:
    return Lanes == 1
               ? 0
               : registers(N, N.width()) * (N.Kind == Op::Previous ? 2 : 1);
  case Op::MulHighU:
  case Op::MulHighS:
  case Op::MulRoundS:
    return highProduct(N);
  case Op::AverageDownU:
  case Op::AverageDownS:
  case Op::AverageUpU:
  case Op::AverageUpS:
    return registers(N, N.width()) * (averages(N) ? 1 : 4);
  case Op::FMul:
  case Op::FPToSI:
    return registers(N, N.Operands[0]->width());
  case Op::FDiv:
    return 8 * registers(N, N.width());
  case Op::Mul:
    return product(N);
  case Op::Select:
    return listed(N) + maskResizing(N);
  case Op::ShuffleVector:
    return isa_and_present<LoadInst>(N.Operands[0]->Source) &&
                   hidesInterleaving(*N.Operands[0])
               ? Impossible
               : listed(N);
  case Op::ZExt:
  case Op::SExt:
    return extension(N);
  default:
    return listed(N);
  }
}

} // namespace strait::narrow
