//===- Sums.cpp - Rules for sums over a block -----------------------------===//
//
// A sum is linear, so invariant addends and factors can leave the loop, and
// parts that are narrower than their total can be summed apart.
//
//===----------------------------------------------------------------------===//

#include "Rules.h"
#include "passes/narrow/facts/Ranges.h"

namespace strait::narrow {

namespace {
class Summer {
public:
  explicit Summer(const Site &At) : At(At), G(At.G), Ty(At.N.Ty) {}

  Node *sumOf(Node *Term, unsigned Depth = 0) const;

private:
  Node *open(Node *N) const;
  bool isProduct(const Node &N) const;
  bool isDistance(const Node &N) const;
  Node *pairwise(Node *Term, Node *Mask) const;
  unsigned laneWidth(const Node &N) const;
  bool isBetterApart(const Node &N) const;
  Node *biased(Node *Term) const;
  Node *times(Node *Factor) const {
    return G.binary(Op::Mul, G.add(Op::Count, Ty, {}), Factor);
  }

  const Site &At;
  Graph &G;
  Type *Ty;
};
} // namespace

/// Moves an extension onto the operands of the arithmetic that it covers.
Node *Summer::open(Node *N) const {
  if (!isExtension(N->Kind))
    return N;
  const Node &Inner = *N->Operands[0];
  bool IsSelect = Inner.Kind == Op::Select;
  if (!IsSelect && !is_contained({Op::Add, Op::Sub, Op::Mul}, Inner.Kind))
    return N;
  for (bool Signed : {N->Kind == Op::SExt, N->Kind != Op::SExt}) {
    if (IsSelect || (Signed ? Inner.Detail.NSW : Inner.Detail.NUW) ||
        neverWraps(Inner, Inner.width(), Signed)) {
      SmallVector<Node *, 3> Operands;
      for (auto [I, Operand] : enumerate(Inner.Operands))
        Operands.push_back(isData(Inner.Kind, I)
                               ? G.resize(Operand, N->width(), Signed)
                               : Operand);
      Node *Opened = G.add(Inner.Kind, N->Ty, Operands);
      constrain(*Opened, N->Range);
      return Opened;
    }
    if (!Inner.Range.isAllNonNegative())
      break;
  }
  return N;
}

bool Summer::isProduct(const Node &N) const {
  return At.S.T.isX86() && N.Kind == Op::Mul && N.bits() > 8 &&
         (N.width() == 32 || N.width() == 64) &&
         N.Operands[0]->fits(16, true) && N.Operands[1]->fits(16, true);
}

bool Summer::isDistance(const Node &N) const {
  return At.S.T.isX86() && N.Kind == Op::Sub && N.width() > 8 &&
         N.Operands[0]->Kind == Op::SMax && N.Operands[1]->Kind == Op::SMin &&
         N.Operands[0]->Operands == N.Operands[1]->Operands &&
         all_of(N.Operands[0]->Operands,
                [](const Node *Operand) { return Operand->fits(8, false); });
}

/// The sum of \p Term where \p Mask holds, if one instruction makes the terms
/// and adds neighbours.
Node *Summer::pairwise(Node *Term, Node *Mask) const {
  auto Make = [&](Op Kind, const Node &Pair, unsigned Width) {
    SmallVector<Node *, 2> Operands;
    for (Node *Operand : Pair.Operands)
      Operands.push_back(G.resize(
          Mask ? G.select(Mask, Operand, G.constant(Operand, 0)) : Operand,
          Width));
    return G.add(Kind, Ty, Operands);
  };
  const Node &Inner = isExtension(Term->Kind) ? *Term->Operands[0] : *Term;
  if (isDistance(Inner))
    return Make(Op::SumOfDistances, *Inner.Operands[0], 8);
  Term = open(Term);
  if (isProduct(*Term))
    return Make(Op::SumOfProducts, *Term, 16);
  if (Term->Kind != Op::Mul || Mask)
    return nullptr;
  // An unsigned word is a signed one plus 2^15.
  Node *A = Term->Operands[0], *B = Term->Operands[1];
  if (!A->fits(16, false) || A->fits(16, true))
    std::swap(A, B);
  if (!A->fits(16, false) || Term->width() < 32)
    return nullptr;
  Node *Signed = G.binary(Op::Mul, G.with(Op::Add, A, INT16_MIN), B);
  if (!isProduct(*Signed))
    return nullptr;
  Signed->Operands[1]->Stable = true;
  Node *Sum = Make(Op::SumOfProducts, *Signed, 16);
  return G.binary(Op::Add, Sum, G.with(Op::Shl, biased(B), 15));
}

unsigned Summer::laneWidth(const Node &N) const {
  return std::max<unsigned>(PowerOf2Ceil(N.bits()), At.S.T.Widths.front());
}

bool Summer::isBetterApart(const Node &N) const {
  unsigned Widest = 0;
  for (Node *Operand : N.Operands) {
    Node *Part = open(Operand);
    if (Part->isInvariant() || pairwise(Operand, nullptr) ||
        (Part->Kind == Op::Mul &&
         any_of(Part->Operands, [](const Node *Factor) {
           return Factor->isInvariant() && !Factor->constant();
         })))
      return true;
    Widest = std::max(Widest, laneWidth(*Part));
  }
  return Widest < laneWidth(N);
}

/// psadbw takes only unsigned bytes and pmaddwd only signed words, so other
/// terms are moved into those ranges, and the total is moved back.
Node *Summer::biased(Node *Term) const {
  int64_t Bias = 0;
  if (At.S.T.isX86() && laneWidth(*Term) < Term->width()) {
    if (!Term->fits(8, false) && Term->fits(8, true) && !Term->fits(3, true))
      Bias = 128;
    else if (!Term->fits(16, true) && Term->fits(16, false))
      Bias = -32768;
  }
  Node *Sum = G.add(Op::Sum, Ty, G.with(Op::Add, Term, Bias));
  return Bias ? G.binary(Op::Sub, Sum, times(G.constant(Term, Bias))) : Sum;
}

Node *Summer::sumOf(Node *Term, unsigned Depth) const {
  constexpr unsigned MaxDepth = 4;
  if (Term->isInvariant())
    return times(Term);
  Node *Opened = open(Term);
  if (Depth < MaxDepth && Opened->Operands.size() == 2) {
    Node *A = Opened->Operands[0], *B = Opened->Operands[1];
    if (Opened->Kind == Op::Mul && A->isInvariant())
      std::swap(A, B);
    if ((Opened->Kind == Op::Mul || Opened->Kind == Op::Shl) &&
        B->isInvariant())
      return G.binary(Opened->Kind, sumOf(A, Depth + 1), B);
  }
  if (Node *Sum = pairwise(Term, nullptr))
    return Sum;
  if (Opened->Kind == Op::Select)
    for (unsigned Taken : {1, 2})
      if (const APInt *Other = Opened->Operands[3 - Taken]->constant();
          Other && Other->isZero())
        if (Node *Sum =
                pairwise(Opened->Operands[Taken],
                         G.with(Op::Xor, Opened->Operands[0], Taken - 1)))
          return Sum;
  if (Depth < MaxDepth &&
      (Opened->Kind == Op::Add || Opened->Kind == Op::Sub) &&
      isBetterApart(*Opened)) {
    Node *First = sumOf(Opened->Operands[0], Depth + 1);
    return G.binary(Opened->Kind, First, sumOf(Opened->Operands[1], Depth + 1));
  }
  return biased(Term);
}

Node *splitSum(const Site &At) {
  if (At.N.Kind != Op::Sum || !At.S.T.Options.Blocks)
    return nullptr;
  Node *New = Summer(At).sumOf(At.N.Operands[0]);
  bool IsSame = New->Kind == Op::Sum && New->Operands == At.N.Operands;
  return IsSame ? nullptr : New;
}

} // namespace strait::narrow
