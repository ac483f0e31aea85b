//===- Division.cpp - Rules for division ----------------------------------===//
//
// Few vector units divide integers, so a quotient comes from a product, or from
// floating point where that is exact. Those forms hold in every rounding mode.
//
//===----------------------------------------------------------------------===//

#include "Rules.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/IR/Constants.h"

namespace strait::narrow {

namespace {
class Divider {
public:
  explicit Divider(const Site &At)
      : At(At), G(At.G), X(At.N.Operands[0]), D(At.N.Operands[1]),
        Signed((At.N.Kind == Op::SDiv || At.N.Kind == Op::SRem) &&
               !(X->Range.isAllNonNegative() && D->Range.isAllNonNegative())) {}

  Node *quotient() const;

private:
  uint64_t greatest(const Node *N) const { return N->magnitude(Signed); }
  bool fitsInt32(const Node *N) const {
    return N->fits(Signed ? 32 : 31, Signed);
  }
  Type *floats(Type::TypeID ID) const {
    return X->Ty->getWithNewType(
        Type::getPrimitiveType(X->Ty->getContext(), ID));
  }
  Node *toFloat(Node *N, Type *Ty) const {
    return G.add(Op::SIToFP, Ty, G.resize(N, 32, Signed));
  }
  Node *toInteger(Node *N) const;
  Node *number(const APFloat &Value) const;

  Node *byConstantProduct(unsigned MostBits) const;
  Node *byConstantReciprocal() const;
  Node *byInvariantProduct(unsigned MostBits) const;
  Node *byInvariantReciprocal() const;
  Node *byFloatDivision() const;

  const Site &At;
  Graph &G;
  Node *X, *D;
  bool Signed;
};
} // namespace

Node *Divider::toInteger(Node *N) const {
  return G.resize(G.add(Op::FPToSI, X->Ty->getWithNewBitWidth(32), N),
                  X->width(), Signed);
}

Node *Divider::number(const APFloat &Value) const {
  return G.input(ConstantFP::get(floats(Type::FloatTyID), Value),
                 ConstantRange::getFull(1), Phase::Invariant);
}

/// With m = ceil(2^s / d), x / d is (x * m) >> s so long as the excess that m
/// adds to the greatest x stays under 2^s / d. A small x allows a small m.
Node *Divider::byConstantProduct(unsigned MostBits) const {
  uint64_t Divisor = greatest(D), Most = greatest(X);
  if (Signed || Divisor > Most || isPowerOf2_64(Divisor))
    return nullptr;
  for (unsigned Width : At.S.T.Widths) {
    if (Width > std::min(MostBits, X->width()) || !isUIntN(Width, Most) ||
        !At.S.T.multipliesAt(Width))
      continue;
    for (unsigned Shift = 1; Shift < 2 * Width; ++Shift) {
      uint64_t Unit = uint64_t(1) << Shift, M = divideCeil(Unit, Divisor);
      if (!isUIntN(Width, M) || (M * Divisor - Unit) * Most >= Unit)
        continue;
      if (isUIntN(Width, M * Most) && Shift < Width)
        return G.with(Op::LShr, G.with(Op::Mul, X, M), Shift);
      if (Shift >= Width)
        return G.with(
            Op::LShr,
            At.narrowly(Op::MulHighU, X, G.constant(X, M), Width, false),
            Shift - Width);
    }
  }
  return nullptr;
}

/// With 1 / d rounded up, no product falls short of its quotient. The excess
/// grows with x, so only the last two quotients could be overshot.
Node *Divider::byConstantReciprocal() const {
  uint64_t Divisor = greatest(D), Most = greatest(X);
  if (Most >= 1 << 24 || Divisor > Most || isPowerOf2_64(Divisor))
    return nullptr;
  APFloat Reciprocal(1.0F);
  Reciprocal.divide(APFloat(static_cast<float>(Divisor)),
                    APFloat::rmTowardPositive);
  for (uint64_t Dividend : {Most, Most / Divisor * Divisor - 1}) {
    APFloat Product(static_cast<float>(Dividend));
    Product.multiply(Reciprocal, APFloat::rmTowardPositive);
    if (static_cast<uint64_t>(Product.convertToFloat()) != Dividend / Divisor)
      return nullptr;
  }
  if (Signed && D->constant()->isNegative())
    Reciprocal.changeSign();
  Node *Factor = number(Reciprocal);
  return toInteger(G.binary(Op::FMul, toFloat(X, Factor->Ty), Factor));
}

/// The round-up method of Granlund and Montgomery, on magnitudes. One division
/// before the loop finds the multiplier.
Node *Divider::byInvariantProduct(unsigned MostBits) const {
  const unsigned *Found = find_if(At.S.T.Widths, [&](unsigned Width) {
    return isUIntN(Width, greatest(X)) && isUIntN(Width, greatest(D)) &&
           At.S.T.multipliesAt(Width);
  });
  if (Found == At.S.T.Widths.end() || *Found > std::min(MostBits, X->width()))
    return nullptr;
  unsigned Width = *Found;
  auto Magnitude = [&](Node *N) {
    return G.resize(Signed ? G.add(Op::Abs, N->Ty, N) : N, Width);
  };

  Node *Divisor = G.resize(Magnitude(D), 2 * Width);
  Divisor = G.add(Op::NonZero, Divisor->Ty, Divisor);
  Node *Log = G.add(Op::BitLength, Divisor->Ty, G.with(Op::Sub, Divisor, 1));
  Node *Gap =
      G.binary(Op::Sub, G.binary(Op::Shl, G.constant(Log, 1), Log), Divisor);
  Node *M = G.with(Op::Add,
                   G.binary(Op::UDiv, G.with(Op::Shl, Gap, Width), Divisor), 1);
  Node *First = G.with(Op::UMin, Log, 1),
       *Second = G.binary(Op::Sub, Log, First);

  Node *N = Magnitude(X);
  Node *High = G.binary(Op::MulHighU, N, G.resize(M, Width));
  Node *Rest = G.binary(Op::Sub, N, High);
  Rest = G.binary(Op::LShr, Rest, G.resize(First, Width));
  Node *Sum = G.binary(Op::Add, High, Rest);
  Node *Quotient =
      G.resize(G.binary(Op::LShr, Sum, G.resize(Second, Width)), X->width());
  if (Signed) {
    Node *Zero = G.constant(X, 0);
    Node *Differ = G.compare(CmpInst::ICMP_SLT, X, Zero);
    if (!D->Range.isAllNonNegative())
      Differ = G.binary(Op::Xor, Differ, G.compare(CmpInst::ICMP_SLT, D, Zero));
    Node *Sign = G.resize(Differ, X->width(), true);
    Quotient = G.binary(Op::Sub, G.binary(Op::Xor, Quotient, Sign), Sign);
  }
  Quotient->Stable = true;
  return Quotient;
}

/// (1 + 2^-22) / d is too great by under 2^-21, with both roundings. That moves
/// x / d by less than 1 / d while x is under 2^20.
Node *Divider::byInvariantReciprocal() const {
  if (greatest(X) >= 1 << 20 || !fitsInt32(D))
    return nullptr;
  Node *One = number(APFloat(1 + 0x1p-22F));
  Node *Divisor = toFloat(G.add(Op::NonZero, D->Ty, D), One->Ty);
  Node *Reciprocal = G.binary(Op::FDiv, One, Divisor);
  return toInteger(G.binary(Op::FMul, toFloat(X, One->Ty), Reciprocal));
}

/// x / d is at least 1 / d short of the next integer, which rounding cannot
/// make up while x + d has fewer bits than the significand.
Node *Divider::byFloatDivision() const {
  if (!fitsInt32(X) || !fitsInt32(D))
    return nullptr;
  // In a wider type, -2^31 / -1 has an answer that 32 bits cannot hold.
  if (X->width() > 32 && greatest(X) > INT32_MAX)
    return nullptr;
  Type *Ty = floats(greatest(X) + greatest(D) < 1 << 23 ? Type::FloatTyID
                                                        : Type::DoubleTyID);
  Node *Dividend = toFloat(X, Ty);
  Node *Divisor = D->isInvariant() ? G.add(Op::NonZero, D->Ty, D) : D;
  return toInteger(G.binary(Op::FDiv, Dividend, toFloat(Divisor, Ty)));
}

Node *Divider::quotient() const {
  const Setting &S = At.S;
  bool IsVector = S.isVector(At.N) || S.T.Options.Force;
  // Floating point raises the inexact flag, which strict code may be watching.
  bool HasFloats = IsVector && (S.T.VectorBits || S.T.Options.Force) &&
                   !S.T.F.hasFnAttribute(Attribute::StrictFP);
  // Up to 16 bits, integers have the most lanes.
  unsigned FewBits = 2 * S.T.Widths.front();
  Node *Quotient = nullptr;
  if (const APInt *C = D->constant()) {
    if (!IsVector || C->isZero())
      return nullptr;
    Quotient = byConstantProduct(FewBits);
    // The back end does well enough with what is left at that width.
    if (!Quotient && HasFloats && X->bits() > FewBits)
      Quotient = byConstantReciprocal();
    return Quotient ? Quotient : byConstantProduct(32);
  }
  if (D->isInvariant() && S.RepaysSetUp) {
    if (IsVector && (!Signed || D->Range.isAllNonNegative()))
      Quotient = byInvariantProduct(FewBits);
    if (!Quotient && HasFloats)
      Quotient = byInvariantReciprocal();
    if (!Quotient)
      Quotient = byInvariantProduct(32);
  }
  return Quotient || !HasFloats ? Quotient : byFloatDivision();
}

Node *divide(const Site &At) {
  auto &[G, S, N, Used] = At;
  Node *Quotient = isDivision(N.Kind) && S.T.Options.Division
                       ? Divider(At).quotient()
                       : nullptr;
  if (!Quotient || N.Kind == Op::UDiv || N.Kind == Op::SDiv)
    return Quotient;
  Node *X = N.Operands[0], *D = N.Operands[1];
  constrain(*Quotient, N.Kind == Op::URem ? X->Range.udiv(D->Range)
                                          : X->Range.sdiv(D->Range));
  Node *Remainder = G.binary(Op::Sub, X, G.binary(Op::Mul, Quotient, D));
  Remainder->Stable = true;
  return Remainder;
}

} // namespace strait::narrow
