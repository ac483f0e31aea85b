//===- Widths.cpp - Chooses the width of each operation -------------------===//

#include "Widths.h"
#include "passes/narrow/facts/Ranges.h"

namespace strait::narrow {

static bool operandsFit(const Node &N, unsigned Width, bool Signed) {
  return all_of(N.Operands, [&](const Node *Operand) {
    return Operand->fits(Width, Signed);
  });
}

/// Whether the quotient could overflow, as -128 / -1 does in 8 bits.
static bool mayOverflow(const Node &N, unsigned Width) {
  return isDivision(N.Kind) &&
         N.Operands[0]->Range.contains(
             APInt::getSignedMinValue(Width).sext(N.width())) &&
         N.Operands[1]->Range.contains(APInt::getAllOnes(N.width()));
}

static bool formOfShift(const Node &N, Choice &C) {
  const Node &Shifted = *N.Operands[0];
  unsigned Full = N.width(), Wanted = C.FirstNeeds;

  ConstantRange Amounts = amountsOf(N);
  unsigned Most = Amounts.getUnsignedMax().getLimitedValue(Full - 1);
  unsigned Least = Amounts.getUnsignedMin().getLimitedValue(Full - 1);
  if (Most >= C.Width)
    return false;
  C.OthersNeed = C.Width;
  if (N.Kind == Op::Shl) {
    C.FirstNeeds = Wanted > Least ? Wanted - Least : 1;
    return true;
  }

  C.FirstNeeds = std::min(Wanted + Most, C.Width);
  if (C.Width == Full || (N.Kind == Op::AShr && Shifted.fits(C.Width, true) &&
                          !Shifted.fits(C.Width, false)))
    return true;
  C.Kind = Op::LShr;
  if (Shifted.fits(C.Width, false))
    return true;
  C.KeepsExact = false;
  // What is shifted in is never used.
  if (Wanted + Most <= C.Width)
    return true;
  // The bits that move down are copies of the sign.
  C.Kind = Op::AShr;
  return Shifted.fits(C.Width, true) && Wanted + Most <= Full;
}

/// How to do \p N in \p Width bits so that its \p Used low bits can be had.
static std::optional<Choice> formAt(const Node &N, unsigned Width,
                                    unsigned Used) {
  bool IsNarrowed = Width < N.workWidth();
  if (Used > Width && !hasFixedResult(N.Kind) && N.bits() > Width)
    return std::nullopt;
  unsigned Wanted = std::min(Used, Width);
  // A phi that keeps its width is kept as it is.
  if (N.Kind == Op::PHI && !IsNarrowed)
    Wanted = Width;
  Choice C{Used, Width, N.Kind, N.Detail.Predicate, Wanted, Wanted};

  Demand Demands = infoOf(N.Kind).Demands;
  if (Demands == Demand::LowBits) {
    if (N.Kind == Op::And)
      if (const APInt *Mask = N.Operands[1]->constant())
        C.FirstNeeds = std::clamp(Mask->getActiveBits(), 1U, Wanted);
    return C;
  }
  if (Demands == Demand::ShiftLeft || Demands == Demand::ShiftRight)
    return formOfShift(N, C) ? std::optional(C) : std::nullopt;

  C.FirstNeeds = C.OthersNeed = Width;

  if (!IsNarrowed)
    return C;
  bool AsUnsigned = operandsFit(N, Width, false);
  bool AsSigned = operandsFit(N, Width, true) && !mayOverflow(N, Width);
  if (N.Kind == Op::ICmp && !AsSigned && CmpInst::isSigned(C.Predicate))
    C.Predicate = ICmpInst::getUnsignedPredicate(C.Predicate);
  if (Demands == Demand::Unsigned)
    return AsUnsigned ? std::optional(C) : std::nullopt;
  if (Demands == Demand::Ordered)
    return AsUnsigned || AsSigned ? std::optional(C) : std::nullopt;

  // Unsigned division is the cheaper, and signed everything else.
  std::optional<Op> Twin = AsUnsigned ? unsignedTwin(N.Kind) : std::nullopt;
  if (Twin && (!AsSigned || isDivision(N.Kind)))
    C.Kind = *Twin;
  return Twin || AsSigned ? std::optional(C) : std::nullopt;
}

static bool isAllowed(const Node &N, const Setting &S) {
  const NarrowOptions &Options = S.T.Options;
  if (isDivision(N.Kind))
    return Options.Division;
  if (isSum(N.Kind))
    return Options.Blocks;
  return Options.Scalars || S.isVector(N) || N.workWidth() > S.T.ScalarBits;
}

static Choice choose(const Node &N, unsigned Used, unsigned Floor,
                     const Setting &S) {
  Demand Demands = infoOf(N.Kind).Demands;
  if (Demands == Demand::View)
    return {Used, N.width(), N.Kind, N.Detail.Predicate,
            std::min(Used, N.Operands[0]->width())};
  if (Demands == Demand::Fixed || !N.isHot() ||
      !(N.isInteger() || hasFixedResult(N.Kind)) || !isAllowed(N, S))
    return {Used,     N.workWidth(), N.Kind, N.Detail.Predicate,
            UINT_MAX, UINT_MAX};

  // Machines convert from 32 bits, and would only extend anything less.
  if (!N.isInteger() && !S.T.Options.Force && !S.T.isGeneric())
    Floor = std::max(Floor, std::min(N.width(), 32U));
  for (unsigned Width : S.T.Widths)
    if (Width >= Floor && S.T.canNarrow(N.workWidth(), Width, S.isVector(N)))
      if (std::optional<Choice> C = formAt(N, Width, Used))
        return *C;
  return *formAt(N, N.workWidth(), Used);
}

SmallVector<Choice> chooseWidths(const Graph &G, const Setting &S,
                                 ArrayRef<unsigned> Floors) {
  SmallVector<Choice> Choices(G.size());
  // Returns whether that is more than was asked before.
  auto Ask = [&](const Node &N, unsigned Bits) {
    unsigned &Used = Choices[N.Number].Used;
    Bits = N.isInteger() ? std::min(Bits, N.width()) : UINT_MAX;
    return Bits > Used && (Used = Bits);
  };
  for (const Node *Root : G.roots())
    Ask(*Root, UINT_MAX);

  // Around a cycle, a node may be asked for more after it has chosen.
  constexpr unsigned PatientRounds = 4;
  bool Again = true;
  for (unsigned Round = 0; Again; ++Round) {
    Again = false;
    for (const Node &N : reverse(G)) {
      Choice &C = Choices[N.Number];
      if (!C.Used)
        continue;
      if (closesCycle(N))
        Ask(N, Round < PatientRounds ? N.Detail.UsedBits : UINT_MAX);
      C = choose(N, C.Used, Floors[N.Number], S);
      for (auto [I, Operand] : enumerate(N.Operands)) {
        unsigned Bits = !isData(N.Kind, I) ? UINT_MAX
                        : I == 0           ? C.FirstNeeds
                                           : C.OthersNeed;
        Again |= Ask(*Operand, Bits) && Operand->Number >= N.Number;
      }
    }
  }
  return Choices;
}

} // namespace strait::narrow
