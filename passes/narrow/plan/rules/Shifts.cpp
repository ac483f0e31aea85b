//===- Shifts.cpp - Rules for wide values that are shifted down -----------===//

#include "Rules.h"
#include "passes/narrow/facts/Polynomial.h"

namespace strait::narrow {

static bool isRightShift(const Node &N) {
  return N.Kind == Op::LShr || N.Kind == Op::AShr;
}

/// The constant amount of a right shift, or 0.
static unsigned amountOf(const Node &N) {
  const APInt *Amount = isRightShift(N) ? N.Operands[1]->constant() : nullptr;
  return Amount && Amount->ult(N.width()) ? Amount->getZExtValue() : 0;
}

/// Whether the shift can be done in \p Width bits as it is.
static bool isNarrowAlready(const Site &At, unsigned Width) {
  return At.N.Operands[0]->bits() <= Width || At.Used + amountOf(At.N) <= Width;
}

/// The rules work out floor(x / 2^n) for the true value x of the operand, which
/// lies in \p X. This gives the shift's own result from that \p Quotient.
static Node *asResult(const Site &At, Interval X,
                      function_ref<Node *()> Quotient) {
  const Node &N = At.N;
  unsigned Full = N.width();
  if (X.fits(Full, N.Kind == Op::AShr))
    return Quotient();
  if (N.Kind == Op::AShr || !X.fits(Full, true))
    return nullptr;
  Node *Value = Quotient();
  APInt Mask = APInt::getLowBitsSet(Full, Full - amountOf(N));
  return Value ? At.G.binary(Op::And, Value, At.G.constant(N.Ty, Mask))
               : nullptr;
}

/// Takes a constant addend off \p N.
static Node *withoutAddend(Node *N, int64_t &Addend) {
  if (N->Kind != Op::Add || !N->Operands[1]->constant() ||
      !N->Operands[1]->fits(48, true))
    return N;
  Addend += N->Operands[1]->constant()->getSExtValue();
  return N->Operands[0];
}

/// The bounds of A + B, A - B or A * B, and an addend, over the integers.
static std::optional<Interval> boundsOf(Op Kind, Node *A, Node *B,
                                        int64_t Addend) {
  Variable X = {A, true}, Y = {B, true};
  if (Kind == Op::Mul)
    return Polynomial{{{1, {X, Y}}, {Addend, {}}}}.bounds();
  return Polynomial{{{1, {X}}, {Kind == Op::Sub ? -1 : 1, {Y}}, {Addend, {}}}}
      .bounds();
}

/// (a + b) >> 1 and (a + b + 1) >> 1 need no carry bit. Nor does (a - b) >> 1,
/// which is (a + ~b + 1) >> 1.
Node *average(const Site &At) {
  if (amountOf(At.N) != 1)
    return nullptr;
  int64_t Up = 0;
  Node *Sum = withoutAddend(At.N.Operands[0], Up);
  bool Subtracts = Sum->Kind == Op::Sub;
  if (Sum->Kind != Op::Add && !Subtracts)
    return nullptr;
  Node *A = withoutAddend(Sum->Operands[0], Up);
  Node *B = Subtracts ? Sum->Operands[1] : withoutAddend(Sum->Operands[1], Up);
  std::optional<Interval> Bounds = boundsOf(Sum->Kind, A, B, Up);
  Up += Subtracts;
  if ((Up != 0 && Up != 1) || !Bounds)
    return nullptr;

  for (unsigned Width : At.narrowerWidths()) {
    if (isNarrowAlready(At, Width))
      return nullptr;
    for (bool Signed : {false, true})
      if (A->fits(Width, Signed) && B->fits(Width, Signed))
        return asResult(At, *Bounds, [&] {
          Op Kind = Up ? (Signed ? Op::AverageUpS : Op::AverageUpU)
                       : (Signed ? Op::AverageDownS : Op::AverageDownU);
          if (!Subtracts)
            return At.narrowly(Kind, A, B, Width, Signed);
          // Without a sign, ~b is 2^Width too great.
          Node *Half =
              At.narrowly(Kind, A, At.G.with(Op::Xor, B, -1), Width, Signed);
          return Signed ? Half : At.G.with(Op::Add, Half, minIntN(Width));
        });
  }
  return nullptr;
}

namespace {
/// (A * B + Addend) >> Amount, where both factors fit in Width bits.
struct ShiftedProduct {
  const Site &At;
  Node *A, *B;
  unsigned Width;
  bool Signed;

  Node *high(Node *X, Node *Y, int64_t Addend = 0) const;
  bool scale(Node *&X, Node *&Y, unsigned Bits) const;
  Node *quotient(int64_t Addend, unsigned Amount) const;
};
} // namespace

Node *ShiftedProduct::high(Node *X, Node *Y, int64_t Addend) const {
  Op Kind = Addend ? Op::MulRoundS : Signed ? Op::MulHighS : Op::MulHighU;
  Graph &G = At.G;
  unsigned Amount = Addend ? Width - 1 : Width;
  // Both factors fit in 32 bits, but two unsigned ones may not be bounded.
  std::optional<Interval> Bounds = boundsOf(Op::Mul, X, Y, Addend);
  if (Bounds)
    Bounds = {Bounds->Low >> Amount, Bounds->High >> Amount};
  // The rounded square of the least value is one more than fits.
  int64_t Excess = Addend && !Bounds->fits(Width, true);
  Node *High = G.resize(X, Width);
  High = G.binary(Kind, High, G.resize(Y, Width));
  High = G.resize(G.with(Op::Sub, High, Excess), At.N.width(), Signed);
  High = G.with(Op::Add, High, Excess);
  if (Bounds)
    constrain(*High, Bounds->wrapTo(High->width()));
  return High;
}

/// Moves a factor of 2^Bits into the operands, if they have room for it.
bool ShiftedProduct::scale(Node *&X, Node *&Y, unsigned Bits) const {
  if (!Y->isInvariant())
    std::swap(X, Y);
  unsigned IntoY = std::min(Bits, Width - Y->bits(Signed));
  if (!X->fits(Width - std::min(Width, Bits - IntoY), Signed) ||
      Bits - IntoY >= Width || IntoY >= Width)
    return false;
  X = At.G.with(Op::Shl, X, Bits - IntoY);
  Y = At.G.with(Op::Shl, Y, IntoY);
  return true;
}

Node *ShiftedProduct::quotient(int64_t Addend, unsigned Amount) const {
  Graph &G = At.G;
  Node *X = A, *Y = B;
  // An addend with no bits in the low half can be added to the high half.
  unsigned Low = std::min(Amount, Width);
  if (Addend % (int64_t(1) << Low) == 0 && scale(X, Y, Width - Low))
    return G.with(Op::AShr, G.with(Op::Add, high(X, Y), Addend >> Low),
                  Amount - Low);

  if (Addend == int64_t(1) << (Amount - 1) && Amount > 1) {
    X = A, Y = B;
    bool HasInstruction = Width == 16 && At.S.T.x86() >= X86Level::SSSE3;
    if (Signed && (HasInstruction || At.S.T.Options.Force) && Amount < Width &&
        scale(X, Y, Width - 1 - Amount))
      return high(X, Y, int64_t(1) << (Width - 2));
    // Rounding adds the last bit that is shifted out.
    X = A, Y = B;
    if (Amount <= Width + 1 && scale(X, Y, Width + 1 - Amount))
      return G.with(Op::AShr, G.with(Op::Add, high(X, Y), 1), 1);
  }

  // Otherwise join the two halves, if the result is narrow.
  if (Addend || Amount >= Width || (At.Used > Width && At.N.bits() > Width))
    return nullptr;
  Node *LowHalf = At.narrowly(Op::Mul, A, B, Width, false);
  Node *Joined = G.binary(Op::Add, G.with(Op::Shl, high(A, B), Width - Amount),
                          G.with(Op::LShr, LowHalf, Amount));
  Joined->Stable = true;
  return Joined;
}

/// (a * b) >> n from the high half of a narrow product.
Node *highProduct(const Site &At) {
  unsigned Amount = amountOf(At.N);
  if (!Amount || Amount > 62)
    return nullptr;
  int64_t Addend = 0;
  Node *Product = withoutAddend(At.N.Operands[0], Addend);
  if (Product->Kind != Op::Mul)
    return nullptr;
  Node *A = Product->Operands[0], *B = Product->Operands[1];
  std::optional<Interval> Bounds = boundsOf(Op::Mul, A, B, Addend);
  if (!Bounds)
    return nullptr;

  for (unsigned Width : At.narrowerWidths()) {
    if (isNarrowAlready(At, Width) || Width > 32 || Width + 2 > At.N.width())
      return nullptr;
    for (bool Signed : {false, true})
      if (At.S.T.multipliesAt(Width) && A->fits(Width, Signed) &&
          B->fits(Width, Signed))
        if (Node *New = asResult(At, *Bounds, [&] {
              return ShiftedProduct{At, A, B, Width, Signed}.quotient(Addend,
                                                                      Amount);
            }))
          return New;
  }
  return nullptr;
}

static Node *build(const Site &At, const Polynomial &P) {
  Graph &G = At.G;
  Node *Sum = nullptr;
  for (const Monomial &Term : P.Terms) {
    if (!Term.Coefficient)
      continue;
    if (Term.Factors.empty()) {
      Node *C = G.constant(&At.N, Term.Coefficient);
      Sum = Sum ? G.binary(Op::Add, Sum, C) : C;
      continue;
    }
    bool Subtracts = Sum && Term.Coefficient == -1;
    Node *X =
        G.resize(Term.Factors[0].Value, At.N.width(), Term.Factors[0].Signed);
    X = Subtracts ? X : G.with(Op::Mul, X, Term.Coefficient);
    Sum = Sum ? G.binary(Subtracts ? Op::Sub : Op::Add, Sum, X) : X;
  }
  return Sum ? Sum : G.constant(&At.N, 0);
}

/// Writes \p Whole as 2^Split * High + Low with Low unsigned in \p Width bits.
/// Then Whole >> Split is High + (Low >> Split).
static Node *splitAt(const Site &At, const Polynomial &Whole, unsigned Split,
                     unsigned Width) {
  int64_t Unit = int64_t(1) << Split, Constant = 0;
  Polynomial High, Low;
  for (const Monomial &Term : Whole.Terms) {
    if (Term.Factors.empty()) {
      Constant = Term.Coefficient;
      continue;
    }
    int64_t Nearest = (Term.Coefficient + Unit / 2) >> Split;
    High.Terms.push_back({Nearest, Term.Factors});
    Low.Terms.push_back({Term.Coefficient - Nearest * Unit, Term.Factors});
  }
  std::optional<Interval> Bounds = Low.bounds();
  if (!Bounds || !Bounds->fits(48, true))
    return nullptr;
  int64_t Carry = (Bounds->Low + Constant) >> Split;
  High.Terms.push_back({Carry, {}});
  Low.Terms.push_back({Constant - Carry * Unit, {}});
  if (!Low.bounds()->fits(Width, false))
    return nullptr;

  Graph &G = At.G;
  Node *LowPart = G.with(Op::LShr, build(At, Low), Split);
  Node *Sum = G.binary(Op::Add, build(At, High), LowPart);
  Interval All = *Whole.bounds();
  Interval Shifted = {All.Low >> Split, All.High >> Split};
  constrain(*Sum, Shifted.wrapTo(Sum->width()));
  unsigned Rest = amountOf(At.N) - Split;
  if (Sum->bits() > Width && At.Used + Rest > Width)
    return nullptr;
  Sum->Stable = true;
  return G.with(Op::AShr, Sum, Rest);
}

/// (298 * y + 409 * v) >> 8 needs 18 bits, but y + 2 * v +
/// ((42 * y - 103 * v) >> 8) needs only 16.
Node *splitProducts(const Site &At) {
  unsigned Amount = amountOf(At.N);
  if (!Amount || Amount > 32 || At.N.width() > 64)
    return nullptr;
  std::optional<Polynomial> Whole;
  for (unsigned Width : At.narrowerWidths()) {
    if (isNarrowAlready(At, Width))
      return nullptr;
    if (!At.S.T.multipliesAt(Width))
      continue;
    if (!Whole)
      Whole = Polynomial::of(At.N.Operands[0]);
    std::optional<Interval> Bounds = Whole->bounds();
    if (!Bounds || !Bounds->fits(48, true) ||
        any_of(Whole->Terms, [&](const Monomial &Term) {
          return Term.Factors.size() > 1 || !isInt<48>(Term.Coefficient);
        }))
      return nullptr;
    if (any_of(Whole->Terms, [&](const Monomial &Term) {
          return !Term.Factors.empty() &&
                 Term.Factors[0].Value->bits() >= Width;
        }))
      continue;
    for (unsigned Split = std::min(Amount, Width - 1); Split; --Split)
      if (Node *New = asResult(
              At, *Bounds, [&] { return splitAt(At, *Whole, Split, Width); }))
        return New;
  }
  return nullptr;
}

/// A shift by half the width or more looks only at the high half.
Node *shiftHighHalf(const Site &At) {
  auto &[G, S, N, Used] = At;
  unsigned Half = N.width() / 2;
  if (!isRightShift(N) || N.width() % 2 || !is_contained(S.T.Widths, Half) ||
      N.Operands[1]->Range.getUnsignedMin().ult(Half) ||
      (N.Kind == Op::LShr && N.Operands[1]->constant()))
    return nullptr;
  Node *High = G.with(Op::LShr, N.Operands[0], Half);
  bool Signed = N.Kind == Op::AShr;
  if (amountOf(N) == Half)
    return G.resize(G.resize(High, Half), N.width(), Signed);
  return At.narrowly(N.Kind, High, G.with(Op::Sub, N.Operands[1], Half), Half,
                     Signed);
}

} // namespace strait::narrow
