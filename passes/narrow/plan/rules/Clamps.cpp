//===- Clamps.cpp - Rules for clamps and absolute values ------------------===//

#include "Rules.h"
#include "passes/narrow/facts/Ranges.h"

namespace strait::narrow {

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

namespace {
/// A + B or A - B, and then perhaps an invariant such as a rounding term.
struct Addition {
  bool Adds;
  Node *A, *B, *Extra = nullptr;
};
} // namespace

static std::optional<Addition> asAddition(Graph &G, const Node &N) {
  if (N.Kind != Op::Add && N.Kind != Op::Sub)
    return std::nullopt;
  Node *A = N.Operands[0], *B = N.Operands[1];
  if (N.Kind == Op::Add && B->constant() && B->constant()->isNegative())
    return Addition{false, A, G.constant(B->Ty, -*B->constant())};
  return Addition{N.Kind == Op::Add, A, B};
}

/// Sees (a + k) + b and (a + b) + k as three terms, with k last.
static std::optional<Addition> asLongAddition(const Node &N) {
  if (N.Kind != Op::Add && N.Kind != Op::Sub)
    return std::nullopt;
  bool Adds = N.Kind == Op::Add;
  for (unsigned Side = 0; Side <= Adds; ++Side) {
    Node *Pair = N.Operands[Side], *Other = N.Operands[1 - Side];
    if (Pair->Kind != Op::Add && Pair->Kind != Op::Sub)
      continue;
    Node *X = Pair->Operands[0], *Y = Pair->Operands[1];
    if (Adds && Other->isInvariant())
      return Addition{Pair->Kind == Op::Add, X, Y, Other};
    if (X->isInvariant())
      std::swap(X, Y);
    if (Pair->Kind == Op::Add && Y->isInvariant())
      return Addition{Adds, X, Other, Y};
  }
  return std::nullopt;
}

/// Whether \p Limits hide every overflow of \p Sum on one side. \p Shift, if
/// there is one, comes between the two.
static bool isCutOff(const Addition &Sum, const Node *Shift,
                     ArrayRef<Limit> Limits, const APInt &End, bool Upper) {
  // Where the sum overflows, the saturated one lies in this range.
  ConstantRange Saturated(End);
  if (Sum.Extra)
    Saturated = Saturated.unionWith(Saturated.add(Sum.Extra->Range),
                                    ConstantRange::Signed);
  if (Shift)
    Saturated = Saturated.ashr(amountsOf(*Shift));
  return any_of(Limits, [&](const Limit &L) {
    return L.IsUpper == Upper &&
           Saturated.icmp(Upper ? CmpInst::ICMP_SGE : CmpInst::ICMP_SLE,
                          L.Bound->Range);
  });
}

/// A sum that is clamped may saturate first, wherever the clamp would cut off
/// the difference: clamp(a + b, 0, 255) needs 17 bits, but not with sadd.sat.
/// The same goes for clamp((a + b + 64) >> 7, 0, 255).
Node *saturate(const Site &At) {
  auto &[G, S, N, Used] = At;
  std::optional<Limit> Outer = asLimit(N);
  if (!Outer)
    return nullptr;
  SmallVector<Limit, 2> Limits = {*Outer};
  if (std::optional<Limit> Inner = asLimit(*Outer->Value))
    Limits.insert(Limits.begin(), *Inner);
  const Node *Total = Limits.front().Value, *Shift = nullptr;
  if (Total->Kind == Op::AShr ||
      (Total->Kind == Op::LShr && Total->Operands[0]->Range.isAllNonNegative()))
    Shift = std::exchange(Total, Total->Operands[0]);
  std::optional<Addition> Forms[] = {asAddition(G, *Total),
                                     asLongAddition(*Total)};

  for (unsigned Width : At.narrowerWidths())
    for (bool Signed : {false, true})
      for (const std::optional<Addition> &Sum : Forms) {
        if (Total->fits(Width, Signed))
          return nullptr;
        auto Fits = [&](const Node *Part) {
          return !Part || Part->fits(Width, Signed);
        };
        if (!Sum || Width + 3 > N.width() || !Fits(Sum->A) || !Fits(Sum->B) ||
            !Fits(Sum->Extra))
          continue;
        ConstantRange Room = rangeOfBits(Width, Signed, N.width());
        APInt Least = Room.getSignedMin(), Most = Room.getSignedMax();
        if (!((!Sum->Extra && Total->Range.getSignedMax().sle(Most)) ||
              isCutOff(*Sum, Shift, Limits, Most, true)) ||
            !((!Sum->Extra && Total->Range.getSignedMin().sge(Least)) ||
              isCutOff(*Sum, Shift, Limits, Least, false)))
          continue;

        Op Add = Signed ? Op::SAddSat : Op::UAddSat,
           Sub = Signed ? Op::SSubSat : Op::USubSat;
        Node *New =
            At.narrowly(Sum->Adds ? Add : Sub, Sum->A, Sum->B, Width, Signed);
        if (Sum->Extra)
          New = At.narrowly(Add, New, Sum->Extra, Width, Signed);
        if (Shift)
          New = G.binary(Op::AShr, New, Shift->Operands[1]);
        for (const Limit &L : Limits) {
          New = G.binary(L.IsUpper ? Op::SMin : Op::SMax, New, L.Bound);
          if (Node *Simpler = dropIdleOperation({G, S, *New, Used}))
            New = Simpler;
        }
        return New;
      }
  return nullptr;
}

/// The constant that \p N compares \p X with, if it does so by \p Predicate.
static const APInt *limitOf(const Node &N, CmpInst::Predicate Predicate,
                            const Node *X) {
  return N.Kind == Op::ICmp && N.Detail.Predicate == Predicate &&
                 N.Operands[0] == X
             ? N.Operands[1]->constant()
             : nullptr;
}

/// Codecs clamp to a byte as `x & ~255 ? ~x >> 31 : x`, or with -x for ~x,
/// which LLVM does not take for a clamp.
Node *clampBySign(const Site &At) {
  auto &[G, S, N, Used] = At;
  const Node &Choice = N.Kind == Op::Trunc ? *N.Operands[0] : N;
  if (Choice.Kind != Op::Select || Choice.Operands[1]->Kind != Op::SExt)
    return nullptr;
  Node *X = Choice.Operands[2];
  if (X->Kind == Op::Trunc)
    X = X->Operands[0];
  const APInt *Most = limitOf(*Choice.Operands[0], CmpInst::ICMP_UGT, X);
  const APInt *Least =
      limitOf(*Choice.Operands[1]->Operands[0], CmpInst::ICMP_SGT, X);
  if (!Most || !Least || N.width() >= X->width() || !Most->isMask(N.width()) ||
      !(Least->isZero() || Least->isAllOnes()))
    return nullptr;
  Node *Clamp = G.binary(Op::SMin, G.binary(Op::SMax, X, G.constant(X, 0)),
                         G.constant(X->Ty, *Most));
  Node *Saturated = saturate({G, S, *Clamp, Used});
  return G.resize(Saturated ? Saturated : Clamp, N.width());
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
