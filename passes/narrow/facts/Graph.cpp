//===- Graph.cpp - Integer code as a graph, with ranges -------------------===//

#include "Graph.h"
#include "Ranges.h"

#include "llvm/IR/Constants.h"

namespace strait::narrow {

static Phase phaseOf(Op Kind, ArrayRef<Node *> Operands) {
  if (isSum(Kind) || Kind == Op::Last ||
      (stepOf(Kind) && !Operands[0]->Ty->isVectorTy()))
    return Phase::BlockEnd;
  switch (Kind) {
  case Op::Carried:
  case Op::Count:
    return Phase::BlockStart;
  case Op::PHI:
  case Op::Load:
  case Op::Store:
  case Op::StoreIf:
  case Op::Index:
  case Op::Offset:
  case Op::Previous:
    return Phase::Iteration;
  default:
    break;
  }
  Phase When = Phase::Invariant;
  for (const Node *Operand : Operands)
    When = std::max(When, Operand->When);
  // A division that can trap must not move ahead of its loop.
  if (isDivision(Kind) && When == Phase::Invariant) {
    const APInt *Divisor = Operands[1]->constant();
    if (Operands[1]->Kind != Op::NonZero &&
        !(Divisor && Divisor->isStrictlyPositive()))
      return Phase::Iteration;
  }
  return When;
}

void constrain(Node &N, const ConstantRange &Range) {
  if (!N.isInteger() || Range.isFullSet())
    return;
  ConstantRange Both =
      N.Range.isFullSet() ? Range : N.Range.intersectWith(Range);
  // An empty range means dead code or poison, which is not worth reasoning on.
  if (!Both.isEmptySet())
    N.Range = Both;
}

Node *Graph::append(Op Kind, Type *Ty, ArrayRef<Node *> Operands,
                    const Details &Detail) {
  unsigned Width = Ty->getScalarSizeInBits();
  return Nodes.emplace_back(new (Storage->Allocate()) Node{
      Kind, phaseOf(Kind, Operands), Ty, Width,
      SmallVector<Node *, 3>(Operands), Detail,
      ConstantRange::getFull(Ty->isIntOrIntVectorTy() ? Width : 1), Anchor,
      static_cast<unsigned>(Nodes.size())});
}

Node *Graph::add(Op Kind, Type *Ty, ArrayRef<Node *> Operands, Details Detail) {
  Node *N = append(Kind, Ty, Operands, Detail);
  if (N->isInteger() && !Operands.empty())
    constrain(*N, rangeFromOperands(*N));
  return N;
}

Node *Graph::copy(const Node &N, ArrayRef<Node *> Operands) {
  bool KnowsNoMore =
      equal(Operands, N.Operands,
            [](const Node *A, const Node *B) { return A->Range == B->Range; });
  Node *Copy = KnowsNoMore ? append(N.Kind, N.Ty, Operands, N.Detail)
                           : add(N.Kind, N.Ty, Operands, N.Detail);
  constrain(*Copy, N.Range);
  Copy->Source = N.Source;
  Copy->Stable = N.Stable;
  if (Operands.empty())
    Copy->When = N.When;
  return Copy;
}

Node *Graph::input(Value *V, const ConstantRange &Range, Phase When) {
  Node *N = add(Op::Input, V->getType(), {});
  constrain(*N, Range);
  N->Source = V;
  N->When = When;
  return N;
}

Node *Graph::constant(Type *Ty, const APInt &Value) {
  Node *N = add(Op::Constant, Ty, {});
  N->Range = ConstantRange(Value);
  return N;
}

Node *Graph::constant(const Node *Like, int64_t Value) {
  return constant(Like->Ty, APInt(Like->width(), Value, /*isSigned=*/true,
                                  /*implicitTrunc=*/true));
}

Node *Graph::with(Op Kind, Node *A, int64_t B) {
  bool Neutral = Kind == Op::Mul ? B == 1 : Kind != Op::And && B == 0;
  return Neutral ? A : binary(Kind, A, constant(A, B));
}

Node *Graph::compare(CmpInst::Predicate Predicate, Node *A, Node *B) {
  return add(Op::ICmp, A->Ty->getWithNewBitWidth(1), {A, B},
             {.Predicate = Predicate});
}

Node *Graph::resize(Node *A, unsigned Width, bool Signed) {
  if (Width == A->width())
    return A;
  Type *Ty = A->Ty->getWithNewBitWidth(Width);
  if (const APInt *C = A->constant())
    return constant(Ty, Signed ? C->sextOrTrunc(Width) : C->zextOrTrunc(Width));
  if (Width < A->width())
    return add(Op::Trunc, Ty, A);
  return add(Signed ? Op::SExt : Op::ZExt, Ty, A);
}

SmallVector<const Node *> Graph::roots() const {
  SmallVector<const Node *> Roots;
  for (const Result &R : Results)
    if (R.Used)
      Roots.push_back(R.Value);
  // A guard's range may have folded away all of its users.
  for (const Node &N : *this)
    if (N.Kind == Op::Guard)
      Roots.push_back(&N);
  return Roots;
}

SmallVector<const Node *, 32> Graph::liveNodes() const {
  SmallVector<const Node *, 32> Live(size());
  SmallVector<const Node *> Work = roots();
  while (!Work.empty()) {
    const Node *N = Work.pop_back_val();
    if (!std::exchange(Live[N->Number], N))
      append_range(Work, N->Operands);
  }
  erase(Live, nullptr);
  return Live;
}

bool Graph::needs(Op Kind) const {
  return any_of(liveNodes(), [&](const Node *N) { return N->Kind == Kind; });
}

} // namespace strait::narrow
