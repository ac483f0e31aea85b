//===- Clamps.cpp - Rules for clamps and absolute values ------------------===//

#include "Rules.h"

namespace strait::narrow {

static CmpInst::Predicate keepsFirstWhen(Op MinMax) {
  switch (MinMax) {
  case Op::UMin:
    return CmpInst::ICMP_ULE;
  case Op::UMax:
    return CmpInst::ICMP_UGE;
  case Op::SMin:
    return CmpInst::ICMP_SLE;
  default:
    return CmpInst::ICMP_SGE;
  }
}

/// Removes what the ranges show to have no effect.
Node *dropIdleOperation(const Site &At) {
  auto &[G, S, N, Used] = At;
  if (!N.isInteger() || N.Operands.empty())
    return nullptr;
  if (const APInt *Only = N.Range.getSingleElement())
    return G.constant(N.Ty, *Only);

  Node *A = N.Operands.front(), *B = N.Operands.back();
  if (isMinMax(N.Kind)) {
    if (A->Range.icmp(keepsFirstWhen(N.Kind), B->Range))
      return A;
    return B->Range.icmp(keepsFirstWhen(N.Kind), A->Range) ? B : nullptr;
  }
  auto Plain = [&](Op Kind, ConstantRange::OverflowResult Overflow) {
    return Overflow == ConstantRange::OverflowResult::NeverOverflows
               ? G.binary(Kind, A, B)
               : nullptr;
  };
  switch (N.Kind) {
  case Op::Select:
    return A->constant() ? N.Operands[A->constant()->isOne() ? 1 : 2] : nullptr;
  case Op::Abs:
    return A->Range.isAllNonNegative() ? A : nullptr;
  case Op::UAddSat:
    return Plain(Op::Add, A->Range.unsignedAddMayOverflow(B->Range));
  case Op::SAddSat:
    return Plain(Op::Add, A->Range.signedAddMayOverflow(B->Range));
  case Op::SSubSat:
    return Plain(Op::Sub, A->Range.signedSubMayOverflow(B->Range));
  default:
    return nullptr;
  }
}

namespace {
/// A signed minimum or maximum of a value and a limit.
struct Limit {
  bool IsUpper;
  Node *Value, *Bound;
};
} // namespace

static std::optional<Limit> asLimit(const Node &N) {
  if (!isMinMax(N.Kind))
    return std::nullopt;
  Node *Value = N.Operands[0], *Bound = N.Operands[1];
  if (Value->bits() < Bound->bits())
    std::swap(Value, Bound);
  bool IsUnsigned = N.Kind == Op::UMin || N.Kind == Op::UMax;
  if (IsUnsigned &&
      !(Value->Range.isAllNonNegative() && Bound->Range.isAllNonNegative()))
    return std::nullopt;
  return Limit{N.Kind == Op::SMin || N.Kind == Op::UMin, Value, Bound};
}

/// A sum that is clamped may saturate first, wherever the clamp would cut off
/// the difference: clamp(a + b, 0, 255) needs 17 bits, but not with sadd.sat.
Node *saturate(const Site &At) {
  auto &[G, S, N, Used] = At;
  std::optional<Limit> Outer = asLimit(N);
  if (!Outer)
    return nullptr;
  SmallVector<Limit, 2> Limits = {*Outer};
  if (std::optional<Limit> Inner = asLimit(*Outer->Value))
    Limits.insert(Limits.begin(), *Inner);
  const Node &Sum = *Limits.front().Value;
  if (Sum.Kind != Op::Add && Sum.Kind != Op::Sub)
    return nullptr;

  bool Adds = Sum.Kind == Op::Add;
  Node *A = Sum.Operands[0], *B = Sum.Operands[1];
  if (Adds && B->constant() && B->constant()->isNegative()) {
    Adds = false;
    B = G.constant(B->Ty, -*B->constant());
  }

  for (unsigned Width : At.narrowerWidths())
    for (bool Signed : {false, true}) {
      if (Sum.fits(Width, Signed))
        return nullptr;
      auto Fits = [&](const Node *Part) { return Part->fits(Width, Signed); };
      if (Width + 2 > N.width() || !Fits(A) || !Fits(B))
        continue;
      // With every bound in range, one limit on a side cuts off that side.
      auto IsCutOff = [&](bool Upper) {
        APInt Extreme =
            Upper ? Sum.Range.getSignedMax() : Sum.Range.getSignedMin();
        return (Signed ? Extreme.isSignedIntN(Width) : Extreme.isIntN(Width)) ||
               any_of(Limits,
                      [&](const Limit &L) { return L.IsUpper == Upper; });
      };
      if (!all_of(Limits, [&](const Limit &L) { return Fits(L.Bound); }) ||
          !IsCutOff(true) || !IsCutOff(false))
        continue;

      Op Kind = Signed ? (Adds ? Op::SAddSat : Op::SSubSat)
                       : (Adds ? Op::UAddSat : Op::USubSat);
      Node *New = At.narrowly(Kind, A, B, Width, Signed);
      for (const Limit &L : Limits) {
        New = G.binary(L.IsUpper ? Op::SMin : Op::SMax, New, L.Bound);
        if (Node *Simpler = dropIdleOperation({G, S, *New, Used}))
          New = Simpler;
      }
      return New;
    }
  return nullptr;
}

/// |a - b| is max(a, b) - min(a, b), which needs no bit for a sign.
Node *distance(const Site &At) {
  auto &[G, S, N, Used] = At;
  if (N.Kind != Op::Abs || N.Operands[0]->Kind != Op::Sub)
    return nullptr;
  Node &Difference = *N.Operands[0];
  Node *A = Difference.Operands[0], *B = Difference.Operands[1];
  for (unsigned Width : At.narrowerWidths()) {
    if (Difference.fits(Width, true))
      return nullptr;
    for (bool Signed : {false, true})
      if (A->fits(Width, Signed) && B->fits(Width, Signed)) {
        Node *Greater = G.binary(Op::SMax, A, B);
        Node *New = G.binary(Op::Sub, Greater, G.binary(Op::SMin, A, B));
        New->Stable = true;
        return New;
      }
  }
  return nullptr;
}

} // namespace strait::narrow
