//===- Ranges.cpp - Ranges that follow from a graph -----------------------===//

#include "Ranges.h"

#include "llvm/IR/Operator.h"

namespace strait::narrow {

ConstantRange rangeOfBits(unsigned Bits, bool Signed, unsigned Width) {
  if (Bits >= Width)
    return ConstantRange::getFull(Width);
  ConstantRange All = ConstantRange::getFull(std::max(Bits, 1U));
  return Signed ? All.signExtend(Width) : All.zeroExtend(Width);
}

/// Bitwise operations copy sign bits and leading zeros.
static ConstantRange bitwiseRange(const Node &N) {
  unsigned Signed = 0, Unsigned = 0;
  for (const Node *Operand : N.Operands) {
    Signed = std::max(Signed, Operand->bits(true));
    Unsigned = std::max(Unsigned, Operand->bits(false));
  }
  return rangeOfBits(std::min(Signed, Unsigned), Signed < Unsigned, N.width());
}

static ConstantRange unionOfData(const Node &N) {
  ConstantRange Range = ConstantRange::getEmpty(N.width());
  for (auto [I, Operand] : enumerate(N.Operands))
    if (isData(N.Kind, I))
      Range = Range.unionWith(Operand->Range);
  return Range;
}

ConstantRange amountsOf(const Node &Shift) {
  unsigned Width = Shift.width();
  ConstantRange Valid(APInt::getZero(Width), APInt(Width, Width));
  ConstantRange Amounts =
      Shift.Operands[1]->Range.intersectWith(Valid, ConstantRange::Unsigned);
  return Amounts.isEmptySet() || !Valid.contains(Amounts) ? Valid : Amounts;
}

ConstantRange rangeFromOperands(const Node &N) {
  const OpInfo &Info = infoOf(N.Kind);
  auto Opcode = static_cast<Instruction::BinaryOps>(Info.Opcode);
  unsigned Width = N.width();
  ConstantRange Full = ConstantRange::getFull(Width);
  if (N.Operands.empty())
    return Full;
  const ConstantRange &A = N.Operands.front()->Range;
  const ConstantRange &B = N.Operands.back()->Range;

  switch (N.Kind) {
  case Op::ZExt:
    return A.zeroExtend(Width);
  case Op::SExt:
    return A.signExtend(Width);
  case Op::Trunc:
    return A.truncate(Width);
  case Op::Add:
  case Op::Sub:
  case Op::Mul:
    return A.overflowingBinaryOp(
        Opcode, B,
        (N.Detail.NUW ? OverflowingBinaryOperator::NoUnsignedWrap : 0) |
            (N.Detail.NSW ? OverflowingBinaryOperator::NoSignedWrap : 0));
  case Op::Shl:
    // A product keeps the range of a value that may have either sign.
    return A.shl(amountsOf(N))
        .intersectWith(
            A.multiply(ConstantRange(APInt(Width, 1)).shl(amountsOf(N))));
  case Op::LShr:
  case Op::AShr:
    return A.binaryOp(Opcode, amountsOf(N));
  case Op::And:
  case Op::Or:
  case Op::Xor:
    return A.binaryOp(Opcode, B).intersectWith(bitwiseRange(N));
  case Op::ReduceAnd:
  case Op::ReduceOr:
  case Op::ReduceXor:
    return bitwiseRange(N);
  case Op::ICmp:
    if (A.icmp(N.Detail.Predicate, B))
      return APInt(1, 1);
    if (A.icmp(CmpInst::getInversePredicate(N.Detail.Predicate), B))
      return APInt(1, 0);
    return Full;
  case Op::Abs:
    return A.abs();
  case Op::ReduceAdd: {
    auto *Ty = dyn_cast<FixedVectorType>(N.Operands[0]->Ty);
    if (!Ty)
      return Full;
    // Every sum between the extremes is possible, so no product may wrap.
    unsigned Wide = Width + 33;
    ConstantRange Lanes(APInt(Wide, Ty->getNumElements()));
    return A.signExtend(Wide).smul_fast(Lanes).truncate(Width);
  }
  case Op::Known:
  case Op::Select:
  case Op::PHI:
  case Op::ShuffleVector:
  case Op::InsertElement:
  case Op::ExtractElement:
  case Op::ReduceUMin:
  case Op::ReduceUMax:
  case Op::ReduceSMin:
  case Op::ReduceSMax:
  case Op::Previous:
  case Op::Last:
    return unionOfData(N);
  default:
    break;
  }
  if (Instruction::isBinaryOp(Info.Opcode))
    return A.binaryOp(Opcode, B);
  if (ConstantRange::isIntrinsicSupported(Info.IntrinsicID))
    return ConstantRange::intrinsic(Info.IntrinsicID, {A, B});
  // This includes freeze, which may turn poison into any value at all.
  return Full;
}

bool neverWraps(const Node &N, unsigned Width, bool Signed) {
  return ConstantRange::makeGuaranteedNoWrapRegion(
             static_cast<Instruction::BinaryOps>(infoOf(N.Kind).Opcode),
             N.Operands[1]->Range.zextOrTrunc(Width),
             Signed ? OverflowingBinaryOperator::NoSignedWrap
                    : OverflowingBinaryOperator::NoUnsignedWrap)
      .contains(N.Operands[0]->Range.zextOrTrunc(Width));
}

bool closesCycle(const Node &N) {
  return any_of(N.Operands, [&](const Node *Operand) {
    return Operand->Number >= N.Number;
  });
}

static ConstantRange roundUp(const ConstantRange &Range,
                             ArrayRef<unsigned> Widths) {
  for (unsigned Bits : Widths)
    for (bool Signed : {false, true})
      if (ConstantRange Guess = rangeOfBits(Bits, Signed, Range.getBitWidth());
          Guess.contains(Range))
        return Guess;
  return ConstantRange::getFull(Range.getBitWidth());
}

void solveCycles(Graph &G, ArrayRef<unsigned> Widths) {
  if (none_of(G, closesCycle))
    return;
  SmallVector<ConstantRange> Known, Guesses;
  for (const Node &N : G) {
    Known.push_back(N.Range);
    Guesses.push_back(ConstantRange::getEmpty(N.Range.getBitWidth()));
  }

  constexpr unsigned MaxRounds = 6;
  for (unsigned Round = 0; Round < MaxRounds; ++Round) {
    for (Node &N : G) {
      if (!N.isInteger())
        continue;
      ConstantRange &Guess = Guesses[N.Number];
      if (closesCycle(N)) {
        for (const Node *Operand : N.Operands)
          if (Operand->Number < N.Number)
            Guess = Guess.unionWith(Operand->Range);
      } else {
        Guess = rangeFromOperands(N);
      }
      N.Range = Known[N.Number];
      constrain(N, Guess);
    }
    bool Settled = true;
    for (const Node &N : make_filter_range(G, closesCycle)) {
      ConstantRange Incoming = unionOfData(N);
      if (N.Range != Known[N.Number] && !N.Range.contains(Incoming)) {
        Guesses[N.Number] = roundUp(Incoming.unionWith(N.Range), Widths);
        Settled = false;
      }
    }
    if (Settled)
      return;
  }
  for (Node &N : G)
    N.Range = Known[N.Number];
}

} // namespace strait::narrow
