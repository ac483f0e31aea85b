//===- Cost.cpp - What a graph costs on the target ------------------------===//
//
// Prices come from TargetTransformInfo. The exceptions are division, which TTI
// prices alike at every width, and idioms that it sees only in pieces.
//
//===----------------------------------------------------------------------===//

#include "Cost.h"
#include "Accumulator.h"
#include "passes/narrow/facts/Ranges.h"

#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

#include <cmath>

namespace strait::narrow {

namespace {
class Pricer {
public:
  Pricer(const Setting &S, unsigned Lanes)
      : S(S), T(S.T), TTI(T.TTI), Lanes(Lanes),
        CostKind(T.F.hasOptSize() ? TTI::TCK_CodeSize
                                  : TTI::TCK_RecipThroughput) {}

  double price(const Node &N) const;
  /// The same for an extension whose last doubling its users do.
  double fusedExtension(const Node &N) const;

private:
  Type *widen(Type *Ty, unsigned Factor = 1) const {
    return Lanes > 1 ? FixedVectorType::get(Ty, Lanes * Factor) : Ty;
  }
  /// How many registers \p N fills at \p Width bits.
  double registers(const Node &N, unsigned Width) const;
  double lanes(const Node &N) const;

  InstructionCost ask(const Node &N, Op Kind, Type *Ty, Type *From) const;
  double listed(const Node &N, Op Kind, Type *Ty, Type *From) const;
  double listed(const Node &N) const;
  double maskResizing(const Node &N) const;
  double division(const Node &N) const;
  double highProduct(const Node &N) const;
  double average(const Node &N) const;
  /// Back ends do not see an interleaved load through a freeze.
  bool hidesInterleaving(const Node &Load) const {
    return Load.Stable && !T.isX86() && !T.Options.Force;
  }
  double access(const Node &N) const;
  double sum(const Node &N) const;

  const Setting &S;
  const Target &T;
  const TargetTransformInfo &TTI;
  unsigned Lanes;
  TTI::TargetCostKind CostKind;
};
} // namespace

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
    return TTI.getCastInstrCost(Opcode, Ty, From, TTI::CastContextHint::None,
                                CostKind);
  if (Instruction::isBinaryOp(Opcode) || Instruction::isUnaryOp(Opcode))
    return TTI.getArithmeticInstrCost(Opcode, Ty, CostKind, {},
                                      lastOperandInfo(N));
  switch (Opcode) {
  case Instruction::ICmp:
    return TTI.getCmpSelInstrCost(Opcode, From, Bools, N.Detail.Predicate,
                                  CostKind, {}, lastOperandInfo(N));
  case Instruction::FCmp:
    return TTI.getCmpSelInstrCost(Opcode, From, Bools, CmpInst::FCMP_OGT,
                                  CostKind);
  case Instruction::Select:
    return TTI.getCmpSelInstrCost(Opcode, Ty, From, CmpInst::ICMP_SGT,
                                  CostKind);
  case Instruction::InsertElement:
    return TTI.getVectorInstrCost(Opcode, Ty, CostKind, 1);
  case Instruction::ExtractElement:
    return TTI.getVectorInstrCost(Opcode, From, CostKind, 1);
  case Instruction::ShuffleVector:
    return TTI.getShuffleCost(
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
  return TTI.getIntrinsicInstrCost({ID, Ty, Types}, CostKind);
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
  if (C && C->isPowerOf2())
    return listed(N);
  // Lanes that the source skips could trap.
  if (S.Shape == Setting::VectorLoop && Lanes > 1 &&
      (!C || C->isZero() || C->isAllOnes()))
    return Impossible;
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

double Pricer::highProduct(const Node &N) const {
  double Registers = registers(N, N.width());
  if (lanes(N) == 1)
    return 2 * Registers * Registers;
  if (N.width() > 32)
    return 6 * lanes(N);
  if (!T.isX86())
    return 4 * Registers;
  return Registers * (N.width() == 16 ? 2 : 8);
}

double Pricer::average(const Node &N) const {
  bool IsNative =
      T.isArm() || (T.isX86() && N.Kind == Op::AverageUpU && N.width() <= 16);
  return registers(N, N.width()) * (IsNative ? 1 : 4);
}

double Pricer::access(const Node &N) const {
  bool IsLoad = N.Kind == Op::Load;
  unsigned Opcode = IsLoad ? Instruction::Load : Instruction::Store;
  Type *Element = IsLoad ? N.Ty : N.Operands[0]->Ty;
  unsigned Factor = N.Detail.Factor;
  bool IsMasked = isMaskedAccess(&N);
  double Members = IsLoad || IsMasked ? 1 : N.Operands.size();
  if (Lanes == 1)
    return Members + 3 * IsMasked;

  double Registers = registers(N, Element->getScalarSizeInBits());
  if (IsMasked && !T.visitsLanes(N))
    return Registers * (IsLoad ? 2 : 6);
  if (IsMasked) {
    // Other targets gather the bits of a mask one by one.
    bool HasMaskMove = T.isX86() || (T.isArm() && T.ScalarBits == 64);
    if (!HasMaskMove && !T.Options.Force)
      return Impossible;
    return IsLoad ? 8 + 0.75 * Lanes : 4 + 1.5 * Lanes;
  }
  if (Factor == 1 || S.IsFlat)
    return Registers * Members;
  if (IsLoad && hidesInterleaving(N))
    return Impossible;
  if (!IsLoad && Members < Factor)
    return 2.0 * Lanes;

  // The back end takes a pair of words apart as it extends them.
  if (IsLoad && S.IsStock && Factor == 2 && N.width() == 16 && T.isX86())
    return Registers;
  if (IsLoad && !S.IsStock && T.transposes(N, Lanes))
    return Registers * (3 + Log2_32(Factor));

  auto [Price, IsNew] =
      T.Prices.try_emplace({N.Kind, widen(Element), nullptr, Factor});
  if (IsNew)
    Price->second = number(TTI.getInterleavedMemoryOpCost(
        Opcode, widen(Element, Factor), Factor,
        to_vector(seq<unsigned>(Factor)), Align(1), 0, CostKind));
  // Measured: x86 separates bytes half again as slowly as its tables say.
  bool IsUnderpriced =
      IsLoad && !S.IsStock && N.width() == 8 && Factor % 2 == 0 && T.isX86();
  return Price->second * Members / Factor * (IsUnderpriced ? 1.5 : 1);
}

double Pricer::sum(const Node &N) const {
  Accumulator A = accumulatorFor(N, T, Lanes);
  double Additions = std::ceil(registers(N, A.Width) / A.Terms);
  if (A.Terms > 1)
    return (A.Terms == 4 ? 6 : 2) * Additions;
  Type *From = widen(N.Operands[0]->Ty);
  if (A.Width == N.workWidth())
    return T.isArm() && N.Operands[0]->Kind == Op::Mul ? 0 : Additions;
  return Additions + listed(N, N.Detail.Signed ? Op::SExt : Op::ZExt,
                            From->getWithNewBitWidth(A.Width), From);
}

/// Whether \p N multiplies extended values, which takes one instruction.
static bool isWideningProduct(const Node &N) {
  return N.width() >= 16 && any_of(ArrayRef{false, true}, [&](bool Signed) {
           return all_of(N.Operands, [&](const Node *Operand) {
             return Operand->fits(N.width() / 2, Signed);
           });
         });
}

double Pricer::price(const Node &N) const {
  if (isDivision(N.Kind))
    return division(N);
  if (isSum(N.Kind))
    return sum(N);
  if (N.isAccumulator())
    return listed(N, *stepOf(N.Kind), widen(N.Ty), widen(N.Ty));

  switch (N.Kind) {
  case Op::Input:
  case Op::Known:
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
    return average(N);
  case Op::FMul:
  case Op::FPToSI:
    return registers(N, N.Operands[0]->width());
  case Op::FDiv:
    return 8 * registers(N, N.width());
  case Op::Mul:
    // pmaddwd serves if the high half of either factor is zero, which matters
    // where extending a narrow product takes as long as making it.
    if ((S.IsStock || S.Shape == Setting::InPlace) && lanes(N) > 1 &&
        N.width() == 32 && T.isX86() && T.x86() < X86Level::AVX2 &&
        any_of(N.Operands, [](const Node *X) { return X->fits(15, false); }) &&
        all_of(N.Operands, [](const Node *X) { return X->fits(16, true); }))
      return registers(N, 32);
    if (lanes(N) > 1 && N.width() >= 32 && isWideningProduct(N))
      return std::min(listed(N), 2 * registers(N, N.width()));
    return listed(N);
  case Op::Select:
    return listed(N) + maskResizing(N);
  case Op::ShuffleVector:
    return isa_and_present<LoadInst>(N.Operands[0]->Source) &&
                   hidesInterleaving(*N.Operands[0])
               ? Impossible
               : listed(N);
  case Op::Trunc:
    // x86 packs with saturation, and need not mask what is known to fit.
    if (lanes(N) > 1 && (N.Detail.NUW || N.Detail.NSW) && T.isX86())
      return std::min(listed(N), 1.5 * registers(N, N.Operands[0]->width()));
    return listed(N);
  case Op::ZExt:
  case Op::SExt: {
    const Node &From = *N.Operands[0];
    if (lanes(N) > 1 && From.width() == 1)
      return registers(N, N.width()) + maskResizing(N);
    // Arm's tables count on a user that widens, which this one lacks.
    if (lanes(N) > 1 && T.isArm())
      return std::max(listed(N), registers(N, N.width()));
    bool IsLoaded =
        From.Kind == Op::Load || isa_and_present<LoadInst>(From.Source);
    if (lanes(N) == 1)
      return IsLoaded && N.width() <= T.ScalarBits ? 0 : listed(N);
    // AVX2 extends as it loads, but must first take a register apart.
    if (T.x86() >= X86Level::AVX2)
      return IsLoaded && From.Detail.Factor == 1
                 ? registers(N, N.width())
                 : std::max(listed(N), 2 * registers(N, N.width()) -
                                           registers(N, From.width()));
    return listed(N);
  }
  default:
    return listed(N);
  }
}

double Pricer::fusedExtension(const Node &N) const {
  const Node &From = *N.Operands[0];
  if (From.width() == 1 || lanes(N) == 1)
    return price(N);
  return 2 * From.width() >= N.width()
             ? 0
             : listed(N, N.Kind, widen(N.Ty->getWithNewBitWidth(N.width() / 2)),
                      widen(From.Ty));
}

/// By node: whether it is an extension that all its users can do themselves, as
/// Arm's widening additions and multiplications can.
static SmallVector<bool> fusedExtensions(const Graph &G, ArrayRef<bool> Live) {
  SmallVector<bool> Fused;
  for (const Node &N : G)
    Fused.push_back(isExtension(N.Kind));
  for (const Node &N : G)
    if (Live[N.Number] && !is_contained({Op::Add, Op::Sub, Op::Sum}, N.Kind) &&
        !(N.Kind == Op::Mul && isWideningProduct(N)))
      for (const Node *Operand : N.Operands)
        Fused[Operand->Number] = false;
  for (const Result &R : G.Results)
    if (R.Value)
      Fused[R.Value->Number] = false;
  return Fused;
}

/// By node: whether it clamps to the very type that it is then cut to, which
/// x86 does as it packs.
static SmallVector<bool> packedClamps(const Graph &G, const Setting &S) {
  SmallVector<bool> Packed(G.size());
  for (const Node &N : G) {
    if (N.Kind != Op::Trunc || !S.isVector(N) || N.Operands[0]->width() > 32)
      continue;
    const Node *Outer = N.Operands[0];
    if (!isMinMax(Outer->Kind) || !Outer->Operands[1]->constant())
      continue;
    const Node *Inner = Outer->Operands[0];
    if (isMinMax(Inner->Kind) && Inner->Operands[1]->constant() &&
        any_of(ArrayRef{false, true}, [&](bool Signed) {
          return Outer->Range == rangeOfBits(N.width(), Signed, Outer->width());
        }))
      Packed[Outer->Number] = Packed[Inner->Number] = true;
  }
  return Packed;
}

double costOf(const Graph &G, const Setting &S, unsigned Lanes) {
  // Between forms of one price, the shorter is better, and then the narrower.
  constexpr double PerInstruction = 1.0 / 64, PerVectorBit = 1.0 / 8192;
  // With no target to ask, every operation costs 1 and only width can tell.
  bool IsGeneric = S.T.isGeneric();
  Pricer Prices(S, Lanes);
  SmallVector<bool> Live = G.liveNodes();
  SmallVector<bool> Fused =
      S.T.isArm() ? fusedExtensions(G, Live) : SmallVector<bool>(G.size());
  // A loop makes up for such a clamp with its lanes, but an expression cannot.
  SmallVector<bool> Packed = S.Shape == Setting::InPlace && S.T.isX86()
                                 ? packedClamps(G, S)
                                 : SmallVector<bool>(G.size());
  double Total = 0;
  for (const Node &N : G) {
    if (!Live[N.Number] || !N.isHot() || N.Kind == Op::Input ||
        N.Kind == Op::Known || Packed[N.Number])
      continue;
    double Price =
        (Fused[N.Number] ? Prices.fusedExtension(N) : Prices.price(N)) +
        PerInstruction;
    if (IsGeneric && infoOf(N.Kind).Demands != Demand::View)
      Price *= std::max(N.workWidth(), 8U) / 8.0;
    else if (IsGeneric)
      Price /= 4;
    else if (S.isVector(N))
      Price += PerVectorBit * N.workWidth();
    if (S.Loops && !S.T.F.hasOptSize())
      Price *= std::pow(
          8, std::min(S.Loops->getLoopDepth(N.Anchor->getParent()), 4U));
    Total += Price;
  }
  return Total / Lanes;
}

unsigned lanesFor(const Graph &G, const Setting &S) {
  if (S.Shape != Setting::VectorLoop)
    return 1;
  constexpr unsigned MaxRegisters = 4;
  unsigned Narrowest = 64, Widest = 8;
  SmallVector<bool> Live = G.liveNodes();
  for (const Node &N : G)
    if (Live[N.Number] && N.When == Phase::Iteration && N.width() > 1) {
      Narrowest = std::min(Narrowest, std::max(N.width(), 8U));
      Widest = std::max(Widest, N.width());
    }
  unsigned Bits = S.T.VectorBits;
  return std::clamp(
      bit_floor(std::min(Bits / Narrowest, MaxRegisters * Bits / Widest)), 4U,
      S.MostLanes);
}

double stockCostOf(const Graph &G, Setting S) {
  S.IsStock = true;
  unsigned Widest = 8;
  for (const Node &N : G)
    if (N.Kind == Op::Carried || (N.Kind == Op::Load && !N.isInvariant()))
      Widest = std::max(Widest, N.width());
    else if (N.Kind == Op::Store || N.Kind == Op::StoreIf)
      Widest = std::max(Widest, N.Operands[0]->width());
  if (S.T.TTI.shouldMaximizeVectorBandwidth(TTI::RGK_FixedWidthVector))
    Widest = 8;
  double Best = costOf(G, S, 1);
  if (any_of(G, [&](const Node &N) { return S.T.visitsLanes(N); }))
    return Best;
  for (unsigned Lanes = 2;
       Lanes <= std::min(S.MostLanes, S.T.VectorBits / Widest); Lanes *= 2)
    Best = std::min(Best, costOf(G, S, Lanes));
  return Best;
}

} // namespace strait::narrow
