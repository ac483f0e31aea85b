//===- Casts.cpp - Rebuilds a graph at its chosen widths ------------------===//

#include "Widths.h"
#include "passes/narrow/facts/Ranges.h"

#include "llvm/ADT/TinyPtrVector.h"
#include "llvm/IR/Instructions.h"

namespace strait::narrow {

namespace {
class Narrower {
public:
  Narrower(const Graph &Wide, const Setting &S, ArrayRef<Choice> Choices)
      : Wide(Wide), S(S), Choices(Choices), Narrowed(Wide.size()),
        IsExact(Wide.size()), Made(PowerOf2Ceil(Wide.size())) {}

  Graph run();

private:
  Node *add(Op Kind, Type *Ty, ArrayRef<Node *> Operands, Details Detail = {},
            const APInt *Value = nullptr);
  Node *constant(Type *Ty, const APInt &Value) {
    return add(Op::Constant, Ty, {}, {}, &Value);
  }
  Node *truncate(Node *N, unsigned Width, Details Flags);
  Node *extend(Node *N, unsigned Width, bool Signed);
  Node *extendInPlace(Node *N, unsigned Bits, bool Signed);
  Node *at(const Node &N, unsigned Width);
  Node *narrow(const Node &N);
  Details detailsOf(const Node &N) const;
  const Node *sourceOfView(const Node &N, unsigned Width) const;
  bool isExactAt(const Node &N, unsigned Width) const;

  const Graph &Wide;
  const Setting &S;
  ArrayRef<Choice> Choices;
  SmallVector<Node *> Narrowed;
  /// Whether all bits of the narrowed node are right, not just the used ones.
  SmallVector<bool> IsExact;
  Graph G;
  /// The nodes that add() has made, by a hash of what they are.
  SmallVector<TinyPtrVector<Node *>, 0> Made;
};
} // namespace

/// Reuses an equal node of the same block, which comes earlier there.
Node *Narrower::add(Op Kind, Type *Ty, ArrayRef<Node *> Operands,
                    Details Detail, const APInt *Value) {
  const BasicBlock *Block = Value ? nullptr : G.Anchor->getParent();
  uint64_t Hash = Value ? Value->getRawData()[0] : to_underlying(Kind);
  for (const Node *Operand : Operands)
    Hash = 31 * Hash + Operand->Number;
  TinyPtrVector<Node *> &Alike = Made[Hash & (Made.size() - 1)];
  for (Node *N : Alike)
    if (N->Kind == Kind && N->Ty == Ty && N->Detail == Detail &&
        ArrayRef(N->Operands) == Operands &&
        (Value ? *N->constant() == *Value : N->Anchor->getParent() == Block)) {
      N->Shared = true;
      return N;
    }
  Node *N = Value ? G.constant(Ty, *Value) : G.add(Kind, Ty, Operands, Detail);
  Alike.push_back(N);
  return N;
}

Node *Narrower::truncate(Node *N, unsigned Width, Details Flags) {
  if (Width == N->width())
    return N;
  Type *Ty = N->Ty->getWithNewBitWidth(Width);
  if (const APInt *C = N->constant())
    return constant(Ty, C->trunc(Width));
  if (!isExtension(N->Kind))
    return add(Op::Trunc, Ty, N, Flags);
  Node *Inner = N->Operands[0];
  return Width > Inner->width() ? extend(Inner, Width, N->Kind == Op::SExt)
                                : truncate(Inner, Width, {});
}

/// Extends the low \p Bits of \p N over the rest of it.
Node *Narrower::extendInPlace(Node *N, unsigned Bits, bool Signed) {
  unsigned Width = N->width();
  if (!Signed)
    return add(Op::And, N->Ty,
               {N, constant(N->Ty, APInt::getLowBitsSet(Width, Bits))});
  Node *Rest = constant(N->Ty, APInt(Width, Width - Bits));
  bool IsHighPart = N->Kind == Op::LShr && N->Operands[1] == Rest;
  Node *High = IsHighPart ? N->Operands[0] : add(Op::Shl, N->Ty, {N, Rest});
  return add(Op::AShr, N->Ty, {High, Rest});
}

Node *Narrower::extend(Node *N, unsigned Width, bool Signed) {
  Type *Ty = N->Ty->getWithNewBitWidth(Width);
  if (const APInt *C = N->constant())
    return constant(Ty, Signed ? C->sext(Width) : C->zext(Width));
  if (N->Kind == Op::ZExt || (N->Kind == Op::SExt && Signed))
    return extend(N->Operands[0], Width, N->Kind == Op::SExt);
  if (N->Kind == Op::Trunc) {
    Node *Inner = N->Operands[0];
    if (Signed ? N->Detail.NSW : N->Detail.NUW)
      return Width > Inner->width() ? extend(Inner, Width, Signed)
                                    : truncate(Inner, Width, N->Detail);
    // Staying in the same lanes is cheaper than leaving them and coming back.
    if (Inner->width() == Width && N->isHot() && S.isVector(*N))
      return extendInPlace(Inner, N->width(), Signed);
  }
  return add(Signed ? Op::SExt : Op::ZExt, Ty, N);
}

/// A node whose low \p Width bits will do for those of the view \p N.
const Node *Narrower::sourceOfView(const Node &N, unsigned Width) const {
  const Node &From = *N.Operands[0];
  if (Width <= From.width())
    return &From;
  bool UndoesTrunc = Choices[N.Number].Used <= From.width() &&
                     From.Kind == Op::Trunc &&
                     From.Operands[0]->width() >= Width;
  return UndoesTrunc ? From.Operands[0] : nullptr;
}

/// Whether at() gives all the low \p Width bits of \p N.
bool Narrower::isExactAt(const Node &N, unsigned Width) const {
  const Choice &C = Choices[N.Number];
  if (N.constant() || C.Used >= Width)
    return true;
  if (!isView(N.Kind))
    return IsExact[N.Number] &&
           (Width <= C.Width || hasFixedResult(N.Kind) || N.bits() <= C.Width);
  const Node &From = *N.Operands[0];
  const Node *Source = sourceOfView(N, Width);
  return (!Source || Source == &From) &&
         isExactAt(From, std::min(Width, From.width()));
}

/// The value of \p N in \p Width bits, of which the used ones are right.
Node *Narrower::at(const Node &N, unsigned Width) {
  if (const APInt *Value = N.constant())
    return constant(N.Ty->getWithNewBitWidth(Width), Value->trunc(Width));

  if (isView(N.Kind)) {
    if (const Node *Source = sourceOfView(N, Width))
      return at(*Source, Width);
    const Node &From = *N.Operands[0];
    return extend(at(From, From.width()), Width, N.Kind == Op::SExt);
  }

  Node *Value = Narrowed[N.Number];
  unsigned Has = Value->width();
  if (Width > Has)
    return extend(Value, Width, !N.fits(Has, false) && N.fits(Has, true));
  return truncate(Value, Width,
                  {.NUW = IsExact[N.Number] && N.fits(Width, false),
                   .NSW = IsExact[N.Number] && N.fits(Width, true)});
}

Details Narrower::detailsOf(const Node &N) const {
  const Choice &C = Choices[N.Number];
  Details Detail = N.Detail;
  Detail.Predicate = C.Predicate;
  Detail.NUW = Detail.NSW = false;

  if (isSum(N.Kind)) {
    bool IsProduct = N.Kind == Op::SumOfProducts;
    Detail.Signed = IsProduct || !N.Operands[0]->fits(C.Width, false);
    Detail.Magnitude = N.Kind == Op::SumOfDistances
                           ? maxUIntN(C.Width)
                           : N.Operands[0]->magnitude(Detail.Signed);
    if (IsProduct)
      Detail.Magnitude *= N.Operands[1]->magnitude(true);
  }

  // The source's flags say nothing of this width, so prove them again. Later
  // passes count on them in scalar loops.
  if (is_contained({Op::Add, Op::Sub, Op::Mul}, N.Kind) && IsExact[N.Number] &&
      !S.isVector(N)) {
    Detail.NUW = neverWraps(N, C.Width, /*Signed=*/false);
    Detail.NSW = neverWraps(N, C.Width, /*Signed=*/true);
  }
  return Detail;
}

Node *Narrower::narrow(const Node &N) {
  const Choice &C = Choices[N.Number];
  bool Keeps = C.Width == N.workWidth();
  Type *Ty = Keeps || hasFixedResult(N.Kind)
                 ? N.Ty
                 : N.Ty->getWithNewBitWidth(C.Width);
  IsExact[N.Number] = C.Used >= C.Width || (Keeps && N.Kind == Op::PHI);
  if (N.Kind == Op::PHI)
    return G.add(Op::PHI, Ty, {});

  SmallVector<Node *, 3> Operands;
  bool HasExactOperands = true;
  for (auto [I, Operand] : enumerate(N.Operands)) {
    unsigned Width = Keeps || !isData(N.Kind, I) ? Operand->width() : C.Width;
    Operands.push_back(at(*Operand, Width));
    HasExactOperands &= isExactAt(*Operand, Width);
  }
  if (N.Kind == Op::And && Operands[1]->constant() &&
      Operands[1]->constant()->countr_one() >= std::min(C.Used, C.Width))
    return Operands[0];
  IsExact[N.Number] |= C.KeepsExact && HasExactOperands;

  if (N.Kind == Op::Add && Operands[0]->Kind == Op::Sub &&
      Operands[1]->constant() && Operands[0]->Operands[1] == Operands[1])
    return Operands[0]->Operands[0];
  // These are told apart by more than their operands.
  if (N.Kind == Op::ShuffleVector)
    return G.add(N.Kind, Ty, Operands);
  if (is_contained({Op::Input, Op::Guard, Op::Foreign, Op::Load, Op::Carried},
                   N.Kind))
    return G.copy(N, Operands);
  return add(C.Kind, Ty, Operands, detailsOf(N));
}

Graph Narrower::run() {
  SmallVector<SmallVector<unsigned, 1>> ResultsOf(Wide.size());
  for (auto [I, R] : enumerate(Wide.Results)) {
    G.Results.push_back({nullptr, R.Used});
    ResultsOf[R.Value->Number].push_back(I);
  }

  for (const Node &N : Wide) {
    G.Anchor = N.Anchor;
    if (Choices[N.Number].Used && !N.constant() && !isView(N.Kind))
      Narrowed[N.Number] = narrow(N);
    if (ResultsOf[N.Number].empty() || !isExactAt(N, N.width()))
      continue;
    if (N.Kind == Op::PHI)
      G.Anchor = &*N.Anchor->getParent()->getFirstInsertionPt();
    for (unsigned I : ResultsOf[N.Number])
      G.Results[I].Value = at(N, N.width());
  }

  for (const Node &N : Wide) {
    Node *Phi = Narrowed[N.Number];
    if (N.Kind != Op::PHI || !Phi)
      continue;
    for (auto [Operand, From] :
         zip(N.Operands, cast<PHINode>(N.Anchor)->blocks())) {
      G.Anchor = From->getTerminator();
      Node *Incoming = at(*Operand, Phi->width());
      Phi->Operands.push_back(Incoming);
    }
  }
  return std::move(G);
}

Graph applyWidths(const Graph &G, const Setting &S, ArrayRef<Choice> Choices) {
  return Narrower(G, S, Choices).run();
}

} // namespace strait::narrow
