//===- Body.cpp - Lifts the values of a counted loop ----------------------===//

#include "Body.h"

#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"

namespace strait::narrow {

Body::Body(CountedLoop &Counted, const Facts &Known)
    : Counted(Counted), Known(Known), L(*Counted.L), G(Counted.Body),
      Values(G, Known, &L),
      Paths(G, L, Known.dominators(), [this](Value *V) { return value(V); }) {}

Error Body::lift() {
  G.Anchor = L.getLoopLatch()->getTerminator();
  variables();
  if (!Refusal)
    stores();
  return Refusal ? obstacle(Refusal->first, Refusal->second) : Error::success();
}

Node *Body::refuse(Instruction &I, const Twine &Reason) {
  if (!Refusal)
    Refusal = {&I, Reason.str()};
  return G.add(Op::Input, I.getType(), {});
}

Node *Body::value(Value *V) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I || !L.contains(I) || Values.lookup(I))
    return Values.leaf(V);
  Node *N = instruction(*I);
  Values.record(I, N);
  return N;
}

static bool isLaneType(const Type *Ty) {
  return Ty->isIntegerTy() || Ty->isFloatTy() || Ty->isDoubleTy();
}

/// Whether \p I does the same to each lane once its types are vectors.
static bool canWiden(Instruction &I) {
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call)
    return isa<UnaryOperator, BinaryOperator, CastInst, CmpInst, SelectInst>(I);
  Intrinsic::ID ID = Call->getIntrinsicID();
  return isTriviallyVectorizable(ID) && !Call->hasOperandBundles() &&
         all_of(Call->args(), [&](const Use &Argument) {
           return isVectorIntrinsicWithScalarOpAtArg(
                      ID, Argument.getOperandNo(), nullptr)
                      ? isa<Constant>(Argument)
                      : Argument->getType() == I.getType();
         });
}

Node *Body::counter(const CountedLoop::Induction &Counter, Instruction &I) {
  PHINode &Phi = *Counter.Phi;
  G.Anchor = &Phi;
  Node *Step = nullptr;
  for (const SCEV *Factor : isa<SCEVMulExpr>(Counter.Step)
                                ? Counter.Step->operands()
                                : ArrayRef(Counter.Step)) {
    Node *Next;
    if (const auto *Constant = dyn_cast<SCEVConstant>(Factor))
      Next = Values.leaf(Constant->getValue());
    else if (const auto *Unknown = dyn_cast<SCEVUnknown>(Factor))
      Next = Values.leaf(Unknown->getValue());
    else
      return refuse(Phi, "the step of this counter is too hard to follow");
    Step = Step ? G.binary(Op::Mul, Next, Step) : Next;
  }

  Node *Index = G.add(Op::Index, I.getType(), {});
  unsigned Width = Index->width();
  if (!Counter.Step->isOne())
    Index = G.binary(Op::Mul, Index, G.resize(Step, Width));
  Node *N =
      G.binary(Op::Add, Index, G.resize(Values.leaf(startOf(Phi)), Width));
  constrain(*N, Known.rangeOfLeaf(&Phi, &Phi).zextOrTrunc(Width));
  return N;
}

Node *Body::instruction(Instruction &I) {
  if (!isLaneType(I.getType()))
    return refuse(I, "this value is not a plain number");
  if (auto *Load = dyn_cast<LoadInst>(&I))
    return load(*Load);
  // LLVM's vectoriser, too, counts in the width that a counter is cut to.
  for (const CountedLoop::Induction &Counter : Counted.Inductions)
    if (Counter.Phi == (isa<TruncInst>(I) ? I.getOperand(0) : &I))
      return counter(Counter, I);
  if (auto *Phi = dyn_cast<PHINode>(&I))
    return Phi->getParent() == L.getHeader()
               ? previous(*Phi)
               : Paths.blend(*Phi, [&](Value *V) { return value(V); });

  SmallVector<Node *, 3> Operands;
  for (Value *Operand : Lifter::operandsOf(I)) {
    if (!isLaneType(Operand->getType()))
      return refuse(I, "an operand here is not a plain number");
    Operands.push_back(value(Operand));
  }
  std::optional<Op> Kind = operationOf(I);
  if (!Kind) {
    if (!canWiden(I))
      return refuse(I, "this operation has no vector form");
    G.Anchor = &I;
    Node *N = G.add(Op::Foreign, I.getType(), Operands);
    if (N->isInteger())
      constrain(*N, Known.rangeOfLeaf(&I, &I));
    return N;
  }

  Node *Mask = isDivision(*Kind) && !Operands[1]->isInvariant()
                   ? Paths.of(I.getParent())
                   : nullptr;
  Node *N = Values.lift(I);
  // Lanes that skip a division must not raise a floating-point exception in it.
  if (Mask)
    N = G.binary(*Kind, N->Operands[0],
                 G.select(Mask, N->Operands[1], G.constant(N, 1)));
  return N;
}

} // namespace strait::narrow
