//===- Polynomial.cpp - A node as a sum of products -----------------------===//

#include "Polynomial.h"

#include "llvm/Support/MathExtras.h"

namespace strait::narrow {

// Enough for a 3x3 filter or a bilinear interpolation.
constexpr unsigned MaxTerms = 12, MaxDegree = 3, MaxVisits = 96, MaxShared = 6;

bool Interval::fits(unsigned Width, bool Signed) const {
  return Signed ? isIntN(Width, Low) && isIntN(Width, High)
                : Low >= 0 && isUIntN(Width, High);
}

ConstantRange Interval::wrapTo(unsigned Width) const {
  unsigned Wide = std::max(Width, 64U) + 1;
  return ConstantRange(APInt(Wide, Low, /*isSigned=*/true),
                       APInt(Wide, High, /*isSigned=*/true) + 1)
      .truncate(Width);
}

std::optional<Interval> Variable::bounds() const {
  const ConstantRange &R = Value->Range;
  if (!Value->fits(Signed ? 64 : 63, Signed))
    return std::nullopt;
  if (Signed)
    return Interval{R.getSignedMin().getSExtValue(),
                    R.getSignedMax().getSExtValue()};
  return Interval{static_cast<int64_t>(R.getUnsignedMin().getZExtValue()),
                  static_cast<int64_t>(R.getUnsignedMax().getZExtValue())};
}

static std::optional<Interval> multiply(Interval A, Interval B) {
  Interval Product = {INT64_MAX, INT64_MIN};
  for (int64_t X : {A.Low, A.High})
    for (int64_t Y : {B.Low, B.High}) {
      int64_t Corner;
      if (MulOverflow(X, Y, Corner))
        return std::nullopt;
      Product = {std::min(Product.Low, Corner), std::max(Product.High, Corner)};
    }
  return Product;
}

/// The variables worth pinning to a corner: in several terms, squared in none.
static SmallVector<Variable> sharedVariables(const Polynomial &P) {
  SmallVector<Variable> Shared;
  for (const Monomial &Term : P.Terms)
    for (const Variable &V : Term.Factors) {
      unsigned Uses = 0, Degree = 0;
      for (const Monomial &Other : P.Terms) {
        unsigned Power = count(Other.Factors, V);
        Uses += Power;
        Degree = std::max(Degree, Power);
      }
      if (Uses > 1 && Degree == 1 && Shared.size() < MaxShared &&
          !is_contained(Shared, V))
        Shared.push_back(V);
    }
  return Shared;
}

std::optional<Interval> Polynomial::bounds() const {
  SmallVector<Variable> Shared = sharedVariables(*this);
  Interval Hull = {INT64_MAX, INT64_MIN};
  for (unsigned Corner = 0; Corner < 1U << Shared.size(); ++Corner) {
    Interval Sum = {0, 0};
    for (const Monomial &Term : Terms) {
      std::optional<Interval> Product = {{Term.Coefficient, Term.Coefficient}};
      for (const Variable &V : Term.Factors) {
        std::optional<Interval> Factor = V.bounds();
        if (!Factor || !Product)
          return std::nullopt;
        if (const Variable *Pinned = find(Shared, V); Pinned != Shared.end())
          Factor->Low = Factor->High = Corner >> (Pinned - Shared.begin()) & 1
                                           ? Factor->High
                                           : Factor->Low;
        Product = multiply(*Product, *Factor);
      }
      if (!Product || AddOverflow(Sum.Low, Product->Low, Sum.Low) ||
          AddOverflow(Sum.High, Product->High, Sum.High))
        return std::nullopt;
    }
    Hull = {std::min(Hull.Low, Sum.Low), std::max(Hull.High, Sum.High)};
  }
  return Hull;
}

static Polynomial number(int64_t Value) { return {{{Value, {}}}}; }

/// Adds A * B to \p Sum. Returns false if that grows past a limit.
static bool addProduct(Polynomial &Sum, const Polynomial &A,
                       const Polynomial &B) {
  for (const Monomial &X : A.Terms)
    for (const Monomial &Y : B.Terms) {
      Monomial Term = X;
      if (MulOverflow(X.Coefficient, Y.Coefficient, Term.Coefficient) ||
          X.Factors.size() + Y.Factors.size() > MaxDegree)
        return false;
      append_range(Term.Factors, Y.Factors);
      sort(Term.Factors, [](const Variable &L, const Variable &R) {
        return std::pair(L.Value->Number, L.Signed) <
               std::pair(R.Value->Number, R.Signed);
      });
      Monomial *Like = find_if(Sum.Terms, [&](const Monomial &Other) {
        return Other.Factors == Term.Factors;
      });
      if (Like == Sum.Terms.end())
        Sum.Terms.push_back(Term);
      else if (AddOverflow(Like->Coefficient, Term.Coefficient,
                           Like->Coefficient))
        return false;
    }
  return Sum.Terms.size() <= MaxTerms;
}

static Polynomial variable(Node *N, bool Signed) {
  return {{{1, {{N, Signed && !N->Range.isAllNonNegative()}}}}};
}

static Polynomial expand(Node *N, unsigned &Visits);

static std::optional<Polynomial> expandOperation(Node *N, unsigned &Visits) {
  if (N->Operands.empty())
    return std::nullopt;
  Node *A = N->Operands.front(), *B = N->Operands.back();
  const APInt *C = B->constant();
  Polynomial Sum;
  auto Add = [&](Node *Operand, const Polynomial &Factor) {
    return addProduct(Sum, expand(Operand, Visits), Factor);
  };
  bool Done = false;
  switch (N->Kind) {
  case Op::ZExt:
  case Op::SExt: {
    // Congruence becomes equality if the polynomial cannot have wrapped.
    bool Signed = N->Kind == Op::SExt;
    Sum = expand(A, Visits);
    std::optional<Interval> Bounds = Sum.bounds();
    return Bounds && Bounds->fits(A->width(), Signed) ? Sum
                                                      : variable(A, Signed);
  }
  case Op::Or:
    Done = N->Detail.NUW && Add(A, number(1)) && Add(B, number(1));
    break;
  case Op::Add:
  case Op::Sub:
    Done = Add(A, number(1)) && Add(B, number(N->Kind == Op::Add ? 1 : -1));
    break;
  case Op::Mul:
    Done = Add(A, expand(B, Visits));
    break;
  case Op::Shl:
    Done = C && C->ult(std::min(N->width(), 63U)) &&
           Add(A, number(int64_t(1) << C->getZExtValue()));
    break;
  case Op::Xor: // The canonical form of 255 - x.
    Done = C && C->isMask() && C->countr_one() < 63 &&
           A->fits(C->countr_one(), false) && Add(A, number(-1)) &&
           addProduct(Sum, number(C->getZExtValue()), number(1));
    break;
  default:
    break;
  }
  return Done ? std::optional(Sum) : std::nullopt;
}

static Polynomial expand(Node *N, unsigned &Visits) {
  if (N->constant() && N->fits(64, true))
    return number(N->constant()->getSExtValue());
  if (++Visits <= MaxVisits)
    if (std::optional<Polynomial> P = expandOperation(N, Visits))
      return *P;
  return variable(N, N->bits(true) < N->bits(false));
}

Polynomial Polynomial::of(Node *N) {
  unsigned Visits = 0;
  Polynomial P = expand(N, Visits);
  erase_if(P.Terms, [](const Monomial &Term) { return !Term.Coefficient; });
  return P;
}

} // namespace strait::narrow
