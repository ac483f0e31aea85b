//===- Lifter.cpp - Turns instructions into nodes -------------------------===//

#include "Lifter.h"

#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm::PatternMatch;

namespace strait::narrow {

static bool keepsBounds(Op Kind) {
  return isExtension(Kind) || Kind == Op::Add || Kind == Op::Sub ||
         Kind == Op::Xor || Kind == Op::Shl;
}

Node *soleVariableOf(const Node &N) {
  auto Variables = make_filter_range(
      N.Operands, [](const Node *Operand) { return !Operand->constant(); });
  return keepsBounds(N.Kind) && hasSingleElement(Variables) ? *Variables.begin()
                                                            : nullptr;
}

User::op_range Lifter::operandsOf(Instruction &I) {
  auto *Call = dyn_cast<CallInst>(&I);
  if (!Call)
    return I.operands();
  return drop_end(Call->args(), Call->getIntrinsicID() == Intrinsic::abs);
}

/// Looks into values such as 256 - alpha that were hoisted out of the loop, so
/// that their tie to alpha is not lost.
Node *Lifter::invariant(Value *V, unsigned Depth) {
  constexpr unsigned MaxDepth = 4;
  if (lookup(V) || isa<Constant>(V))
    return leaf(V);
  auto *I = dyn_cast<Instruction>(V);
  std::optional<Op> Kind = I ? operationOf(*I) : std::nullopt;
  ConstantRange Range =
      Known.rangeOfLeaf(V, L->getLoopPredecessor()->getTerminator());
  Node *N;
  if (Kind && keepsBounds(*Kind) && Depth < MaxDepth &&
      count_if(I->operands(), std::not_fn(IsaPred<Constant>)) == 1) {
    SmallVector<Node *, 2> Operands;
    for (Value *Operand : I->operands())
      Operands.push_back(invariant(Operand, Depth + 1));
    N = G.add(*Kind, I->getType(), Operands);
    constrain(*N, Range);
  } else {
    N = G.input(V, Range, Phase::Invariant);
  }
  record(V, N);
  return N;
}

Node *Lifter::leaf(Value *V) {
  if (Node *N = lookup(V))
    return N;
  Type *Ty = V->getType();
  bool IsInvariant = isa<Constant>(V) || (L && L->isLoopInvariant(V));
  Phase When = IsInvariant ? Phase::Invariant : Phase::Iteration;
  const APInt *C;
  Node *N;
  if (!Ty->isIntOrIntVectorTy()) {
    N = G.input(V, ConstantRange::getFull(1), When);
  } else if (match(V, m_APIntAllowPoison(C))) {
    N = G.constant(Ty, *C);
  } else if (isa<UndefValue>(V)) {
    // Either may stand for zero. Poison is worth keeping as it is.
    APInt Zero = APInt::getZero(Ty->getScalarSizeInBits());
    N = isa<PoisonValue>(V) ? G.input(V, Zero, When) : G.constant(Ty, Zero);
  } else if (IsInvariant && !isa<Constant>(V)) {
    N = invariant(V, 0);
  } else {
    auto *Context = dyn_cast<Instruction>(V);
    if (!Context)
      Context = &G.Anchor->getFunction()->front().front();
    N = G.input(V, Known.rangeOfLeaf(V, Context), When);
  }
  record(V, N);
  return N;
}

Node *Lifter::operand(Value *V, Instruction &User) {
  G.Anchor = &User;
  Node *N = leaf(V);
  auto *Definition = dyn_cast<Instruction>(V);
  if (N->isInvariant() || !N->isInteger() || N->width() == 1 ||
      (Definition && Definition->getParent() == User.getParent() &&
       Known.assumptions().assumptionsFor(V).empty()))
    return N;
  ConstantRange Here = Known.rangeAt(V, &User);
  if (Here.contains(N->Range))
    return N;
  Node *Tighter = G.add(Op::Known, N->Ty, N);
  constrain(*Tighter, Here);
  return Tighter->bits() < N->bits() ? Tighter : N;
}

/// Turns x + k < t into x < t - k, so that one guard on t - k lets the
/// comparison run at the width of x. Saturation is harmless, as x is small.
static Node *isolate(Graph &G, CmpInst::Predicate Predicate, Node *A, Node *B) {
  if (A->isInvariant()) {
    std::swap(A, B);
    Predicate = CmpInst::getSwappedPredicate(Predicate);
  }
  if (!B->isInvariant() || CmpInst::isUnsigned(Predicate) || !A->Detail.NSW ||
      (A->Kind != Op::Add && A->Kind != Op::Sub))
    return nullptr;
  Node *X = A->Operands[0], *K = A->Operands[1];
  bool Swapped = X->isInvariant();
  if (Swapped)
    std::swap(X, K);
  if (X->isInvariant() || !K->isInvariant() || 2 * X->bits() > X->width() ||
      X->bits(true) == X->width() || (K->constant() && B->constant()))
    return nullptr;
  if (A->Kind == Op::Add)
    return G.compare(Predicate, X, G.binary(Op::SSubSat, B, K));
  return Swapped ? G.compare(Predicate, G.binary(Op::SSubSat, K, B), X)
                 : G.compare(Predicate, X, G.binary(Op::SAddSat, B, K));
}

Node *Lifter::operation(Instruction &I, ArrayRef<Node *> Operands) {
  Op Kind = *operationOf(I);
  // Choosing the frozen value before the extension keeps the range.
  if (const Node *A = Operands[0]; Kind == Op::Freeze && isExtension(A->Kind)) {
    Node *Inner = A->Operands[0];
    return G.add(A->Kind, A->Ty, G.add(Op::Freeze, Inner->Ty, Inner));
  }
  Details Detail;
  if (auto *Compare = dyn_cast<ICmpInst>(&I)) {
    if (Node *N = isolate(G, Compare->getPredicate(), Operands[0], Operands[1]))
      return N;
    Detail.Predicate = Compare->getPredicate();
  } else if (auto *Or = dyn_cast<PossiblyDisjointInst>(&I)) {
    Detail.NUW = Or->isDisjoint();
  } else if (isa<OverflowingBinaryOperator, TruncInst>(I)) {
    Detail.NUW = I.hasNoUnsignedWrap();
    Detail.NSW = I.hasNoSignedWrap();
  }
  return G.add(Kind, I.getType(), Operands, Detail);
}

Node *Lifter::lift(Instruction &I) {
  SmallVector<Node *, 3> Operands;
  for (Value *V : operandsOf(I))
    Operands.push_back(operand(V, I));
  Node *N = operation(I, Operands);
  if (N->isInteger() && N->width() > 1)
    constrain(*N, Known.rangeAt(&I, &I));
  record(&I, N);
  return N;
}

} // namespace strait::narrow
